#pragma once

#include "error.hpp"
#include "fields.hpp"
#include "modules.hpp"
#include "settings.hpp"
#include "type_name.hpp"

#include <cstdio>
#include <cstdlib>
#include <optional>
#include <string>

#include "../hide_macros.hpp"

namespace wick {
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

/// A value that its field does not allow. It leaves out whose field that is, because C++ and files name
/// the owner differently.
struct FieldFault {
    Field field;
    std::string_view part; ///< What follows the field's name, such as ".min" or " key count".
    std::string found;
    std::string allowed;
    bool is_whole = false; ///< The field is an `int`.

    /// The message, from the field's name on.
    [[nodiscard]] std::string text() const {
        std::string text{field.name};
        return text.append(part).append(" is ").append(found).append("; it must be ").append(allowed);
    }
};

/// The one place that knows which values a field allows. It brings each field of a module into its valid
/// range and, if asked, keeps the first fault. Without `Reports`, a program that never checks need not
/// compile the messages.
template <bool Reports>
class BasicRepair : public Fields {
public:
    explicit BasicRepair(std::optional<FieldFault>* fault = nullptr) : fault_{fault} {}

    void operator()(bool& /*value*/, const Field& /*field*/) override {}
    void operator()(float& value, const Field& field) override { number(value, field, ""); }

    void operator()(int& value, const Field& field) override {
        const auto valid = static_cast<int>(limit<double>(value, field.min, field.max));
        if (valid != value && Reports && wanted())
            *fault_ = FieldFault{field, "", std::to_string(value), span_of(field), true};
        value = valid;
    }

    void visit_choice(int& index, const Field& field) override {
        const int last = static_cast<int>(field.choices.size()) - 1;
        if (last < 0 || (index >= 0 && index <= last)) return;
        if (Reports && wanted()) report(field, "", std::to_string(index), "0 to " + std::to_string(last));
        index = limit(index, 0, last);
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
        if (std::abs(dot(value, value) - 1) > unit_length_rounding) value = normalize(value, {0, 1, 0});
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

    /// A point that cannot be used counts as the origin, which is harmless, so this only reports.
    void visit_polyline(Polyline& value, const Field& field) override {
        if (!Reports || !wanted()) return;
        if (value.strips().empty()) report(field, " strip count", "0", "1 or more");
        for (const Polyline::Strip& strip : value.strips()) {
            if (strip.empty()) report(field, " point count", "0", "1 or more in each strip");
            for (Vec3 point : strip) (*this)(point, field);
        }
    }

    void visit_list(std::vector<int>& value, const Field& field) override {
        if (value.empty() && Reports && wanted()) report(field, " length", "0", "1 or more");
        for (int& one : value) (*this)(one, field);
    }

private:
    /// How far rounding leaves the squared length of a normalised vector from 1: a few units in the last
    /// place. Such a vector is left alone, so that repairing twice changes no bit.
    static constexpr float unit_length_rounding = 4e-7f;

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

    [[nodiscard]] bool wanted() const { return fault_ != nullptr && !fault_->has_value(); }

    void report(const Field& field, std::string_view part, const std::string& found,
                const std::string& allowed) {
        if (Reports && wanted()) *fault_ = FieldFault{field, part, found, allowed};
    }

    std::optional<FieldFault>* fault_;
};

using Repair = BasicRepair<false>;
using Checker = BasicRepair<true>;

template <class P>
void repair(P& policy) {
    for_each_module(policy, []<class M>(M& module, auto /*index*/) {
        if constexpr (Described<M>) {
            Repair fields;
            module.describe(fields);
        }
    });
}

inline std::optional<FieldFault> check_count(std::string_view name, std::size_t value, std::size_t low) {
    if (value >= low && value <= max_capacity) return std::nullopt;
    return FieldFault{{.name = name},
                      "",
                      std::to_string(value),
                      std::to_string(low) + " to " + std::to_string(max_capacity)};
}

inline std::optional<FieldFault> check_capacities(std::size_t capacity, const EventSettings& events) {
    if (auto fault = check_count("capacity", capacity, 1)) return fault;
    return check_count("events.capacity", events.capacity, 0);
}

inline Error error_in(std::string_view type, const FieldFault& fault) {
    const std::string owner = std::string{type} + '.';
    return {owner + fault.text(), owner + std::string{fault.field.name}};
}

} // namespace detail

/// The first value that is out of range, if any. An emitter made from such values clamps them. The error's
/// path is the module's type and the field, as in `Sphere.radius`.
/// Where `check` is a macro, as in Unreal, call it as `(wick::check)(policy)`.
template <Policy P>
[[nodiscard]] std::optional<Error>(check)(P policy, const EmitterSettings& settings = {}) {
    std::optional<detail::FieldFault> fault;
    std::string_view owner;
    detail::for_each_module(policy, [&]<class M>(M& module, auto /*index*/) {
        if constexpr (detail::Described<M>) {
            if (fault) return;
            owner = detail::type_name<M>;
            detail::Checker checker{&fault};
            module.describe(checker);
        }
    });
    if (!fault) {
        owner = "EmitterSettings";
        fault = detail::check_capacities(settings.capacity, settings.events);
    }
    if (!fault) return std::nullopt;
    return detail::error_in(owner, *fault);
}

} // namespace wick

#include "../restore_macros.hpp"
