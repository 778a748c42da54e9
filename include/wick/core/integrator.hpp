#pragma once

#include "batch.hpp"

namespace wick::detail::inline WICK_ISA {

/// The exact motion over a time t under a constant acceleration a and drag k:
///
///     v' = v e^(-kt) + a f1        f1 = (1 - e^(-kt)) / k
///     x' = x + v f1 + a f2         f2 = (t - f1) / k
struct Motion {
    Floats decay, f1, f2;

    WICK_INLINE Motion(Floats drag, Floats t) {
        // The formulas cancel badly for small kt, where a polynomial fitted to f2 / t^2 takes over.
        const Floats z = drag * t;
        const Floats z2 = z * z;
        Floats second = (0.5f - z * 0.16666663f) +
                        z2 * ((0.041664816f - z * 0.0083183507f) + z2 * (0.0013458211f - z * 0.00014624864f));
        Floats first = 1.0f - z * second;
        decay = 1.0f - z * first;
        if (const Mask far_out = z > 1.0f; any(far_out)) [[unlikely]] {
            const Floats inverse = 1.0f / maximum(z, 1.0f);
            const Floats left = exp(-z);
            decay = select(far_out, left, decay);
            first = select(far_out, (1.0f - left) * inverse, first);
            second = select(far_out, (1.0f - first) * inverse, second);
        }
        f1 = t * first;
        f2 = t * t * second;
    }

    [[nodiscard]] WICK_INLINE Vec3s position(const Vec3s& x, const Vec3s& v, const Vec3s& a) const {
        return x + (v * f1 + a * f2);
    }

    /// A velocity that drag has worn to almost nothing becomes 0, since denormals are very slow.
    [[nodiscard]] WICK_INLINE Vec3s velocity(const Vec3s& v, const Vec3s& a) const {
        const Vec3s exact = v * decay + a * f1;
        const auto flush = [](Floats part) { return keep(~(abs(part) < 1e-15f), part); };
        return {flush(exact.x), flush(exact.y), flush(exact.z)};
    }
};

/// Nearly every batch has the same drag and step as the one before, and so the same motion.
class MotionCache {
public:
    WICK_INLINE const Motion& get(Floats drag, Floats t, Mask active) {
        if (any(active & ~((drag == drag_) & (t == t_)))) [[unlikely]] {
            drag_ = drag;
            t_ = t;
            motion_ = {drag, t};
        }
        return motion_;
    }

private:
    Floats drag_ = 0.0f;
    Floats t_ = 0.0f;
    Motion motion_{0.0f, 0.0f};
};

} // namespace wick::detail::inline WICK_ISA
