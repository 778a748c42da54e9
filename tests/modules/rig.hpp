#pragma once

// One policy type that runs any list of stock modules, since each new policy type is slow to compile.

#include "../support/catch.hpp"

#include <wick/wick.hpp>

#include <algorithm>
#include <cmath>
#include <functional>
#include <variant>
#include <vector>

namespace rig {

using namespace wick;

using Module = std::variant<Lifespan, Point, Line, Circle, Sphere, Box, Cone, MeshSurface, Velocity,
                            Velocity2D, BoxVelocity, NormalVelocity, InheritVelocity, ConstantForce, Drag,
                            Wind, Attractor, Vortex, CurlNoise, SpeedLimit, PlaneCollider, SphereCollider,
                            BoxCollider, KillBox, KillSphere, Wrap, Size, Color, RandomColor, Spin, Frame,
                            Flipbook, SizeOverLife, AlphaOverLife, ColorOverLife, SizeBySpeed, ColorBySpeed>;

/// Particles live forever unless the list has a `Lifespan`.
struct AnyModules {
    std::vector<Module> modules;

    void describe(Fields& f);
    void spawn(Batch<>& b, BatchContext& c) const;
    void accelerate(const Batch<>& b, BatchForces& f, BatchContext& c) const;
    void collide(const Batch<>& b, BatchSweep& sweep, BatchContext& c) const;
    void update(Batch<>& b, BatchContext& c) const;
    void shade(const Batch<>& b, BatchSprite& s, BatchContext& c) const;
};

/// An emitter that starts with one burst, and keeps all of its events.
class Scene {
public:
    Scene(std::vector<Module> modules, std::size_t count, const BurstOptions& options = {});

    /// Runs equal steps at about `hertz`, or uneven ones if that is `uneven`.
    Scene& run(float seconds, int hertz = 60);
    [[nodiscard]] std::vector<Sprite> sprites() const;
    /// Fails the test unless exactly one particle is alive.
    [[nodiscard]] Sprite only() const;

    Emitter<AnyModules> emitter;
    std::vector<Event> events;
};

inline constexpr int uneven = 0;
inline constexpr std::array any_rate{30, 60, 144, uneven};

/// A scene of one particle.
Scene shoot(std::vector<Module> modules, Vec3 position, Vec3 velocity = {});

using Measure = std::function<double(const Sprite&)>;

/// The mean of a measure; for a condition, the share of the sprites that meet it.
double mean(const std::vector<Sprite>& sprites, const Measure& measure);
double highest(const std::vector<Sprite>& sprites, const Measure& measure);

inline Approx about(double value, double margin = 1e-4) { return Approx(value).margin(margin).epsilon(0); }
inline float gap(glm::vec3 a, glm::vec3 b) { return glm::distance(a, b); }

} // namespace rig
