#pragma once

#include <wick/wick.hpp>

namespace effects {

/// For a scene of 800 x 480 pixels, with the emitter at its top left.
inline const wick::Modules bounce{
    wick::Rate{60},
    wick::Lifespan{wick::forever},
    wick::BoxVelocity{.x = {180, 600}, .y = {0, 300}},
    wick::ConstantForce{{0, 1800}},
    wick::PlaneCollider{.point = {0, 480}, .normal = {0, -1}, .restitution = {0, 0.7f}},
    wick::KillBox{.size = {1600, 1600}, .outside = true},
    wick::Size{4},
    wick::Frame{.first = 5},
};

} // namespace effects
