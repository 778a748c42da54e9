#pragma once

#include "vectors.hpp"

#include <array>

namespace wick::detail {

/// One wave of the noise. It pushes at right angles to the way it travels, so it has no divergence.
struct Wave {
    Vec3 travel; ///< Cycles per unit.
    Vec3 push;
    float drift; ///< Cycles per unit of time.
};

constexpr Wave wave(Vec3 travel, Vec3 potential, float drift) {
    return {travel,
            {travel.y * potential.z - travel.z * potential.y, travel.z * potential.x - travel.x * potential.z,
             travel.x * potential.y - travel.y * potential.x},
            drift};
}

// Directions and wavelengths are unrelated, so the sum has no visible period or grid.
inline constexpr std::array<Wave, 8> waves_3d{
    wave({0.53f, 0.19f, -0.23f}, {0.0f, 0.9f, 0.8f}, 0.71f),
    wave({-0.17f, 0.61f, 0.29f}, {1.1f, 0.1f, 0.3f}, -0.93f),
    wave({0.31f, -0.13f, 0.71f}, {0.3f, 1.0f, 0.1f}, 1.07f),
    wave({-0.67f, -0.47f, 0.37f}, {0.5f, -0.3f, 0.6f}, -0.59f),
    wave({0.59f, -0.79f, -0.41f}, {0.1f, -0.3f, 0.6f}, 1.31f),
    wave({-0.43f, 0.11f, -1.13f}, {0.5f, 0.2f, -0.1f}, 0.83f),
    wave({0.97f, 0.89f, 0.73f}, {-0.2f, 0.3f, -0.1f}, -1.19f),
    wave({-1.39f, 1.01f, -0.61f}, {0.0f, 0.1f, 0.25f}, 1.49f),
};

inline constexpr std::array<Wave, 6> waves_2d{
    wave({0.59f, 0.13f}, {0, 0, 1.5f}, 0.71f),   wave({-0.23f, 0.67f}, {0, 0, 1.4f}, -0.93f),
    wave({0.53f, 0.71f}, {0, 0, 0.95f}, 1.07f),  wave({-0.89f, 0.61f}, {0, 0, 0.75f}, -0.59f),
    wave({0.19f, -1.37f}, {0, 0, 0.47f}, 1.31f), wave({1.67f, -0.31f}, {0, 0, 0.31f}, 0.83f),
};

/// The curl of a sum of travelling waves: a smooth field without divergence, with eddies about one unit
/// across and a mean square near 1. Each lane is sampled `lag` before `time`.
template <std::size_t Count>
WICK_INLINE Vec3s curl_noise(const std::array<Wave, Count>& waves, const Vec3s& at, double time, Floats lag) {
    Vec3s sum{Vec3{}};
    for (const Wave& w : waves) {
        const double cycles = mul(time + 17, static_cast<double>(w.drift));
        const Floats phase =
            wick::dot(at, w.travel) + static_cast<float>(cycles - std::floor(cycles)) - lag * w.drift;
        const Floats t = clamp(phase - floor(phase), 0.0f, 1.0f) - 0.5f;
        sum += w.push * (t * (1.0f - t * t * 4.0f)); // A cubic that looks like a sine.
    }
    return sum * 3.7f;
}

} // namespace wick::detail
