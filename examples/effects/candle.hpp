#pragma once

#include <wick/wick.hpp>

namespace effects {

inline const wick::Modules candle{
    wick::Population{500},
    wick::Lifespan{0.3f, 0.7f},
    wick::Sphere{.radius = 0.3f, .inner_radius = 0.1f},
    wick::Velocity{.direction = {0, 1, 0}, .speed = {10.8f, 13.2f}},
    wick::SizeOverLife{1, 0},
    wick::AlphaOverLife{1, 0},
};

} // namespace effects
