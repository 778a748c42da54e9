#pragma once

#include "vectors.hpp"

#include <array>
#include <initializer_list>
#include <span>

namespace wick {

/// How a curve passes from each key to the next. The `back` easings overshoot by a tenth.
enum class Ease : std::uint8_t {
    linear,
    in_quad,
    out_quad,
    in_out_quad,
    in_cubic,
    out_cubic,
    in_out_cubic,
    in_back,
    out_back,
    smoothstep,
};

namespace detail {

/// Every easing is a cubic through (0, 0) and (1, 1), or two halves of one, mirrored.
struct Easing {
    const char* name;
    float t1, t2, t3;
    bool mirrored;
};

inline constexpr std::array<Easing, 10> easings{{
    {"linear", 1, 0, 0, false},
    {"in_quad", 0, 1, 0, false},
    {"out_quad", 2, -1, 0, false},
    {"in_out_quad", 0, 1, 0, true},
    {"in_cubic", 0, 0, 1, false},
    {"out_cubic", 3, -3, 1, false},
    {"in_out_cubic", 0, 0, 1, true},
    {"in_back", 0, -1.703125f, 2.703125f, false},
    {"out_back", 4.703125f, -6.40625f, 2.703125f, false},
    {"smoothstep", 0, 3, -2, false},
}};

WICK_INLINE Floats eased(Ease ease, Floats t) {
    if (ease == Ease::linear) [[likely]]
        return t;
    const Easing& e = easings[static_cast<std::size_t>(ease) % easings.size()];
    const Floats x = e.mirrored ? minimum(t, 1.0f - t) * 2.0f : t;
    const Floats y = x * (e.t1 + x * (e.t2 + x * e.t3));
    return e.mirrored ? select(t < 0.5f, y * 0.5f, 1.0f - y * 0.5f) : y;
}

struct NonNegative;
template <bool Reports>
class BasicRepair;

inline namespace WICK_ISA {

WICK_INLINE Floats load_parts(const std::array<Spread, 1>& p) { return load_spread(p[0]); }
WICK_INLINE Colors load_parts(const std::array<Spread, 4>& p) {
    return {load_spread(p[0]), load_spread(p[1]), load_spread(p[2]), load_spread(p[3])};
}

WICK_INLINE Floats risen(Floats from, Floats rise, Floats share) { return from + rise * share; }
WICK_INLINE Colors risen(const Colors& from, const Colors& rise, Floats share) {
    return {from.r + rise.r * share, from.g + rise.g * share, from.b + rise.b * share,
            from.a + rise.a * share};
}

} // namespace WICK_ISA

template <class T>
concept CurveValue = std::same_as<T, float> || std::same_as<T, glm::vec4>;

} // namespace detail

/// A value that varies from t = 0 to 1, through up to `max_keys` keys. Use it as `Curve` or `Gradient`.
/// It holds its first value before the first key and its last after the last; two keys at one t make a step.
template <detail::CurveValue T>
class BasicCurve {
public:
    static constexpr std::size_t max_keys = 64;

    struct Key {
        float t;
        T value;

        friend bool operator==(const Key&, const Key&) = default;
    };

    BasicCurve() : BasicCurve(T(1)) {}
    BasicCurve(const T& constant) : BasicCurve({Key{0, constant}}) {}
    BasicCurve(const T& from, const T& to, Ease ease = Ease::linear)
        : BasicCurve({Key{0, from}, Key{1, to}}, ease) {}
    BasicCurve(std::initializer_list<Key> keys, Ease ease = Ease::linear)
        : BasicCurve(std::span<const Key>{keys.begin(), keys.size()}, ease) {}

    /// Keys go in order of t. Those past `max_keys` are left out, which `check` reports.
    explicit BasicCurve(std::span<const Key> keys, Ease ease = Ease::linear)
        : ease_{ease},
          count_{detail::least(keys.size(), max_keys)},
          ready_{detail::least(count_, most_ready)},
          given_{keys.size()} {
        for (std::size_t i = 0; i < count_; ++i) keys_[i] = keys[i];
        // Each rise starts from what the ones before it add up to, so that rounding does not build up.
        T reached = keys_[0].value;
        spread(reached, first_);
        for (std::size_t i = 1; i < ready_; ++i) {
            Segment& segment = segments_[i - 1];
            segment.start.fill(keys[i - 1].t);
            segment.per_t.fill(per_t(i));
            const T rise = keys[i].value - reached;
            spread(rise, segment.rise);
            reached += rise;
        }
        is_ramp_ = count_ == 2 && ease == Ease::linear && keys_[0].t == 0 && keys_[1].t == 1;
    }

    [[nodiscard]] std::span<const Key> keys() const { return {keys_.data(), count_}; }
    [[nodiscard]] Ease ease() const { return ease_; }

    /// `Floats` for a curve and `Colors` for a gradient.
    [[nodiscard]] WICK_INLINE auto operator()(Floats t) const {
        auto value = detail::load_parts(first_);
        for (std::size_t i = 1; i < ready_; ++i) {
            const Segment& segment = segments_[i - 1];
            const Floats share =
                (t - detail::load_spread(segment.start)) * detail::load_spread(segment.per_t);
            value = detail::risen(value, detail::load_parts(segment.rise),
                                  detail::eased(ease_, clamp(share, 0.0f, 1.0f)));
        }
        for (std::size_t i = ready_; i < count_; ++i) [[unlikely]]
            value = detail::risen(value, keys_[i].value - keys_[i - 1].value,
                                  detail::eased(ease_, clamp((t - keys_[i - 1].t) * per_t(i), 0.0f, 1.0f)));
        return value;
    }

    [[nodiscard]] T operator()(float t) const { return detail::lane((*this)(Floats{t}), 0); }

    friend bool operator==(const BasicCurve&, const BasicCurve&) = default;

private:
    friend struct detail::NonNegative;
    template <bool>
    friend class detail::BasicRepair;

    using Parts = std::array<detail::Spread, std::same_as<T, float> ? 1 : 4>;

    /// The way from one key to the next, ready for the lanes.
    struct Segment {
        detail::Spread start, per_t;
        Parts rise;

        friend bool operator==(const Segment&, const Segment&) = default;
    };

    /// So many keys have a `Segment`. One for each would make every curve several times as large.
    static constexpr std::size_t most_ready = 8;

    /// For the way to key `i`.
    [[nodiscard]] WICK_INLINE float per_t(std::size_t i) const {
        constexpr float shortest = 1e-9f; // Two keys at one t make a step.
        return 1 / detail::most(keys_[i].t - keys_[i - 1].t, shortest);
    }

    static void spread(const T& value, Parts& parts) {
        if constexpr (std::same_as<T, float>)
            parts[0].fill(value);
        else
            for (std::size_t i = 0; i < parts.size(); ++i) parts[i].fill(value[static_cast<int>(i)]);
    }

    bool is_ramp_ = false; ///< One straight line from 0 to 1.
    Ease ease_;
    std::size_t count_, ready_;
    Parts first_{};
    std::array<Segment, most_ready - 1> segments_{};
    std::array<Key, max_keys> keys_{};
    std::size_t given_;
};

using Curve = BasicCurve<float>;
using Gradient = BasicCurve<glm::vec4>;

} // namespace wick
