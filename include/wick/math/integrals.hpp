#pragma once

// What a curve adds up to, which gives a speed or a force that follows one its formula.

#include "curve.hpp"

namespace wick::detail::inline WICK_ISA {

/// A quantity at a time t, with its first and second integrals from 0 to t.
struct Integrals {
    Floats value, first, second;
};

WICK_INLINE Integrals integrate(const Easing& e, Floats x) {
    const Floats x2 = x * x;
    return {x * (e.t1 + x * (e.t2 + x * e.t3)), x2 * (e.t1 / 2 + x * (e.t2 / 3 + x * (e.t3 / 4))),
            x2 * x * (e.t1 / 6 + x * (e.t2 / 12 + x * (e.t3 / 20)))};
}

/// For a t from 0 to 1.
inline Integrals integrate(Ease ease, Floats t) {
    const Easing& e = easings[static_cast<std::size_t>(ease) % easings.size()];
    if (!e.mirrored) return integrate(e, t);
    const Integrals half = integrate(e, minimum(t, 1.0f - t) * 2.0f);
    const Mask is_early = t < 0.5f;
    const Floats late = maximum(t - 0.5f, 0.0f);
    const Floats second = select(is_early, half.second, integrate(e, 1.0f).second * 2.0f - half.second);
    return {select(is_early, half.value * 0.5f, 1.0f - half.value * 0.5f), late + half.first * 0.25f,
            (late * late + second * 0.25f) * 0.5f};
}

/// For a t of 0 or more. A step is taken as a steep slope: a particle's velocity is changed by differences of
/// such values, and rounding could lose a jump, or count it twice.
inline Integrals integrate(const Curve& curve, Floats t) {
    constexpr float narrowest = 1.0f / 512;
    const std::span<const Curve::Key> keys = curve.keys();
    const float start = keys.empty() ? 0 : keys[0].value;
    Integrals sum{start, t * start, t * t * (start / 2)};
    for (std::size_t i = 1; i < keys.size(); ++i) {
        const float rise = keys[i].value - keys[i - 1].value;
        const float gap = keys[i].t - keys[i - 1].t;
        const float width = most(gap, narrowest);
        const Floats into = t - most(keys[i - 1].t - mul(width - gap, 0.5f), 0.0f);
        const Integrals part =
            integrate(gap < narrowest ? Ease::linear : curve.ease(), clamp(into * (1 / width), 0.0f, 1.0f));
        const Floats past = maximum(into - width, 0.0f);
        sum.value += part.value * rise;
        sum.first += (part.first * width + past) * rise;
        sum.second += ((part.second * width + part.first * past) * width + past * past * 0.5f) * rise;
    }
    return sum;
}

/// The same over a particle's life, with the integrals in seconds. It holds for a life without end too.
inline Integrals integrate(const Curve& curve, Floats age, Floats life) {
    const Floats t = maximum(life, 1e-6f);
    const Integrals sum = integrate(curve, t);
    const Floats seconds = age / t;
    return {sum.value, sum.first * seconds, sum.second * seconds * seconds};
}

} // namespace wick::detail::inline WICK_ISA
