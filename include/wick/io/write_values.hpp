#pragma once

// The shortest spelling of each type of field that reads back the same.

#include "read_values.hpp"

#include "../hide_macros.hpp"

namespace wick::detail::json {

inline Value write_value(bool value, const Field& /*field*/) { return boolean(value); }
inline Value write_value(int value, const Field& /*field*/) { return whole(value); }
inline Value write_value(const std::string& value, const Field& /*field*/) { return string(value); }

inline Value write_value(Choice choice, const Field& field) {
    const auto index = static_cast<std::size_t>(choice.index);
    return index < field.choices.size() ? string(field.choices[index]) : whole(choice.index);
}

inline Value write_value(float value, const Field& field) {
    if (field.max == forever && (!is_finite(value) || value >= forever)) return string("forever");
    if (!is_finite(value)) return {};
    Value plain = number(value);
    if (!is_angle(field)) return plain;
    const double degrees = std::round(static_cast<double>(value) / radians_of(0.1)) / 10;
    if (std::abs(degrees) > 1e5 || static_cast<float>(radians_of(degrees)) != value) return plain;
    const std::string words = number(static_cast<float>(degrees)).text + "deg";
    return words.size() < plain.text.size() ? string(words) : plain;
}

inline Value write_value(Range value, const Field& field) {
    const Value low = write_value(value.min, field);
    const Value high = write_value(value.max, field);
    return low.text == high.text ? low : list({low, high});
}

inline Value write_value(Vec3 value, const Field& field) {
    return list({write_value(value.x, field), write_value(value.y, field), write_value(value.z, field)});
}

inline Value write_value(const glm::vec4& color, const Field& field) {
    std::string hex = "#";
    Value floats = list();
    for (int i = 0; i < (color.w == 1 ? 3 : 4); ++i) {
        hex += hex_byte(to_byte(color[i]));
        floats.items.push_back(write_value(color[i], field));
    }
    // With its intrinsics on, GLM 0.9.9 takes two vectors for equal if any one of their parts is.
    const std::optional<glm::vec4> read = hex_color(hex);
    return read && Vec3{glm::vec3{*read}} == Vec3{glm::vec3{color}} && read->w == color.w ? string(hex)
                                                                                          : floats;
}

template <CurveValue T>
Value write_value(const BasicCurve<T>& curve, const Field& field) {
    const auto keys = curve.keys();
    const bool eased = curve.ease() != Ease::linear;
    bool even = keys.size() > 1 || !eased;
    for (std::size_t i = 0; i < keys.size(); ++i) even = even && keys[i].t == even_position(i, keys.size());

    Value out = list();
    for (const auto& key : keys) {
        const Value value = write_value(key.value, field);
        if (even && keys.size() == 1) return value;
        out.items.push_back(even ? value : list({write_value(key.t, {}), value}));
    }
    if (eased)
        out.items.push_back(string(ease_names[static_cast<std::size_t>(curve.ease()) % ease_names.size()]));
    return out;
}

inline Value write_value(const Mesh& mesh, const Field& field) {
    Value vertices = list();
    Value indices = list();
    for (const glm::vec3& vertex : mesh.vertices())
        vertices.items.push_back(write_value(Vec3{vertex}, field));
    for (const std::uint32_t index : mesh.indices()) indices.items.push_back(whole(index));
    Value out = object();
    out.add("vertices", std::move(vertices));
    if (!indices.items.empty()) out.add("indices", std::move(indices));
    return out;
}

inline Value write_value(const Polyline& line, const Field& field) {
    Value strips = list();
    for (const Polyline::Strip& strip : line.strips()) {
        Value& points = strips.items.emplace_back(list());
        for (const Vec3 point : strip) points.items.push_back(write_value(point, field));
    }
    return strips.items.size() == 1 ? strips.items[0] : strips;
}

inline Value write_value(const std::vector<int>& numbers, const Field& /*field*/) {
    Value out = list();
    for (const int one : numbers) out.items.push_back(whole(one));
    return out;
}

/// The value of a parameter. Four numbers can only be a colour.
inline Value write_numbers(std::span<const float> numbers) {
    if (numbers.size() == 1) return write_value(numbers[0], parameter_field);
    if (numbers.size() == 4) {
        Value color = write_value(glm::vec4{numbers[0], numbers[1], numbers[2], numbers[3]}, parameter_field);
        if (color.kind == Kind::string) return color;
    }
    Value out = list();
    for (const float one : numbers) out.items.push_back(write_value(one, parameter_field));
    return out;
}

} // namespace wick::detail::json

#include "../restore_macros.hpp"
