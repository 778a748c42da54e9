#pragma once

#include "textures.hpp"

#include <wick/wick.hpp>

#include <tuple>

namespace effects {

/// Nearly every stock module, set to do nothing.
inline auto neutral_modules() {
    using namespace wick;
    constexpr Vec3 far_below{0, -1000, 0};
    return std::tuple{
        Rate{0}, Burst{0}, RateOverDistance{0}, Lifespan{2},
        // The sphere is last, so that it is the shape whose normal `NormalVelocity` follows.
        Point{}, Line{.from = {}, .to = {}}, Circle{.radius = 0}, Box{.size = {}},
        Cone{.top_radius = 0, .height = 0}, Sphere{.radius = 0}, Velocity{.speed = 0}, Velocity2D{.speed = 0},
        BoxVelocity{}, NormalVelocity{0}, InheritVelocity{0}, ConstantForce{}, Drag{0}, Wind{.drag = 0},
        Attractor{.strength = 0}, Vortex{.strength = 0}, CurlNoise{.strength = 0}, SpeedLimit{1000},
        PlaneCollider{far_below}, SphereCollider{far_below}, BoxCollider{far_below}, KillBox{far_below},
        KillSphere{far_below}, Wrap{.size = {}}, WorldForces{}, WorldColliders{}, Tumble{},
        SpinStopsAtRest{1e-6f}, Size{1}, Color{}, RandomColor{}, Spin{}, Frame{}, Flipbook{},
        SizeOverLife{1, 1}, AlphaOverLife{1, 1}, ColorOverLife{Gradient{}}, SizeBySpeed{}, ColorBySpeed{}};
}

/// The neutral modules, with some replaced. Each policy type takes seconds to
/// compile, so the gallery's pages share this one. A game would list only the modules that it uses.
class Kit {
public:
    template <wick::Policy... Module>
    [[nodiscard]] Kit with(const Module&... modules) const {
        Kit changed = *this;
        ((std::get<Module>(changed.modules_) = modules), ...);
        return changed;
    }

    [[nodiscard]] wick::Layer layer(const wick::Material& material = {.id = textures::glow,
                                                                      .blend = wick::Blend::additive}) const {
        const auto join = [](const auto&... modules) { return wick::Modules{modules...}; };
        return wick::layer(std::apply(join, modules_), material, {.capacity = 5000});
    }

private:
    decltype(neutral_modules()) modules_ = neutral_modules();
};

} // namespace effects
