#pragma once

// The standard library's functions differ between platforms in their last bits, so wick has its own.

#include "lanes.hpp"

#include <cmath>

namespace wick::inline WICK_ISA {

struct SinCos {
    Floats sin, cos;
};

/// Within 2e-7 for angles up to 1,000 radians. Angles saturate at +-1e6.
inline SinCos sin_cos(Floats angle) {
    const Floats x = clamp(angle, -1e6f, 1e6f);
    const Uints quadrant = detail::nearest_whole(x * (2 / pi));
    const Floats quarters = to_floats(quadrant);
    // A quarter turn in two parts, the first short enough to multiply exactly.
    const Floats r = (x - quarters * 1.5703125f) - quarters * 4.8382679e-4f;
    const Floats r2 = r * r;
    const Floats s =
        r + r * r2 * (-1.0f / 6 + r2 * (1.0f / 120 + r2 * (-1.0f / 5040 + r2 * (1.0f / 362880))));
    const Floats c = 1.0f + r2 * (-0.5f + r2 * (1.0f / 24 + r2 * (-1.0f / 720 + r2 * (1.0f / 40320))));

    const Mask even = (quadrant & 1U) == Uints{0};
    const auto flip = [](Floats value, Uints when) {
        return detail::from_bits(detail::bits_of(value) ^ (when & 2U) << 30);
    };
    return {flip(select(even, s, c), quadrant), flip(select(even, c, s), quadrant + 1U)};
}

/// Within 3e-7 of the result. Exactly 0 below -60, so that no denormal follows; saturates above 80.
inline Floats exp(Floats power) {
    const Floats x = clamp(power, -60.0f, 80.0f);
    const Uints exponent = detail::nearest_whole(x * 1.44269504f);
    const Floats twos = to_floats(exponent);
    const Floats r = (x - twos * 0.693359375f) + twos * 2.1219444e-4f;
    const Floats tail = 1.0f / 24 + r * (1.0f / 120 + r * (1.0f / 720 + r * (1.0f / 5040)));
    const Floats series = 1.0f + r * (1.0f + r * (0.5f + r * (1.0f / 6 + r * tail)));
    return detail::keep(power >= -60.0f, series * detail::from_bits((exponent + 127U) << 23));
}

} // namespace wick::inline WICK_ISA

namespace wick::detail {
inline namespace WICK_ISA {

/// For values from 0 to 1: within 3e-7 of the result, and never below 1e-8.
inline Floats cube_root(Floats value) {
    const Floats x = maximum(value, 1e-24f);
    // Dividing the bits by three divides the exponent by three; Newton's method does the rest.
    Floats root = from_bits(truncate(to_floats(bits_of(x)) * (1.0f / 3)) + 0x2a510000U);
    for (int i = 0; i < 3; ++i) root = (root + root + x / (root * root)) * (1.0f / 3);
    return minimum(root, 1.0f);
}

/// The angle from +x to (x, y), within 1e-5; 0 for the zero vector.
inline Floats angle_of(Floats x, Floats y) {
    const Floats big = maximum(abs(x), abs(y));
    const Floats ratio = keep(big > 0.0f, minimum(abs(x), abs(y)) / big);
    // The odd polynomial of this degree that is closest to the arc tangent from 0 to 1.
    constexpr std::array<float, 6> c{0.99997722f,  -0.33262283f, 0.19354039f,
                                     -0.11642649f, 0.052647343f, -0.011719128f};
    const Floats r2 = ratio * ratio;
    Floats angle =
        ratio * ((c[0] + r2 * c[1]) + r2 * r2 * ((c[2] + r2 * c[3]) + r2 * r2 * (c[4] + r2 * c[5])));
    angle = select(abs(y) > abs(x), pi / 2 - angle, angle);
    angle = select(x < 0.0f, pi - angle, angle);
    return select(y < 0.0f, -angle, angle);
}

} // namespace WICK_ISA

/// The sine and cosine of one angle.
struct Turn {
    float sin = 0;
    float cos = 1;

    explicit Turn(float angle) {
        if (angle == 0) return;
        const SinCos lanes = sin_cos(angle);
        sin = lane(lanes.sin, 0);
        cos = lane(lanes.cos, 0);
    }
};

} // namespace wick::detail
