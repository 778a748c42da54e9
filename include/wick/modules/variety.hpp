#pragma once

// Looks in which each particle has a course of its own. They combine with those of looks.hpp.

#include "../core/course.hpp"
#include "../core/random_curve.hpp"
#include "looks.hpp"

namespace wick {

/// A size that goes from one random value to another. List it twice for a width and a height of their own.
struct SizeBetween {
    enum class Side : std::uint8_t { both, width, height };

    RandomCurve size{};
    Side side = Side::both;

    void describe(Fields& f) {
        static constexpr std::array<std::string_view, 3> sides{"both", "width", "height"};
        size.describe(f, "units");
        f(side,
          {.name = "side", .about = "What it multiplies. A value below 0 counts as 0.", .choices = sides});
    }

    void shade(const Batch<>& b, BatchSprite& s, BatchContext& c) const {
        const Floats value = maximum(DrawnCurve{size, c, 0}(b.life()), 0.0f);
        if (side != Side::height) s.size.x *= value;
        if (side != Side::width) s.size.y *= value;
    }
};

/// A colour that goes from one random value to another, with each channel drawn on its own.
struct ColorBetween {
    Rgba from{};
    Rgba to{};
    Rgba from_variation{0, 0, 0, 0};
    Rgba to_variation{0, 0, 0, 0};
    Curve curve{0, 1};
    bool clamp_ends = true;

    void describe(Fields& f) {
        constexpr float most = detail::largest_look;
        f(from, {.name = "from", .min = 0, .max = most, .about = "The mean colour where the curve is 0."});
        f(to, {.name = "to", .min = 0, .max = most, .about = "The mean colour where it is 1."});
        f(from_variation, {.name = "from_variation",
                           .min = 0,
                           .max = most,
                           .about = "How far each channel of the first may be off, either way."});
        f(to_variation, {.name = "to_variation", .min = 0, .max = most, .about = "The same for the second."});
        f(curve, {.name = "curve",
                  .min = -1000,
                  .max = 1000,
                  .about = "How far the colour is from the one to the other, over the life."});
        f(clamp_ends, {.name = "clamp_ends",
                       .about = "A channel stays from 0 to 1, or to its higher mean. This holds the two ends "
                                "there, and not only the result."});
    }

    void shade(const Batch<>& b, BatchSprite& s, BatchContext& c) const {
        const Floats share = curve(b.life());
        const auto channel = [&](int i) WICK_LAMBDA {
            const float top = detail::most(detail::most(from[i], to[i]), 1.0f);
            const auto end = [&](float mean, float variation) WICK_LAMBDA {
                const Floats drawn = c.random(mean - variation, mean + variation);
                return clamp_ends ? clamp(drawn, 0.0f, top) : drawn;
            };
            const Floats first = end(from[i], from_variation[i]);
            return clamp(lerp(first, end(to[i], to_variation[i]), share), 0.0f, top);
        };
        s.color *= Colors{channel(0), channel(1), channel(2), channel(3)};
    }
};

/// Turns the hue of the colour that the modules before it gave, and keeps the sum of its channels.
struct RandomHue {
    Range angle{-0.5f, 0.5f};

    void describe(Fields& f) {
        f(angle, {.name = "angle",
                  .unit = "rad",
                  .is_main = true,
                  .about = "A third of a turn takes red to green, and green to blue."});
    }

    void shade(const Batch<>& /*b*/, BatchSprite& s, BatchContext& c) const {
        constexpr float part_of_grey = 0.57735027f;
        const Rotations turn =
            Rotations::about(Vec3{part_of_grey, part_of_grey, part_of_grey}, c.random(angle));
        const Vec3s rgb = turn({s.color.r, s.color.g, s.color.b});
        // A pure colour leaves the range, and is brought back toward its grey.
        const Floats grey = (rgb.x + rgb.y + rgb.z) * (1.0f / 3);
        const Floats lowest = minimum(rgb.x, minimum(rgb.y, rgb.z));
        const Floats kept = select(lowest < 0.0f, grey / maximum(grey - lowest, detail::tiny), 1.0f);
        const auto within = [&](Floats channel)
                                WICK_LAMBDA { return maximum(lerp(grey, channel, kept), 0.0f); };
        s.color = {within(rgb.x), within(rgb.y), within(rgb.z), s.color.a};
    }
};

/// A rotation that goes from one random angle to another.
struct RotationOverLife {
    RandomCurve angle{};

    void describe(Fields& f) { angle.describe(f, "rad"); }
    void shade(const Batch<>& b, BatchSprite& s, BatchContext& c) const {
        s.rotation += DrawnCurve{angle, c}(b.life());
    }
};

/// Turns a sprite so that its right side leads, in the xy plane. At rest, it points as it set out.
struct RotationFromHeading {
    float offset = 0;
    bool at_start = false;

    void describe(Fields& f) {
        f(offset, {.name = "offset",
                   .unit = "rad",
                   .is_main = true,
                   .about = "Added, for an image that points another way."});
        f(at_start, {.name = "at_start", .about = "Always takes the starting velocity, whatever forces do."});
    }

    void shade(const Batch<detail::Launched>& b, BatchSprite& s, BatchContext& /*c*/) const {
        constexpr float slowest = 1e-3f; // Of the starting speed. Rounding leaves less.
        const Vec3s start = b.get(&detail::Launched::velocity);
        const auto across = [](const Vec3s& v) WICK_LAMBDA { return abs(v.x) + abs(v.y); };
        const Vec3s way =
            at_start ? start : select(across(b.velocity) > across(start) * slowest, b.velocity, start);
        s.rotation += detail::angle_of(way.x, way.y) + offset;
    }
};

/// Plays atlas cells in any order. With several clips, each particle has one of them.
struct FrameList {
    std::vector<int> frames{0};
    float per_second = 0;
    bool loop = false;
    int clips = 1;
    bool in_turn = false;

    void describe(Fields& f) {
        f(frames, {.name = "frames",
                   .min = 0,
                   .max = 65535,
                   .is_main = true,
                   .about = "The cells. One may stand several times."});
        f(per_second, {.name = "per_second",
                       .unit = "1/s",
                       .min = 0,
                       .about = "Frames per second. With 0, a clip spans the life."});
        f(loop, {.name = "loop", .about = "Starts again after the last frame, and does not hold it."});
        f(clips,
          {.name = "clips",
           .min = 1,
           .max = 65536,
           .about =
               "Cuts the list into so many equal parts. With one for each frame, particles do not change."});
        f(in_turn, {.name = "in_turn", .about = "Particles take the clips in turn, and not at random."});
    }

    void shade(const Batch<>& b, BatchSprite& s, BatchContext& c) const {
        if (frames.empty()) return;
        const std::size_t parts = detail::least(static_cast<std::size_t>(clips), frames.size());
        const std::size_t length = frames.size() / parts;
        const auto count = static_cast<float>(length);
        Floats at = per_second > 0 ? b.age * per_second : b.life() * count;
        if (loop) at -= floor(at / count) * count;
        const Uints index = truncate(clamp(at, 0.0f, count - 1));
        const Uints clip = in_turn ? b.id : truncate(c.random(0, static_cast<float>(parts)));
        const Uints first = detail::remainder(clip, static_cast<std::uint32_t>(parts)) * length;
        s.frame = s.frame + detail::look_up<int>(detail::span_of(frames), first + index);
    }
};

template <>
inline constexpr detail::Shading detail::shading_of<SizeBetween>{.size = true, .reads_id = true};
template <>
inline constexpr detail::Shading detail::shading_of<ColorBetween>{
    .rgb = true, .alpha = true, .reads_id = true};
template <>
inline constexpr detail::Shading detail::shading_of<RandomHue>{.rgb = true, .reads_id = true};
template <>
inline constexpr detail::Shading detail::shading_of<RotationOverLife>{.rotation = true, .reads_id = true};
template <>
inline constexpr detail::Shading detail::shading_of<RotationFromHeading>{.rotation = true,
                                                                         .reads_velocity = true};
template <>
inline constexpr detail::Shading detail::shading_of<FrameList>{.frame = true, .reads_id = true};

} // namespace wick
