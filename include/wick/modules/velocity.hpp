#pragma once

// Starting velocities, in the emitter's frame. They add up.

#include "shapes.hpp"

namespace wick {
namespace detail {

inline void describe_spray(Fields& f, Vec3& direction, Range& speed, float& spread) {
    f(direction, {.name = "direction", .is_direction = true, .about = "The middle of the spray."});
    f(speed, {.name = "speed", .unit = "units/s", .about = "Starting speed."});
    f(spread, {.name = "spread",
               .unit = "rad",
               .min = 0,
               .max = 3.1416f,
               .about = "Half-angle. With pi, it is any direction."});
}

} // namespace detail

/// Uniform over the directions of a cone.
struct Velocity {
    Vec3 direction{0, 1, 0};
    Range speed = 1;
    float spread = 0;

    void describe(Fields& f) { detail::describe_spray(f, direction, speed, spread); }

    void spawn(Batch<>& b, BatchContext& c) const {
        const Floats how_fast = c.random(speed);
        if (spread == 0) {
            b.velocity += direction * how_fast;
            return;
        }
        b.velocity += detail::random_direction(direction, detail::cap_depth(spread), c) * how_fast;
    }
};

/// Uniform over a fan in the xy plane. The direction's z is not used.
struct Velocity2D {
    Vec3 direction{0, 1};
    Range speed = 1;
    float spread = 0;
    int steps = 0;
    bool from_normal = false;

    void describe(Fields& f) {
        detail::describe_spray(f, direction, speed, spread);
        detail::describe_steps(f, steps);
        f(from_normal,
          {.name = "from_normal", .about = "Turns the fan so that +y is the normal of the shape before it."});
    }

    void spawn(Batch<>& b, BatchContext& c) const {
        const Floats how_fast = c.random(speed);
        SinCos turn = sin_cos(detail::spaced_angle({-spread, spread}, steps, b, c));
        if (from_normal) {
            const Vec3s& normal = c.launch.normal;
            turn = {turn.sin * normal.y - turn.cos * normal.x, turn.cos * normal.y + turn.sin * normal.x};
        }
        const Vec3 middle = detail::normalize({direction.x, direction.y}, {0, 1});
        b.velocity.x += (turn.cos * middle.x - turn.sin * middle.y) * how_fast;
        b.velocity.y += (turn.sin * middle.x + turn.cos * middle.y) * how_fast;
    }
};

/// Drawn for each axis on its own.
struct BoxVelocity {
    Range x{};
    Range y{};
    Range z{};

    void describe(Fields& f) {
        f(x, {.name = "x", .unit = "units/s", .about = "Velocity along x."});
        f(y, {.name = "y", .unit = "units/s", .about = "Velocity along y."});
        f(z, {.name = "z", .unit = "units/s", .about = "Velocity along z."});
    }

    void spawn(Batch<>& b, BatchContext& c) const {
        b.velocity += Vec3s{c.random(x), c.random(y), c.random(z)};
    }
};

/// Along the normal of the last shape in the list, or +y if there is none.
struct NormalVelocity {
    Range speed = 1;

    void describe(Fields& f) {
        f(speed, {.name = "speed",
                  .unit = "units/s",
                  .is_main = true,
                  .about = "Starting speed. A negative one goes inward."});
    }
    void spawn(Batch<>& /*b*/, BatchContext& c) const { c.launch.speed += c.random(speed); }
};

/// The emitter's own velocity at the place of birth, from `move_to` and `rotate_to`. It does nothing in local
/// space.
struct InheritVelocity {
    Range share = 1;

    void describe(Fields& f) {
        f(share,
          {.name = "share", .min = -1000, .max = 1000, .is_main = true, .about = "How much of it is added."});
    }
    void spawn(Batch<>& /*b*/, BatchContext& c) const { c.launch.inherit += c.random(share); }
};

template <>
inline constexpr bool detail::spawns_by_id<Velocity> = true;
template <>
inline constexpr bool detail::spawns_by_id<Velocity2D> = true;
template <>
inline constexpr bool detail::spawns_by_id<BoxVelocity> = true;
template <>
inline constexpr bool detail::spawns_by_id<NormalVelocity> = true;
template <>
inline constexpr bool detail::spawns_by_id<InheritVelocity> = true;

} // namespace wick
