#pragma once

#include "../core/batch.hpp"

namespace wick::detail::inline WICK_ISA {

/// A polynomial in kt that is within 4e-8 of f2 / t^2 (see `Motion`) up to kt = 1. The exact formulas cancel
/// badly there, and cost more.
inline constexpr std::array<float, 6> drag_series{0.5f,           -0.16666663f,  0.041664816f,
                                                  -0.0083183507f, 0.0013458211f, -0.00014624864f};

/// A part of a velocity that drag has worn below this becomes 0, long before it is a denormal and very slow.
inline constexpr float least_speed = 1e-15f;

/// The exact motion over a time t under a constant acceleration a and drag k:
///
///     v' = v e^(-kt) + a f1        f1 = (1 - e^(-kt)) / k
///     x' = x + v f1 + a f2         f2 = (t - f1) / k
struct Motion {
    Floats decay, f1, f2;

    WICK_INLINE Motion(Floats kept, Floats first, Floats second) : decay{kept}, f1{first}, f2{second} {}

    WICK_INLINE Motion(Floats drag, Floats t) {
        const Floats z = drag * t;
        const Floats z2 = z * z;
        const std::array<float, 6>& c = drag_series;
        Floats second = (c[0] + z * c[1]) + z2 * ((c[2] + z * c[3]) + z2 * (c[4] + z * c[5]));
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

    [[nodiscard]] WICK_INLINE Vec3s velocity(const Vec3s& v, const Vec3s& a) const {
        Vec3s exact = v * decay + a * f1;
        const auto flush = [](Floats part) WICK_LAMBDA { return keep(abs(part) >= least_speed, part); };
        return {flush(exact.x), flush(exact.y), flush(exact.z)};
    }
};

/// `Motion` for forces that all particles share, and for drawing only, since nothing is stored from it.
/// With the drag folded into the polynomial, its chain of dependent operations is half as long.
class CommonMotion {
public:
    /// Above this drag the coefficients could overflow.
    static constexpr float most_drag = 1e4f;

    /// The polynomial in the time, without its constant term.
    using Series = std::array<float, 5>;

    [[nodiscard]] WICK_INLINE static Series series_for(float k) {
        const float k2 = k * k;
        return {k * drag_series[1], k2 * drag_series[2], k2 * k * drag_series[3], k2 * k2 * drag_series[4],
                k2 * k2 * k * drag_series[5]};
    }

    WICK_INLINE CommonMotion(const Forces& forces, const Series& c)
        : forces_{Vec3{forces.acceleration}, forces.drag},
          c1_{c[0]},
          c2_{c[1]},
          c3_{c[2]},
          c4_{c[3]},
          c5_{c[4]} {}

    /// Whether a time is past those for which the polynomial holds, and its powers are finite.
    [[nodiscard]] WICK_INLINE static Mask is_far(Floats drag, Floats t) {
        return maximum(drag, 1e-6f) * t > 1.0f;
    }

    /// For a time that is not far.
    [[nodiscard]] WICK_INLINE Motion over(Floats t) const {
        const Floats t2 = t * t;
        const Floats f2 = t2 * ((0.5f + t * c1_) + t2 * ((c2_ + t * c3_) + t2 * (c4_ + t * c5_)));
        const Floats f1 = t - forces_.drag * f2;
        return {1.0f - forces_.drag * f1, f1, f2};
    }

    /// With `OnlyY`, the acceleration has no other part, as gravity has none.
    template <bool OnlyY>
    [[nodiscard]] WICK_INLINE Vec3s position(const Vec3s& x, const Vec3s& v, const Motion& motion) const {
        if constexpr (OnlyY)
            return Vec3s{x.x, x.y + forces_.acceleration.y * motion.f2, x.z} + v * motion.f1;
        else
            return (x + forces_.acceleration * motion.f2) + v * motion.f1;
    }

    [[nodiscard]] WICK_INLINE Vec3s velocity(const Vec3s& v, const Motion& motion) const {
        return v * motion.decay + forces_.acceleration * motion.f1;
    }

private:
    BatchForces forces_;
    Floats c1_, c2_, c3_, c4_, c5_;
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
