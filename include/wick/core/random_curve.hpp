#pragma once

#include "../math/integrals.hpp"
#include "batch.hpp"
#include "fields.hpp"

#include "../hide_macros.hpp"

namespace wick {

/// A value that changes over a life or a cycle, and differs from one particle to the next. Each draws its own
/// `from` and `to`, and `curve` says how far it is from the one to the other. A module shows these as five of
/// its fields.
struct RandomCurve {
    Range from = 0;
    Range to = 1;
    Curve curve{0, 1};
    Curve variation{0};
    bool relative = false;

    void describe(Fields& f, std::string_view unit) {
        constexpr float most = 1e6f;
        f(from, {.name = "from",
                 .unit = unit,
                 .min = -most,
                 .max = most,
                 .about = "The value where the curve is 0."});
        f(to, {.name = "to",
               .unit = unit,
               .min = -most,
               .max = most,
               .about = "The value where it is 1, drawn on its own."});
        f(curve, {.name = "curve",
                  .min = -1000,
                  .max = 1000,
                  .about = "How far the value is from the one to the other."});
        f(variation,
          {.name = "variation",
           .min = 0,
           .max = 1000,
           .about = "Each has a curve of its own, between two that are this far above and below."});
        f(relative, {.name = "relative", .about = "The second value is added to the first."});
    }
};

inline namespace WICK_ISA {

/// What the particles of a batch have drawn from a `RandomCurve`, which must outlive it.
class DrawnCurve {
public:
    /// Takes three numbers from `source`, which is a context or the like. An end that is drawn below `lowest`
    /// counts as that.
    template <class Random>
        requires requires(Random& source) {
            { source.random(Range{}) } -> std::same_as<Floats>;
        }
    WICK_INLINE DrawnCurve(const RandomCurve& shape, Random& source, float lowest = -forever)
        : shape_{shape}, from_{maximum(source.random(shape.from), lowest)} {
        const Floats to = source.random(shape.to);
        rise_ = shape.relative ? to : maximum(to, lowest) - from_;
        const std::span<const Curve::Key> keys = shape.variation.keys();
        strays_ = keys.size() > 1 || (keys.size() == 1 && keys[0].value != 0);
        stray_ = source.random(strays_ ? Range{-1, 1} : Range{});
    }

    [[nodiscard]] WICK_INLINE Floats operator()(Floats t) const {
        Floats share = shape_.curve(t);
        if (strays_) share += shape_.variation(t) * stray_;
        return from_ + rise_ * share;
    }

private:
    /// Up to an age, which is that share of a life.
    friend detail::Integrals integrate(const DrawnCurve& drawn, Floats age, Floats life) {
        detail::Integrals share = detail::integrate(drawn.shape_.curve, age, life);
        if (drawn.strays_) {
            const detail::Integrals more = detail::integrate(drawn.shape_.variation, age, life);
            share = {share.value + more.value * drawn.stray_, share.first + more.first * drawn.stray_,
                     share.second + more.second * drawn.stray_};
        }
        return {drawn.from_ + drawn.rise_ * share.value, drawn.from_ * age + drawn.rise_ * share.first,
                drawn.from_ * (age * age * 0.5f) + drawn.rise_ * share.second};
    }

    const RandomCurve& shape_;
    Floats from_, rise_, stray_;
    bool strays_;
};

} // namespace WICK_ISA
} // namespace wick

#include "../restore_macros.hpp"
