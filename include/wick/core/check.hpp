#pragma once

#include "fields.hpp"
#include "modules.hpp"
#include "settings.hpp"
#include "type_name.hpp"

#include <cstdio>
#include <cstdlib>
#include <optional>
#include <string>

namespace wick {

/// Why some data was refused.
struct Error {
    std::string message; ///< One line: the place, what was found, and what is allowed.
};

namespace detail {

/// The shortest decimal form that reads back as the same float, whatever the C locale.
inline std::string to_text(float value) {
    if (is_nan(value)) return "NaN";
    if (!is_finite(value)) return bit_cast<std::int32_t>(value) < 0 ? "-infinity" : "infinity";
    std::array<char, 48> buffer{};
    for (int decimals = 0; decimals <= 8; ++decimals) {
        if (std::snprintf(buffer.data(), buffer.size(), "%.*e", decimals, static_cast<double>(value)) < 0)
            break;
        if (static_cast<float>(std::strtod(buffer.data(), nullptr)) == value) break;
    }
    const std::string_view scientific = buffer.data();
    const std::size_t mark = scientific.find('e');
    std::string text;
    for (const char c : scientific.substr(0, mark))
        if (c >= '0' && c <= '9') text += c;
    const long exponent = std::strtol(buffer.data() + mark + 1, nullptr, 10);

    const bool plain = exponent > -5 && exponent < 6;
    if (plain && exponent < 0) text.insert(0, static_cast<std::size_t>(-exponent), '0');
    const std::size_t point = plain && exponent > 0 ? static_cast<std::size_t>(exponent) + 1 : 1;
    if (text.size() > point)
        text.insert(point, 1, '.');
    else
        text.resize(point, '0');
    if (!plain) text += 'e' + std::to_string(exponent);
    return scientific[0] == '-' ? '-' + text : text;
}

/// Brings each field of a module into its valid range and, if asked, says what the first fault was.
/// Without `Reports`, a program that never checks need not compile the messages.
template <bool Reports>
class BasicRepair final : public Fields {
public:
    BasicRepair(std::string_view module, std::optional<Error>* error) : module_{module}, error_{error} {}

    void operator()(bool& /*value*/, const Field& /*field*/) override {}
    void operator()(float& value, const Field& field) override { number(value, field, ""); }

    void operator()(int& value, const Field& field) override {
        const auto valid = static_cast<int>(limit<double>(value, field.min, field.max));
        if (valid != value && Reports && wanted()) report(field, "", std::to_string(value), span_of(field));
        value = valid;
    }

    void operator()(Range& value, const Field& field) override {
        const bool single = bit_cast<std::uint32_t>(value.min) == bit_cast<std::uint32_t>(value.max);
        number(value.min, field, single ? "" : ".min");
        number(value.max, field, ".max");
        // Drawing from a reversed range is harmless, so it is left as it is.
        if (value.min > value.max && Reports && wanted())
            report(field, "", to_text(value.min) + " to " + to_text(value.max),
                   "a min that is not above the max");
    }

    void operator()(Vec3& value, const Field& field) override {
        number(value.x, field, ".x");
        number(value.y, field, ".y");
        number(value.z, field, ".z");
        if (!field.is_direction) return;
        if (value == Vec3{} && Reports && wanted())
            report(field, "", "(0, 0, 0)", "a direction that is not zero");
        if (std::abs(dot(value, value) - 1) > 4e-7f) value = normalize(value, {0, 1, 0});
    }

    void operator()(glm::vec4& color, const Field& field) override {
        number(color.x, field, ".r");
        number(color.y, field, ".g");
        number(color.z, field, ".b");
        number(color.w, field, ".a");
    }

    void operator()(Curve& value, const Field& field) override { curve(value, field); }
    void operator()(Gradient& value, const Field& field) override { curve(value, field); }

    /// A faulty mesh has no area, which is harmless, so this only reports.
    void operator()(Mesh& value, const Field& field) override {
        if (!Reports || !wanted()) return;
        for (const std::uint32_t index : value.indices())
            if (index >= value.vertices().size())
                report(field, " index", std::to_string(index),
                       "below the vertex count, " + std::to_string(value.vertices().size()));
        for (Vec3 vertex : value.vertices()) (*this)(vertex, field);
        const std::size_t corners =
            value.indices().empty() ? value.vertices().size() : value.indices().size();
        if (corners % 3 != 0) report(field, " corner count", std::to_string(corners), "a multiple of 3");
        if (!(value.area() > 0)) report(field, " area", "0", "above 0");
    }

private:
    void number(float& value, const Field& field, std::string_view part) {
        const bool positive_infinity = bit_cast<std::uint32_t>(value) == 0x7f800000U;
        if (is_finite(value) && value >= field.min && value <= field.max) return;
        const bool means_forever =
            field.max == forever && (positive_infinity || (is_finite(value) && value > forever));
        if (!means_forever && Reports && wanted()) report(field, part, to_text(value), span_of(field));
        if (is_nan(value))
            value = limit(0.0f, field.min, field.max);
        else if (!is_finite(value))
            value = positive_infinity ? field.max : field.min;
        else
            value = limit(value, field.min, field.max);
    }

    template <class T>
    void curve(BasicCurve<T>& value, const Field& field) {
        std::array<typename BasicCurve<T>::Key, Curve::max_keys> keys{};
        if ((value.keys().empty() || value.given_ > keys.size()) && Reports && wanted())
            report(field, " key count", std::to_string(value.given_), "1 to " + std::to_string(keys.size()));
        if (value.keys().size() == 1 && value.keys()[0].t != 0 && Reports && wanted())
            report(field, "", "one key, at " + to_text(value.keys()[0].t),
                   "a constant, or {from, to} in one pair of braces, or several keys");
        std::size_t count = 0;
        for (auto key : value.keys()) {
            number(key.t, {.name = field.name, .min = count == 0 ? 0 : keys[count - 1].t, .max = 1},
                   " key position");
            (*this)(key.value, field);
            keys[count++] = key;
        }
        value = BasicCurve<T>(std::span{keys.data(), count}, value.ease());
    }

    static std::string span_of(const Field& field) {
        std::string text =
            to_text(field.min) + " to " + (field.max == forever ? "forever" : to_text(field.max));
        if (!field.unit.empty()) text.append(" ").append(field.unit);
        if (!field.max_from.empty()) text.append(" (at most the ").append(field.max_from).append(")");
        return text;
    }

    [[nodiscard]] bool wanted() const { return error_ != nullptr && !error_->has_value(); }

    void report(const Field& field, std::string_view part, const std::string& found,
                const std::string& allowed) {
        if (!Reports || !wanted()) return;
        std::string message{module_};
        message.append(".").append(field.name).append(part).append(" is ").append(found);
        *error_ = Error{message.append("; it must be ").append(allowed)};
    }

    std::string_view module_;
    std::optional<Error>* error_;
};

using Repair = BasicRepair<true>;

/// `error` is a `std::optional<Error>*`, or left out.
template <class P, class ErrorPointer = std::nullptr_t>
void repair(P& policy, ErrorPointer error = nullptr) {
    for_each_module(policy, [&]<class M>(M& module, auto /*index*/) {
        if constexpr (Described<M>) {
            BasicRepair<std::is_pointer_v<ErrorPointer>> fields{type_name<M>, error};
            module.describe(fields);
        }
    });
}

inline std::optional<Error> check_count(std::string_view name, std::size_t value, std::size_t low,
                                        std::size_t high) {
    if (value >= low && value <= high) return std::nullopt;
    std::string message{name};
    message.append(" is ").append(std::to_string(value)).append("; it must be ").append(std::to_string(low));
    return Error{message.append(" to ").append(std::to_string(high))};
}

inline std::optional<Error> check_settings(const EmitterSettings& settings) {
    if (auto error = check_count("EmitterSettings.capacity", settings.capacity, 1, max_capacity))
        return error;
    return check_count("EmitterSettings.events.capacity", settings.events.capacity, 0, max_capacity);
}

} // namespace detail

/// The first value that is out of range, if any. An emitter made from such values clamps them.
template <Policy P>
[[nodiscard]] std::optional<Error> check(P policy, const EmitterSettings& settings = {}) {
    std::optional<Error> error;
    detail::repair(policy, &error);
    return error ? error : detail::check_settings(settings);
}

} // namespace wick
