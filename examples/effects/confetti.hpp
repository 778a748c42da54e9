#pragma once

#include <wick/wick.hpp>

namespace effects {

/// The width of a piece at full scale, in pixels.
inline constexpr float confetti_size = 24;

inline const wick::Modules confetti{
    wick::Rate{600},
    wick::Lifespan{0.333f, 0.983f},
    wick::BoxVelocity{.x = {-60, 60}, .y = {-60, 60}},
    wick::Spin{.speed = {-6, 6}},
    wick::Size{0, confetti_size},
    wick::RandomColor{.gradient = {wick::rgb(0x000000), wick::rgb(0xffffff)}, .per_channel = true},
    wick::Frame{.count = 3},
};

} // namespace effects
