#pragma once

// Motion that is given for each age, and not left to forces. It adds to the motion that forces give, and drag
// does not slow it. Colliders stop it. All but `DirectionOverLife` leave a formula.

#include "../core/course.hpp"
#include "../core/random_curve.hpp"
#include "../core/shading.hpp"

namespace wick {

/// Multiplies the starting velocity over a particle's life.
struct SpeedOverLife {
    RandomCurve factor{};

    static constexpr bool steady = true;

    void describe(Fields& f) { factor.describe(f, ""); }

    void steer(const Batch<detail::Launched>& b, detail::Course& course, BatchContext& c) const {
        const detail::Integrals pace = integrate(DrawnCurve{factor, c}, b.age, b.life());
        course.launch = b.get(&detail::Launched::velocity);
        course.pace = pace.value;
        course.paced_time = pace.first;
    }
};

/// Turns the starting velocity over a particle's life.
struct DirectionOverLife {
    RandomCurve angle{};
    Vec3 axis{0, 0, 1};
    bool turn_sprite = false;

    void describe(Fields& f) {
        angle.describe(f, "rad");
        f(axis,
          {.name = "axis",
           .is_direction = true,
           .about = "What it turns about, in the emitter's frame. With +z, it turns from +x toward +y."});
        f(turn_sprite, {.name = "turn_sprite", .about = "Adds the angle to the sprite's rotation too."});
    }

    void steer(const Batch<detail::Launched, detail::BirthFrame>& b, detail::Course& course,
               BatchContext& c) const {
        course.launch = b.get(&detail::Launched::velocity);
        const Floats turn = integrate(DrawnCurve{angle, c}, b.age, b.life()).value;
        course.turn = Rotations::about(own_axis(detail::BirthAxes{b}), turn) * course.turn;
    }

    void shade(const Batch<detail::BirthFrame>& b, BatchSprite& s, BatchContext& c) const {
        if (turn_sprite)
            s.rotation +=
                DrawnCurve{angle, c}(b.life()) * select(own_axis(detail::BirthAxes{b}).z < 0.0f, -1.0f, 1.0f);
    }

private:
    [[nodiscard]] Vec3s own_axis(const detail::BirthAxes& axes) const {
        return normalize(axes.outward(axis)) * axes.handedness();
    }
};

/// A velocity that is added over a particle's life. Like a force, it does not turn with the emitter.
struct VelocityOverLife {
    RandomCurve speed{};
    Vec3 direction{0, 1, 0};

    static constexpr bool steady = true;

    void describe(Fields& f) {
        speed.describe(f, "units/s");
        f(direction, {.name = "direction", .is_direction = true, .about = "Where a positive speed goes."});
    }

    void steer(const Batch<>& b, detail::Course& course, BatchContext& c) const {
        const detail::Integrals along = integrate(DrawnCurve{speed, c}, b.age, b.life());
        course.velocity += direction * along.value;
        course.offset += direction * along.first;
    }
};

/// An acceleration that changes over a particle's life.
struct ForceOverLife {
    RandomCurve acceleration{};
    Vec3 direction{0, 1, 0};

    static constexpr bool steady = true;

    void describe(Fields& f) {
        acceleration.describe(f, "units/s^2");
        f(direction, {.name = "direction", .is_direction = true, .about = "Where a positive one pushes."});
    }

    void steer(const Batch<>& b, detail::Course& course, BatchContext& c) const {
        const detail::Integrals along = integrate(DrawnCurve{acceleration, c}, b.age, b.life());
        course.velocity += direction * along.first;
        course.offset += direction * along.second;
    }
};

/// Circles the place of its birth, at a radius that changes over its life.
struct Orbit {
    RandomCurve radius{};
    Range speed = 1;
    Range angle{0, 2 * pi};
    Vec3 axis{0, 0, 1};

    static constexpr bool steady = true;

    void describe(Fields& f) {
        radius.describe(f, "units");
        f(speed,
          {.name = "speed", .unit = "rad/s", .min = -1e6f, .max = 1e6f, .about = "How fast it goes round."});
        f(angle,
          {.name = "angle", .unit = "rad", .about = "Where it starts; in the xy plane, from +x toward +y."});
        f(axis,
          {.name = "axis", .is_direction = true, .about = "What it goes round, in the emitter's frame."});
    }

    void steer(const Batch<detail::BirthFrame>& b, detail::Course& course, BatchContext& c) const {
        constexpr float span = 1.0f / 256; // Of a life, over which the radius is seen to change.
        const DrawnCurve drawn{radius, c};
        const auto reach = [&](Floats life) { return integrate(drawn, b.age, life).value; };
        const Floats turning = c.random(speed);
        const SinCos turn = sin_cos(c.random(angle) + turning * b.age);
        const Floats before = clamp(b.life() - span / 2, 0.0f, 1 - span);
        const Floats growth =
            (reach(before + span) - reach(before)) / (minimum(b.lifespan, detail::largest) * span);
        const Floats distance = reach(b.life());

        const detail::Basis plane{axis};
        const detail::BirthAxes axes{b};
        const Vec3s outward = axes.outward(plane.u * turn.cos + plane.v * turn.sin);
        const Vec3s onward = axes.outward(plane.v * turn.cos - plane.u * turn.sin);
        course.offset += outward * distance;
        course.velocity +=
            outward * detail::keep(b.lifespan < detail::largest, growth) + onward * (distance * turning);
    }
};

/// Goes along a path from the place of its birth, at its starting speed. A `SpeedOverLife` before it counts.
struct FollowPath {
    Polyline path{};
    bool loop = false;
    bool along_velocity = false;
    float spacing = 0;

    static constexpr bool steady = true;

    void describe(Fields& f) {
        f(path, {.name = "path",
                 .unit = "units",
                 .is_main = true,
                 .about = "In the emitter's frame. Give it one strip."});
        f(loop,
          {.name = "loop", .about = "At its end it starts again from there. Otherwise it goes straight on."});
        f(along_velocity,
          {.name = "along_velocity",
           .about = "Turns the path about z, so that its +x is along the starting velocity."});
        f(spacing, {.name = "spacing",
                    .unit = "units",
                    .min = 0,
                    .about = "What each segment counts for. With 0, that is its length."});
    }

    void steer(const Batch<detail::Launched, detail::BirthFrame>& b, detail::Course& course,
               BatchContext& /*c*/) const {
        const detail::BirthAxes axes{b};
        course.launch = b.get(&detail::Launched::velocity);
        course.follows_launch = false;
        const Vec3s launch = axes.inward(course.launch);
        const Floats speed = length(launch) * (spacing > 0 ? 1 / detail::most(spacing, 1e-6f) : 1);
        const Floats gone = speed * course.paced_time;
        const float lap = spacing > 0 ? static_cast<float>(path.segment_count()) : path.length();
        const Floats laps = loop && lap > detail::tiny ? floor(gone / lap) : 0.0f;

        const PathPlaces found = place_at(gone - laps * lap, lap);
        const Vec3s place = found.position + (path.points().back() - path.points().front()) * laps;

        constexpr float rounding = 1e-4f; // More than a turned emitter leaves across a launch along its z.
        const Mask turns = detail::uniform_mask(along_velocity) &
                           (abs(launch.x) + abs(launch.y) > abs(launch.z) * rounding + detail::tiny);
        const Vec3s x = select(turns, normalize({launch.x, launch.y, 0.0f}), Vec3{1, 0});
        const auto in_own_space = [&](const Vec3s& v) {
            return axes.outward({x.x * v.x - x.y * v.y, x.y * v.x + x.x * v.y, v.z});
        };
        course.offset += in_own_space(place);
        course.velocity += in_own_space(found.slope) * (speed * course.pace);
    }

private:
    /// The slope turns just before each corner, and not at once, for the same reason as a curve's integral.
    [[nodiscard]] PathPlaces place_at(Floats gone, float lap) const {
        const auto find = [this](Floats at) {
            return spacing > 0 ? path.at_segment(at) : path.at_distance(at);
        };
        PathPlaces place = find(gone);
        const float bend = lap / static_cast<float>(64 * path.segment_count());
        const Mask turns = (place.left < bend) & (place.left >= 0.0f);
        if (!any(turns)) return place;
        const Floats beyond = gone + place.left + detail::mul(bend, 0.25f);
        const Vec3s next = find(loop ? select(beyond > lap, beyond - lap, beyond) : beyond).slope;
        place.slope = select(turns, next + (place.slope - next) * (place.left / bend), place.slope);
        return place;
    }
};

template <>
inline constexpr detail::Shading detail::shading_of<DirectionOverLife>{.rotation = true, .reads_id = true};

} // namespace wick
