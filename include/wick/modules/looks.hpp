#pragma once

// How particles are drawn. Nothing here is stored: it is computed on output from age and id. Sizes and
// colours multiply, and rotations and frames add, so these modules combine.

#include "../core/batch.hpp"
#include "../core/fields.hpp"
#include "../core/shading.hpp"
#include "../math/color.hpp"
#include "shapes.hpp"

#include <utility>

namespace wick {
namespace detail {

inline constexpr float largest_look = 1e6f;

inline void describe_speeds(Fields& f, Range& speed) {
    f(speed,
      {.name = "speed", .unit = "units/s", .min = 0, .about = "The speeds at the two ends of the curve."});
}

WICK_INLINE Floats share_of_speeds(const Vec3s& velocity, Range speed) {
    const float span = speed.max - speed.min;
    return clamp((length(velocity) - speed.min) * (1 / (std::abs(span) > 1e-9f ? span : 1e-9f)), 0.0f, 1.0f);
}

/// A curve's value for a t from 0 to 1, held at 0 where an easing overshoots.
struct NonNegative {
    template <class T>
    WICK_INLINE static auto at(const BasicCurve<T>& curve, Floats t) {
        const auto first = load_parts(curve.first_); // Outside the branch, they can be loaded before a loop.
        const auto rise = load_parts(curve.segments_[0].rise);
        if (curve.is_ramp_) [[likely]]
            return risen(first, rise, t);
        return clipped(curve(t));
    }

private:
    WICK_INLINE static Floats clipped(Floats value) { return maximum(value, 0.0f); }
    WICK_INLINE static Colors clipped(const Colors& c) {
        return {clipped(c.r), clipped(c.g), clipped(c.b), clipped(c.a)};
    }
};

} // namespace detail

/// A size for each particle. In C++: `Size{2}`, `Size{1, 2}` or, with an aspect, `Size{{1, 2}, 3}`.
struct Size {
    Range size = 1;
    float aspect = 1;

    Size() = default;
    explicit Size(Range range, float height_over_width = 1) : size{range}, aspect{height_over_width} {}
    Size(detail::Number auto low, detail::Number auto high) : size{low, high} {}

    void describe(Fields& f) {
        f(size, {.name = "size",
                 .unit = "units",
                 .min = 0,
                 .max = detail::largest_look,
                 .is_main = true,
                 .about = "Full width."});
        f(aspect, {.name = "aspect", .min = 0, .max = 1000, .about = "Height over width."});
    }

    void shade(const Batch<>& /*b*/, BatchSprite& s, BatchContext& c) const {
        s.size *= c.random(size);
        s.size.y *= aspect;
    }
};

/// One colour for all particles.
struct Color {
    Rgba color{};

    void describe(Fields& f) {
        f(color, {.name = "color",
                  .min = 0,
                  .max = detail::largest_look,
                  .is_main = true,
                  .about = "Red, green, blue and alpha."});
    }
    void shade(const Batch<>& /*b*/, BatchSprite& s, BatchContext& /*c*/) const { s.color *= color; }
};

/// A colour for each particle, from a random place on a gradient.
struct RandomColor {
    Gradient gradient{};
    bool per_channel = false;

    void describe(Fields& f) {
        f(gradient, {.name = "gradient",
                     .min = 0,
                     .max = detail::largest_look,
                     .is_main = true,
                     .about = "The colours to draw from."});
        f(per_channel, {.name = "per_channel", .about = "Draws a place for each channel on its own."});
    }

    void shade(const Batch<>& /*b*/, BatchSprite& s, BatchContext& c) const {
        const auto draw = [&]() WICK_LAMBDA { return detail::NonNegative::at(gradient, c.random()); };
        Colors color = draw();
        if (per_channel) color = {color.r, draw().g, draw().b, draw().a};
        s.color *= color;
    }
};

/// A starting angle and a turn.
struct Spin {
    Range angle{};
    Range speed{};
    Range acceleration{};

    void describe(Fields& f) {
        f(angle, {.name = "angle", .unit = "rad", .about = "Rotation at birth."});
        f(speed, {.name = "speed", .unit = "rad/s", .about = "How fast it turns."});
        f(acceleration, {.name = "acceleration",
                         .unit = "rad/s^2",
                         .min = -1e6f,
                         .max = 1e6f,
                         .about = "How fast that changes."});
    }

    void shade(const Batch<>& /*b*/, BatchSprite& s, BatchContext& c) const {
        s.rotation += c.random(angle);
        const Floats time = work_of(c).spin_time;
        s.rotation += c.random(speed) * time;
        if (acceleration.min != 0 || acceleration.max != 0)
            s.rotation += time * time * (c.random(acceleration) * 0.5f);
    }
};

/// A starting turn about three axes and a steady spin, for meshes, and for quads that face a plane.
struct Tumble {
    Range speed{};
    Vec3 axis{0, 1, 0};
    float spread = pi;
    Range x{};
    Range y{};
    Range z{};

    void describe(Fields& f) {
        f(speed, {.name = "speed", .unit = "rad/s", .is_main = true, .about = "How fast it spins."});
        f(axis,
          {.name = "axis", .is_direction = true, .about = "What it spins about, by the right-hand rule."});
        f(spread, {.name = "spread",
                   .unit = "rad",
                   .min = 0,
                   .max = 3.1416f,
                   .about = "How far each particle's own axis may be from that. With pi, it is any."});
        f(x, {.name = "x", .unit = "rad", .about = "Its turn about x at birth, which comes first."});
        f(y, {.name = "y", .unit = "rad", .about = "Then that about y."});
        f(z, {.name = "z", .unit = "rad", .about = "Then that about z."});
    }

    void shade(const Batch<>& /*b*/, BatchSprite& s, BatchContext& c) const {
        for (const auto& [unit, angle] :
             {std::pair{Vec3{1, 0, 0}, x}, {Vec3{0, 1, 0}, y}, {Vec3{0, 0, 1}, z}})
            if (const Floats drawn = c.random(angle); angle != Range{})
                s.orientation = Rotations::about(unit, drawn) * s.orientation;
        const Vec3s own_axis = detail::random_direction(axis, detail::cap_depth(spread), c);
        s.orientation = Rotations::about(own_axis, c.random(speed) * work_of(c).spin_time) * s.orientation;
    }
};

/// Slows `Spin` and `Tumble` as a particle slows, so that what has landed lies still.
struct SpinStopsAtRest {
    float speed = 1;

    using Data = detail::Rest;

    void describe(Fields& f) {
        f(speed, {.name = "speed",
                  .unit = "units/s",
                  .min = 1e-6f,
                  .is_main = true,
                  .about = "Below this speed, it spins more slowly in proportion."});
    }

    void update(Batch<Data>& b, BatchContext& c) const {
        const Floats moved = length(b.position - c.start_position) / maximum(c.dt() * speed, detail::tiny);
        // What rounding leaves of motion must not keep it turning.
        const Floats share = 1.0f - detail::keep(moved > 0.01f, minimum(moved, 1.0f));
        b.set(&Data::seconds, b.get(&Data::seconds) + share * c.dt());
        b.set(&Data::share, share);
    }
};

/// One of `count` atlas cells for each particle.
struct Frame {
    int first = 0;
    int count = 1;

    void describe(Fields& f) {
        f(first, {.name = "first", .min = 0, .max = 65535, .about = "The first cell."});
        f(count,
          {.name = "count", .min = 1, .max = 65536, .about = "How many cells there are to draw from."});
    }

    void shade(const Batch<>& /*b*/, BatchSprite& s, BatchContext& c) const {
        const auto cells = static_cast<float>(count);
        s.frame = s.frame + first + truncate(minimum(c.random(0, count > 1 ? cells : 0), cells - 1));
    }
};

/// Plays atlas cells in order: once over each particle's life, or at a frame rate.
struct Flipbook {
    int count = 1;
    float per_second = 0;
    bool loop = false;
    bool random_start = false;

    void describe(Fields& f) {
        f(count, {.name = "count",
                  .min = 1,
                  .max = 65536,
                  .is_main = true,
                  .about = "How many cells there are, from cell 0."});
        f(per_second, {.name = "per_second",
                       .unit = "1/s",
                       .min = 0,
                       .about = "Frames per second. With 0, they span the life."});
        f(loop, {.name = "loop", .about = "Starts again after the last frame, and does not hold it."});
        f(random_start, {.name = "random_start", .about = "Each particle starts at a frame of its own."});
    }

    void shade(const Batch<>& b, BatchSprite& s, BatchContext& c) const {
        const auto cells = static_cast<float>(count);
        Floats at = (per_second > 0 ? b.age * per_second : b.life() * cells) +
                    floor(c.random(0, random_start ? cells : 0));
        if (loop) at -= floor(at / cells) * cells;
        s.frame = s.frame + truncate(clamp(at, 0.0f, cells - 1));
    }
};

/// Multiplies the size by a curve, from birth to death. In C++: `SizeOverLife{from, to}`, or any other
/// `Curve`.
struct SizeOverLife {
    Curve curve;

    SizeOverLife() = default;
    explicit SizeOverLife(const Curve& values) : curve{values} {}
    SizeOverLife(float from, float to, Ease ease = Ease::linear) : curve(from, to, ease) {}
    SizeOverLife(std::initializer_list<Curve::Key> keys, Ease ease = Ease::linear) : curve(keys, ease) {}

    void describe(Fields& f) {
        f(curve, {.name = "curve",
                  .min = 0,
                  .max = detail::largest_look,
                  .is_main = true,
                  .about = "Multiplies the size, from birth to death."});
    }
    void shade(const Batch<>& b, BatchSprite& s, BatchContext& /*c*/) const {
        s.size *= detail::NonNegative::at(curve, b.life());
    }
};

/// Fades a particle by a curve, from birth to death. In C++: `AlphaOverLife{from, to}`, or any other `Curve`.
struct AlphaOverLife {
    Curve curve;

    AlphaOverLife() = default;
    explicit AlphaOverLife(const Curve& values) : curve{values} {}
    AlphaOverLife(float from, float to, Ease ease = Ease::linear) : curve(from, to, ease) {}
    AlphaOverLife(std::initializer_list<Curve::Key> keys, Ease ease = Ease::linear) : curve(keys, ease) {}

    void describe(Fields& f) {
        f(curve, {.name = "curve",
                  .min = 0,
                  .max = detail::largest_look,
                  .is_main = true,
                  .about = "Multiplies the alpha, from birth to death."});
    }
    void shade(const Batch<>& b, BatchSprite& s, BatchContext& /*c*/) const {
        s.color.a *= detail::NonNegative::at(curve, b.life());
    }
};

/// Multiplies the colour by a gradient, from birth to death. In C++: `ColorOverLife{from, to}`, or any other
/// `Gradient`.
struct ColorOverLife {
    Gradient gradient;

    ColorOverLife() = default;
    explicit ColorOverLife(const Gradient& values) : gradient{values} {}
    ColorOverLife(const Rgba& from, const Rgba& to, Ease ease = Ease::linear) : gradient(from, to, ease) {}
    ColorOverLife(std::initializer_list<Gradient::Key> keys, Ease ease = Ease::linear)
        : gradient(keys, ease) {}

    void describe(Fields& f) {
        f(gradient, {.name = "gradient",
                     .min = 0,
                     .max = detail::largest_look,
                     .is_main = true,
                     .about = "Multiplies the colour, from birth to death."});
    }
    void shade(const Batch<>& b, BatchSprite& s, BatchContext& /*c*/) const {
        s.color *= detail::NonNegative::at(gradient, b.life());
    }
};

/// A size that follows a particle's speed.
struct SizeBySpeed {
    Range speed{0, 1};
    Curve curve{};

    void describe(Fields& f) {
        detail::describe_speeds(f, speed);
        f(curve, {.name = "curve", .min = 0, .max = detail::largest_look, .about = "Multiplies the size."});
    }

    void shade(const Batch<>& b, BatchSprite& s, BatchContext& /*c*/) const {
        s.size *= detail::NonNegative::at(curve, detail::share_of_speeds(b.velocity, speed));
    }
};

/// A colour that follows a particle's speed.
struct ColorBySpeed {
    Range speed{0, 1};
    Gradient gradient{};

    void describe(Fields& f) {
        detail::describe_speeds(f, speed);
        f(gradient,
          {.name = "gradient", .min = 0, .max = detail::largest_look, .about = "Multiplies the colour."});
    }

    void shade(const Batch<>& b, BatchSprite& s, BatchContext& /*c*/) const {
        s.color *= detail::NonNegative::at(gradient, detail::share_of_speeds(b.velocity, speed));
    }
};

template <>
inline constexpr detail::Shading detail::shading_of<Size>{.size = true, .reads_id = true};
template <>
inline constexpr detail::Shading detail::shading_of<Color>{.rgb = true, .alpha = true};
template <>
inline constexpr detail::Shading detail::shading_of<RandomColor>{
    .rgb = true, .alpha = true, .reads_id = true};
template <>
inline constexpr detail::Shading detail::shading_of<Spin>{.rotation = true, .reads_id = true};
template <>
inline constexpr detail::Shading detail::shading_of<Tumble>{.orientation = true, .reads_id = true};
template <>
inline constexpr detail::Shading detail::shading_of<Frame>{.frame = true, .reads_id = true};
template <>
inline constexpr detail::Shading detail::shading_of<Flipbook>{.frame = true, .reads_id = true};
template <>
inline constexpr detail::Shading detail::shading_of<SizeOverLife>{.size = true};
template <>
inline constexpr detail::Shading detail::shading_of<AlphaOverLife>{.alpha = true};
template <>
inline constexpr detail::Shading detail::shading_of<ColorOverLife>{.rgb = true, .alpha = true};
template <>
inline constexpr detail::Shading detail::shading_of<SizeBySpeed>{.size = true, .reads_velocity = true};
template <>
inline constexpr detail::Shading detail::shading_of<ColorBySpeed>{
    .rgb = true, .alpha = true, .reads_velocity = true};

} // namespace wick
