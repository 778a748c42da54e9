#pragma once

// The few policy types that all tests of worlds share, since each costs seconds to compile.

#include <wick/wick.hpp>

#include <atomic>
#include <functional>

namespace world_test {

/// By default nothing is born, and a particle rests for ever.
struct Recipe {
    wick::Rate rate{0, 0, 0};
    wick::Burst burst{0};
    wick::Range life = wick::forever;
    float radius = 0;
    wick::Velocity velocity{{1, 0, 0}, 0};
    wick::Vec3 force{};
    wick::Curve size{};
    glm::vec4 color{1, 1, 1, 1};
    wick::Curve alpha{};
    std::uint32_t mark = 0;            ///< Each sprite's frame is this plus parameter 0.
    std::atomic<int>* steps = nullptr; ///< Counts the steps that the layer takes.
    wick::Vec3 offset{};               ///< Where particles are born.
    float drag = 0;
    float inherit = 0;
    std::function<void()> on_hook{}; ///< Called for each batch that is spawned, stepped or shaded.
    // For stepped layers only.
    wick::PlaneCollider floor{.point = {0, -1e6f, 0}};
    float alarm = wick::forever; ///< Once this old, a particle raises one event with `alarm_tag`.
    // For endless layers only. While parameter 1 is set, those also have a hook that flows, with a birth a
    // step.
    int population = 0;
    // For endless stepped layers only.
    wick::Attractor attractor{.strength = 0};
    wick::Wrap wrap{.size = {}};
};

inline constexpr std::uint32_t alarm_tag = 7;

/// A layer whose motion has a formula.
wick::Layer solved(const Recipe& recipe, const wick::Material& material = {},
                   const wick::LayerSettings& settings = {});
/// A layer that runs the fused pass.
wick::Layer stepped(const Recipe& recipe, const wick::Material& material = {},
                    const wick::LayerSettings& settings = {});

/// The same two with a `Population`, so that they never finish.
wick::Layer solved_endless(const Recipe& recipe, const wick::Material& material = {},
                           const wick::LayerSettings& settings = {});
wick::Layer stepped_endless(const Recipe& recipe, const wick::Material& material = {},
                            const wick::LayerSettings& settings = {});

inline constexpr wick::Material additive{.blend = wick::Blend::additive};
inline constexpr wick::Material ribbon{.facing = wick::Facing::ribbon};

/// Rockets with ribbons, which burst into stars that bounce, leave dust and raise events. It uses every kind
/// of layer, link and facing but `axis` and `plane`.
wick::Effect fireworks(int rockets = 2);
/// Endless alpha-blended puffs.
wick::Effect smoke();

/// A camera that looks at the origin, and sees 45 degrees to each side.
wick::View camera(const glm::vec3& eye = {0, 0, 20});

} // namespace world_test
