#pragma once

// The ranges and curves of other engines, before they are written.

#include <algorithm>
#include <array>
#include <optional>
#include <string_view>
#include <vector>

namespace wick::detail::importing {

/// The frame in which an engine is taken to run, where its results depend on that.
inline constexpr double frame_time = 1.0 / 60;

/// A value that is drawn evenly between two.
struct Span {
    double low = 0;
    double high = 0;

    Span(double value = 0) : low{value}, high{value} {}
    Span(double one, double other) : low{std::min(one, other)}, high{std::max(one, other)} {}
    static Span around(double middle, double either_way) {
        return {middle - either_way, middle + either_way};
    }

    [[nodiscard]] bool is_fixed() const { return low == high; }
    [[nodiscard]] double middle() const { return (low + high) / 2; }
    [[nodiscard]] double width() const { return high - low; }

    friend Span operator*(Span a, double k) { return {a.low * k, a.high * k}; }
    friend Span operator+(Span a, Span b) { return {a.low + b.low, a.high + b.high}; }
    friend bool operator==(const Span&, const Span&) = default;
};

/// A number, or red, green and blue.
using Channels = std::array<double, 3>;

struct Key {
    double t = 0;
    Channels value{};
};

/// A curve or a gradient from t = 0 to 1, in straight lines. It has a key or more, in order.
using Keys = std::vector<Key>;

inline Keys constant(double value) { return {{0, {value}}}; }
inline Keys ramp(double from, double to) { return {{0, {from}}, {1, {to}}}; }

bool is_constant(const Keys& keys);
Channels value_at(const Keys& keys, double t);
/// The lowest and the highest value of a curve.
Span extent_of(const Keys& keys);

/// Leaves out keys that change nothing by more than `tolerance`, and then the least needed, down to `most`.
Keys simplified(Keys keys, double tolerance, std::size_t most);

/// As `wick::RandomCurve`.
struct Varying {
    Span from{};
    Span to{};
    Keys curve = ramp(0, 1);
    bool relative = false;

    /// Its one range, if it does not change with time and one draw gives it.
    [[nodiscard]] std::optional<Span> as_span() const;

    struct Product {
        Span factor;
        Keys curve;
    };

    /// The same as a range times a curve, if it is that.
    [[nodiscard]] std::optional<Product> as_product() const;

    /// The lowest and the highest that it can be.
    [[nodiscard]] Span extent() const;

    friend Varying operator*(const Varying& a, double k) {
        return {a.from * k, a.to * k, a.curve, a.relative};
    }
};

/// A finite number as programs write it, whatever the locale.
std::optional<double> parse_number(std::string_view text);

std::string_view trimmed(std::string_view text);

} // namespace wick::detail::importing
