#include "pixi_values.hpp"

#include <cmath>

namespace wick::detail::importing {
namespace {

constexpr std::size_t most_items = 4096;

/// Quadratic curves of equal length, one after the other, each by its start, control point and end.
struct PixiEase {
    std::vector<Channels> pieces;

    explicit PixiEase(const PixiValue& list) {
        for (const PixiValue& piece : list.items())
            pieces.push_back({piece["s"].number(), piece["cp"].number(), piece["e"].number()});
    }

    double operator()(double time) const {
        if (pieces.empty()) return time;
        const auto count = static_cast<double>(pieces.size());
        const double index = limit(std::floor(time * count), 0.0, count - 1);
        const auto [start, control, end] = pieces[static_cast<std::size_t>(index)];
        const double t = time * count - index;
        return limit(std::lerp(std::lerp(start, control, t), std::lerp(control, end, t), t), -1e6, 1e6);
    }
};

Keys in_steps(const Keys& keys) {
    Keys steps{keys[0]};
    for (std::size_t i = 1; i < keys.size() && keys[i].t < 1; ++i)
        steps.insert(steps.end(), {{keys[i].t, keys[i - 1].value}, keys[i]});
    return steps;
}

/// An ease may overshoot, and a single straight line goes on with it.
Keys eased_by(const Keys& keys, const PixiEase& first, const PixiEase& second) {
    constexpr int samples = 256;
    constexpr double closeness = 0.004;
    Keys sampled;
    double largest = 0;
    for (int i = 0; i <= samples; ++i) {
        const double t = static_cast<double>(i) / samples;
        const double at = second(first(t));
        Channels value = value_at(keys, at);
        for (std::size_t c = 0; c < value.size(); ++c) {
            if (keys.size() == 2 && keys[1].t == 1)
                value[c] = std::lerp(keys[0].value[c], keys[1].value[c], at);
            largest = std::max(largest, std::abs(value[c]));
        }
        sampled.push_back({t, value});
    }
    return simplified(sampled, closeness * largest, Curve::max_keys);
}

} // namespace

PixiValue::PixiValue(const json::Value* value, std::string path, std::size_t line, Job& job)
    : value_{value != nullptr && value->kind != json::Kind::null ? value : nullptr},
      path_{std::move(path)},
      line_{value != nullptr ? value->line : line},
      job_{&job} {}

PixiValue PixiValue::operator[](std::string_view key) const {
    if (value_ != nullptr && !is(json::Kind::object)) refuse("an object");
    return {value_ != nullptr ? value_->find(key) : nullptr, (path_.empty() ? "" : path_ + '.').append(key),
            line_, *job_};
}

std::vector<PixiValue> PixiValue::items() const {
    std::vector<PixiValue> all;
    if (value_ == nullptr) return all;
    if (!is(json::Kind::list) || value_->items.size() > most_items)
        refuse("a list of at most " + std::to_string(most_items));
    if (job_->has_failed()) return all;
    for (const json::Value& item : value_->items)
        all.emplace_back(&item, path_ + '[' + std::to_string(all.size()) + ']', line_, *job_);
    return all;
}

double PixiValue::number(std::optional<double> otherwise) const {
    if (value_ == nullptr && otherwise) return *otherwise;
    const std::optional<double> given =
        is(json::Kind::number) || is(json::Kind::string) ? parse_number(value_->text) : std::nullopt;
    if (!given) refuse("a number");
    return given.value_or(0);
}

bool PixiValue::flag() const { return is(json::Kind::boolean) ? value_->text == "true" : number(0) != 0; }

std::string PixiValue::text() const {
    if (value_ != nullptr && !is(json::Kind::string)) refuse("a string");
    return value_ != nullptr ? value_->text : "";
}

Channels PixiValue::color() const {
    constexpr std::string_view hex_digits = "0123456789abcdef";
    std::string digits = text();
    if (digits.starts_with("0x")) digits.erase(0, 2);
    if (digits.starts_with('#')) digits.erase(0, 1);
    if (digits.size() == 8) digits.erase(0, 2); // An alpha, which the engine does not use.
    if (digits.size() == 3) digits = {digits[0], digits[0], digits[1], digits[1], digits[2], digits[2]};
    Channels rgb{};
    if (digits.size() != 6 || digits.find_first_not_of("0123456789abcdefABCDEF") != std::string::npos) {
        refuse(R"(a colour, as in "#ff8000")");
        return rgb;
    }
    for (std::size_t i = 0; i < digits.size(); ++i)
        rgb[i / 2] += static_cast<double>(hex_digits.find(static_cast<char>(digits[i] | ('a' - 'A')))) *
                      (i % 2 == 0 ? 16 : 1);
    for (double& channel : rgb) channel /= 255;
    return rgb;
}

Keys PixiValue::keys(bool are_colors, const PixiValue& ease) const {
    const auto read = [are_colors](const PixiValue& value) {
        return are_colors ? value.color() : Channels{value.number()};
    };
    const PixiValue& self = *this;
    Keys keys;
    for (const PixiValue& key : self["list"].items())
        keys.push_back(
            {limit(key["time"].number(), keys.empty() ? 0 : keys.back().t, 1.0), read(key["value"])});
    if (keys.empty()) keys = {{0, read(self["start"])}, {1, read(self["end"])}};

    // With its second key at the end, a list is one straight line, whatever else it says.
    if (keys.size() > 1 && keys[1].t == 1)
        keys = {{0, keys[0].value}, keys[1]};
    else if (self["isStepped"].flag())
        keys = in_steps(keys);

    const PixiEase first{ease};
    const PixiEase second{self["ease"]};
    if (is_constant(keys) || (first.pieces.empty() && second.pieces.empty())) return keys;
    keys = eased_by(keys, first, second);
    warn("is eased, and is followed with " + std::to_string(keys.size()) + " keys");
    return keys;
}

void PixiValue::refuse(std::string_view allowed) const {
    job_->fail(line_, (path_.empty() ? "the file" : path_) +
                          (value_ != nullptr ? " is " + brief(json::flat(*value_)) : " is missing") +
                          "; it must be " + std::string{allowed});
}

void PixiValue::warn_of_other_keys(std::initializer_list<std::string_view> known) const {
    if (!is(json::Kind::object)) return;
    for (const json::Value& member : value_->items)
        if (std::find(known.begin(), known.end(), member.key) == known.end() &&
            member.kind != json::Kind::null)
            job_->warn(member.line, "the key " + brief(quote(member.key)) + " is not known, and is left out");
}

} // namespace wick::detail::importing
