#include "values.hpp"

#include <cmath>
#include <locale>
#include <sstream>
#include <string>

namespace wick::detail::importing {
namespace {

Channels between(const Key& first, const Key& second, double t) {
    const double share = second.t > first.t ? (t - first.t) / (second.t - first.t) : 1;
    Channels value{};
    for (std::size_t i = 0; i < value.size(); ++i)
        value[i] = std::lerp(first.value[i], second.value[i], share);
    return value;
}

/// Where a curve is at one share of the way from its first value to its second.
Span span_at(const Varying& value, double share) {
    return value.from * (value.relative ? 1 : 1 - share) + value.to * share;
}

} // namespace

bool is_constant(const Keys& keys) {
    return std::all_of(keys.begin(), keys.end(), [&](const Key& key) { return key.value == keys[0].value; });
}

Channels value_at(const Keys& keys, double t) {
    const auto next =
        std::partition_point(keys.begin(), keys.end(), [t](const Key& key) { return key.t <= t; });
    if (next == keys.begin()) return keys.front().value;
    return next == keys.end() ? keys.back().value : between(*(next - 1), *next, t);
}

Span extent_of(const Keys& keys) {
    Span all{keys[0].value[0]};
    for (const Key& key : keys) all = {std::min(all.low, key.value[0]), std::max(all.high, key.value[0])};
    return all;
}

Keys simplified(Keys keys, double tolerance, std::size_t most) {
    if (is_constant(keys)) return {{0, keys[0].value}};
    // Starts with the two ends, and puts back the key that is missed most.
    std::vector<std::size_t> kept{0, keys.size() - 1};
    while (kept.size() < most) {
        double worst = tolerance;
        std::size_t missed = 0;
        for (std::size_t k = 1; k < kept.size(); ++k) {
            for (std::size_t i = kept[k - 1] + 1; i < kept[k]; ++i) {
                const Channels line = between(keys[kept[k - 1]], keys[kept[k]], keys[i].t);
                for (std::size_t c = 0; c < line.size(); ++c) {
                    const double error = std::abs(line[c] - keys[i].value[c]);
                    if (error <= worst) continue;
                    worst = error;
                    missed = i;
                }
            }
        }
        if (missed == 0) break;
        kept.insert(std::upper_bound(kept.begin(), kept.end(), missed), missed);
    }
    Keys fewer;
    for (const std::size_t i : kept) fewer.push_back(keys[i]);
    return fewer;
}

std::optional<Span> Varying::as_span() const {
    if (relative ? to == Span{} : from.is_fixed() && from == to) return from;
    if (!is_constant(curve)) return std::nullopt;
    const double share = curve[0].value[0];
    const bool draws_from = !from.is_fixed() && (relative || share != 1);
    if (draws_from && !to.is_fixed() && share != 0) return std::nullopt;
    return span_at(*this, share);
}

std::optional<Varying::Product> Varying::as_product() const {
    if (const auto span = as_span()) return Product{*span, constant(1)};
    if (from == Span{}) return Product{to, curve};
    if (!from.is_fixed() || !to.is_fixed()) return std::nullopt;
    const Span all = extent();
    const double peak = std::max(-all.low, all.high);
    Keys shares = curve;
    for (Key& key : shares) key.value[0] = peak > 0 ? span_at(*this, key.value[0]).low / peak : 0;
    return Product{peak, shares};
}

Span Varying::extent() const {
    const Span shares = extent_of(curve);
    const Span one = span_at(*this, shares.low);
    const Span other = span_at(*this, shares.high);
    return {std::min(one.low, other.low), std::max(one.high, other.high)};
}

std::optional<double> parse_number(std::string_view text) {
    std::istringstream stream{std::string{trimmed(text)}};
    stream.imbue(std::locale::classic());
    double number = 0;
    // Products of a few such still fit a double.
    constexpr double largest = 1e40;
    if (!(stream >> number) || !stream.eof() || !(std::abs(number) < largest)) return std::nullopt;
    return number;
}

std::string_view trimmed(std::string_view text) {
    constexpr std::string_view blank = " \t\n";
    text.remove_prefix(std::min(text.find_first_not_of(blank), text.size()));
    return text.substr(0, text.find_last_not_of(blank) + 1);
}

} // namespace wick::detail::importing
