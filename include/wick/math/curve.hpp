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

template <class T>
concept CurveValue = std::same_as<T, float> || std::same_as<T, glm::vec4>;

} // namespace detail

/// A value that varies from t = 0 to 1, through up to `max_keys` keys. Use it as `Curve` or `Gradient`.
/// It holds its first value before the first key and its last after the last; two keys at one t make a step.
template <detail::CurveValue T>
class BasicCurve {
public:
    static constexpr std::size_t max_keys = 8;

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
        : given_{keys.size()}, count_{detail::least(keys.size(), max_keys)}, ease_{ease} {
        for (std::size_t i = 0; i < count_; ++i) keys_[i] = keys[i];
        for (std::size_t i = 1; i < count_; ++i)
            per_t_[i] = 1 / detail::most(keys[i].t - keys[i - 1].t, 1e-9f);
        is_ramp_ = count_ == 2 && ease == Ease::linear && keys[0].t == 0 && keys[1].t == 1;
        if (is_ramp_) rise_ = keys[1].value - keys[0].value;
    }

    [[nodiscard]] std::span<const Key> keys() const { return {keys_.data(), count_}; }
    [[nodiscard]] Ease ease() const { return ease_; }

    /// `Floats` for a curve and `Colors` for a gradient.
    [[nodiscard]] WICK_INLINE auto operator()(Floats t) const {
        std::conditional_t<std::same_as<T, float>, Floats, Colors> value{keys_[0].value};
        for (std::size_t i = 1; i < count_; ++i) {
            const Floats share = clamp((t - keys_[i - 1].t) * per_t_[i], 0.0f, 1.0f);
            value = lerp(value, keys_[i].value, detail::eased(ease_, share));
        }
        return value;
    }

    [[nodiscard]] T operator()(float t) const { return detail::lane((*this)(Floats{t}), 0); }

    friend bool operator==(const BasicCurve&, const BasicCurve&) = default;

private:
    friend struct detail::NonNegative;
    template <bool>
    friend class detail::BasicRepair;

    bool is_ramp_ = false; ///< One straight line from 0 to 1.
    T rise_ = T(0);
    std::array<Key, max_keys> keys_{};
    std::array<float, max_keys> per_t_{};
    std::size_t given_;
    std::size_t count_;
    Ease ease_;
};

using Curve = BasicCurve<float>;
using Gradient = BasicCurve<glm::vec4>;

} // namespace wick
