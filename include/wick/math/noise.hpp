#pragma once

#include "vectors.hpp"

#include <array>
#include <utility>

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

/// Every drift is a whole number of hundredths, so the field repeats after this many units of time. That
/// keeps the time small enough for a float.
inline constexpr double noise_period = 100;

inline namespace WICK_ISA {

/// A wave, ready for the lanes.
struct SpreadWave {
    Spread travel_x, travel_y, travel_z, drift, push_x, push_y, push_z;
};

template <const auto& Waves>
inline constexpr auto spread_waves = [] {
    constexpr float gain = 4 * 3.7f; // Brings the mean square of the sum near 1.
    std::array<SpreadWave, Waves.size()> all{};
    for (std::size_t i = 0; i < Waves.size(); ++i) {
        const Wave& w = Waves[i];
        all[i].travel_x.fill(w.travel.x);
        all[i].travel_y.fill(w.travel.y);
        all[i].travel_z.fill(w.travel.z);
        all[i].drift.fill(w.drift);
        all[i].push_x.fill(w.push.x * gain);
        all[i].push_y.fill(w.push.y * gain);
        all[i].push_z.fill(w.push.z * gain);
    }
    return all;
}();

template <bool HasDepth>
WICK_INLINE void add_wave(Vec3s& sum, const SpreadWave& w, const Vec3s& at, Floats time) {
    Floats phase = (at.x * load_spread(w.travel_x) + at.y * load_spread(w.travel_y)) +
                   (time * load_spread(w.drift) - 0.5f);
    if constexpr (HasDepth) phase += at.z * load_spread(w.travel_z);
    const Floats t = phase - to_floats(nearest_whole(phase));
    const Floats height = t * (0.25f - t * t); // A cubic that looks like a sine.
    sum.x += height * load_spread(w.push_x);
    sum.y += height * load_spread(w.push_y);
    if constexpr (HasDepth) sum.z += height * load_spread(w.push_z);
}

/// The curl of a sum of travelling waves: a smooth field without divergence, with eddies about one unit
/// across and a mean square near 1. Each lane is sampled `lag` before `time`, which is not negative.
template <const auto& Waves>
WICK_INLINE Vec3s curl_noise(const Vec3s& place, double time, Floats lag) {
    constexpr float farthest = 1e8f; // Long past any detail, and every phase still fits an integer.
    constexpr double start = 17;     // At 0 all waves would be in step at the origin.
    const double shifted = least(time + start, 0x1p52);
    const auto periods = static_cast<double>(static_cast<std::int64_t>(mul(shifted, 1 / noise_period)));
    const Floats now = static_cast<float>(shifted - mul(periods, noise_period)) - minimum(lag, farthest);
    const Vec3s at{clamp(place.x, -farthest, farthest), clamp(place.y, -farthest, farthest),
                   clamp(place.z, -farthest, farthest)};
    const SpreadWave* waves = spread_waves<Waves>.data();
    WICK_OPAQUE(waves); // Or the compiler goes back to single numbers.
    Vec3s sum{Vec3{}};
    [&]<std::size_t... Index>(std::index_sequence<Index...>) WICK_LAMBDA {
        (add_wave < Waves[Index].travel.z != 0 > (sum, waves[Index], at, now), ...);
    }(std::make_index_sequence<Waves.size()>{});
    return sum;
}

} // namespace WICK_ISA
} // namespace wick::detail
