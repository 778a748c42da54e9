#pragma once

// How each type of field is spelled in a file. Only what a type cannot hold is refused here: whether a value
// is in range is decided when the effect is built.

#include "../core/typed_fields.hpp"
#include "../math/color.hpp"
#include "../world/api/parameter_value.hpp"
#include "format.hpp"
#include "parse.hpp"

#include "../hide_macros.hpp"

namespace wick::detail::json {

/// A value of the document, with its path. Only the first fault is kept, so reading can simply go on.
struct Node {
    const Value& value;
    std::string path;
    std::optional<Error>& fault;
    /// Within a field's value: how much of `path` names the field.
    std::size_t field_length = std::string::npos;

    [[nodiscard]] bool is(Kind kind) const { return value.kind == kind; }
    [[nodiscard]] std::size_t size() const { return is(Kind::list) ? value.items.size() : 0; }
    Node operator[](std::size_t i) const { return {value.items[i], indexed(path, i), fault, field_length}; }

    [[nodiscard]] Node at(const Value& member, std::string_view key) const {
        return {member, (path.empty() ? "" : path + '.').append(key), fault, field_length};
    }

    /// The member of an object, unless it is left out or there is a fault already.
    [[nodiscard]] std::optional<Node> find(std::string_view key) const {
        const Value* member = fault ? nullptr : value.find(key);
        if (member == nullptr) return std::nullopt;
        return at(*member, key);
    }

    [[nodiscard]] Node as_field() const { return {value, path, fault, path.size()}; }

    void fail(const std::string& what) const {
        if (!fault)
            fault = Error{(path.empty() ? "the file" : path) + ' ' + what, path.substr(0, field_length),
                          value.line};
    }

    /// Returns `holds`.
    bool expect(bool holds, std::string_view allowed, std::string_view hint = {}) const {
        if (!holds && !fault)
            fail(("is " + brief(flat(value))).append(hint).append("; it must be ").append(allowed));
        return holds;
    }

    void expect_at_most(std::size_t limit) const {
        if (const std::size_t count = value.items.size(); count > limit)
            fail("has " + std::to_string(count) + " entries; it may have at most " + std::to_string(limit));
    }

    [[nodiscard]] bool expect_list(std::size_t limit) const {
        if (is(Kind::list)) expect_at_most(limit);
        return expect(is(Kind::list), "a list") && !fault;
    }

    void expect_keys(Keys names) const {
        for (const Value& member : value.items)
            if (!fault && std::find(names.begin(), names.end(), member.key) == names.end())
                Node{member, path, fault, field_length}.fail(has_unknown("key", member.key, names));
    }
};

inline bool is_whole(const Node& node, double low, double high) {
    const double number = node.value.number;
    return node.is(Kind::number) && number == std::floor(number) && number >= low && number <= high;
}

/// `low` if it is at fault.
inline std::int64_t read_whole(const Node& node, double low, double high) {
    if (is_whole(node, low, high)) return static_cast<std::int64_t>(node.value.number);
    node.expect(false, whole_numbers(low, high));
    return static_cast<std::int64_t>(low);
}

/// The index of a name, or 0 if it is at fault.
inline std::size_t read_choice(const Node& node, Keys names) {
    for (std::size_t i = 0; i < names.size(); ++i)
        if (node.is(Kind::string) && node.value.text == names[i]) return i;
    node.expect(false, "one of: " + joined(names),
                node.is(Kind::string) ? suggestion(node.value.text, names) : "");
    return 0;
}

inline void read_value(const Node& node, const Field& /*field*/, std::string& out) {
    if (node.expect(node.is(Kind::string), "a string")) out = node.value.text;
}

/// An enum that names none of its values is written as a number.
inline void read_value(const Node& node, const Field& field, Choice& out) {
    out.index = field.choices.empty() ? static_cast<int>(read_whole(node, INT32_MIN, INT32_MAX))
                                      : static_cast<int>(read_choice(node, field.choices));
}

inline void read_value(const Node& node, const Field& /*field*/, bool& out) {
    if (node.expect(node.is(Kind::boolean), "true or false")) out = node.value.text == "true";
}

inline void read_value(const Node& node, const Field& field, int& out) {
    if (is_whole(node, INT32_MIN, INT32_MAX))
        out = static_cast<int>(node.value.number);
    else
        node.expect(false, whole_numbers(field));
}

/// Halfway from the largest float to the next power of two: the first number that rounds to infinity.
inline constexpr double past_every_float = 0x1.ffffffp127;

inline double radians_of(double degrees) { return degrees / 180 * 3.141592653589793; }

/// The radians of a string such as "30deg", if the field takes an angle.
inline std::optional<double> read_degrees(const Node& node, const Field& field) {
    constexpr std::string_view suffix = "deg";
    const std::string_view text = node.value.text;
    if (!node.is(Kind::string) || !is_angle(field) || !text.ends_with(suffix)) return std::nullopt;
    const std::string_view digits = text.substr(0, text.size() - suffix.size());
    Value degrees;
    if (digits.find_first_not_of("+-.0123456789eE ") != std::string_view::npos ||
        Parser::parse(digits, degrees))
        return std::nullopt;
    return radians_of(degrees.number);
}

/// Whether a string is worth reading as a number of this field.
inline bool may_be_number(const Node& node, const Field& field) {
    return node.is(Kind::number) || (node.is(Kind::string) && (field.max == forever || is_angle(field)));
}

inline void read_value(const Node& node, const Field& field, float& out) {
    const bool endless = field.max == forever;
    if (endless && node.is(Kind::string) && node.value.text == "forever") {
        out = forever;
        return;
    }
    const std::optional<double> number =
        node.is(Kind::number) ? node.value.number : read_degrees(node, field);
    if (!number)
        node.expect(false, std::string{"a number"} + (endless ? R"( or "forever")" : "") +
                               (is_angle(field) ? R"(, or degrees as in "30deg")" : ""));
    else if (node.expect(std::abs(*number) < past_every_float, "a number that fits a float"))
        out = static_cast<float>(*number);
}

inline void read_value(const Node& node, const Field& field, Range& out) {
    const bool single = may_be_number(node, field);
    if (!node.expect(single || node.size() == 2, "a number or [min, max]")) return;
    read_value(single ? node : node[0], field, out.min);
    read_value(single ? node : node[1], field, out.max);
}

inline void read_value(const Node& node, const Field& field, Vec3& out) {
    if (!node.expect(node.size() == 2 || node.size() == 3, "[x, y] or [x, y, z]")) return;
    out = {};
    read_value(node[0], field, out.x);
    read_value(node[1], field, out.y);
    if (node.size() == 3) read_value(node[2], field, out.z);
}

/// From "#rgb", "#rgba", "#rrggbb" or "#rrggbbaa".
inline std::optional<glm::vec4> hex_color(std::string_view text) {
    if (!text.starts_with('#') ||
        text.find_first_not_of("0123456789abcdefABCDEF", 1) != std::string_view::npos)
        return std::nullopt;
    std::string digits;
    for (const char c : text.substr(1, 9)) digits.append(text.size() <= 5 ? 2 : 1, c);
    if (digits.size() == 6) digits += "ff";
    if (digits.size() != 8) return std::nullopt;
    const auto hex = static_cast<std::uint32_t>(std::strtoul(digits.c_str(), nullptr, 16));
    return rgb(hex >> 8, rgb(hex).z);
}

inline void read_value(const Node& node, const Field& field, glm::vec4& out) {
    const std::optional<glm::vec4> hex = node.is(Kind::string) ? hex_color(node.value.text) : std::nullopt;
    if (!node.expect(hex || node.size() == 3 || node.size() == 4,
                     R"(a colour: "#rrggbb", "#rrggbbaa", [r, g, b] or [r, g, b, a])"))
        return;
    out = hex.value_or(glm::vec4{1, 1, 1, 1});
    for (std::size_t i = 0; i < node.size(); ++i) read_value(node[i], field, out[static_cast<int>(i)]);
}

template <CurveValue T>
void read_value(const Node& node, const Field& field, BasicCurve<T>& out) {
    constexpr bool colors = std::same_as<T, glm::vec4>;
    if (!node.expect(node.size() > 0 || (colors ? node.is(Kind::string) : may_be_number(node, field)),
                     colors ? "a colour, a list of colours, or a list of [t, colour]"
                            : "a number, a list of numbers, or a list of [t, number]"))
        return;
    if (node.size() == 0 || (colors && node[0].is(Kind::number))) {
        T constant(1);
        read_value(node, field, constant);
        out = BasicCurve<T>{constant};
        return;
    }

    const bool placed = colors ? node[0].size() == 2 : node[0].is(Kind::list);
    const Node last = node[node.size() - 1];
    const bool eased = node.size() > (placed ? 1U : 2U) && last.is(Kind::string) &&
                       !last.value.text.starts_with('#') && !read_degrees(last, field);
    std::vector<typename BasicCurve<T>::Key> keys(node.size() - (eased ? 1 : 0));
    for (std::size_t i = 0; i < keys.size() && !node.fault; ++i) {
        keys[i].t = even_position(i, keys.size());
        if (placed && !node[i].expect(node[i].size() == 2, "[t, value], as the first key is")) return;
        if (placed) read_value(node[i][0], {}, keys[i].t);
        read_value(placed ? node[i][1] : node[i], field, keys[i].value);
    }
    if (keys.size() > BasicCurve<T>::max_keys)
        node.fail("key count is " + std::to_string(keys.size()) + "; it must be 1 to " +
                  std::to_string(BasicCurve<T>::max_keys));
    out = BasicCurve<T>(keys, eased ? static_cast<Ease>(read_choice(last, ease_names)) : Ease::linear);
}

inline void read_value(const Node& node, const Field& field, Mesh& out) {
    if (!node.expect(node.is(Kind::object), R"({"vertices": [...], "indices": [...]})")) return;
    node.expect_keys(std::array<std::string_view, 2>{"vertices", "indices"});
    std::vector<glm::vec3> vertices;
    std::vector<std::uint32_t> indices;
    for (const Value& member : node.value.items) {
        const Node items = node.at(member, member.key);
        items.expect(items.is(Kind::list), "a list");
        for (std::size_t i = 0; i < items.size() && !node.fault; ++i) {
            if (member.key == "indices") {
                indices.push_back(static_cast<std::uint32_t>(read_whole(items[i], 0, UINT32_MAX)));
            } else {
                Vec3 vertex;
                read_value(items[i], field, vertex);
                vertices.push_back(vertex);
            }
        }
    }
    out = Mesh{vertices, indices};
}

inline void read_value(const Node& node, const Field& field, Polyline& out) {
    if (!node.expect(node.is(Kind::list), "a list of points, or a list of such lists")) return;
    const bool has_strips =
        node.size() > 0 && node[0].is(Kind::list) && (node[0].size() == 0 || node[0][0].is(Kind::list));
    std::vector<Polyline::Strip> strips(has_strips ? node.size() : 1);
    for (std::size_t i = 0; i < strips.size() && !node.fault; ++i) {
        const Node strip = has_strips ? node[i] : node;
        strip.expect(strip.is(Kind::list), "a list of points");
        strips[i].resize(strip.size());
        for (std::size_t k = 0; k < strip.size() && !node.fault; ++k)
            read_value(strip[k], field, strips[i][k]);
    }
    out = Polyline(strips);
}

inline void read_value(const Node& node, const Field& field, std::vector<int>& out) {
    if (!node.expect(node.is(Kind::list), "a list of whole numbers")) return;
    out.assign(node.size(), 0);
    for (std::size_t i = 0; i < out.size() && !node.fault; ++i) read_value(node[i], field, out[i]);
}

/// The value of a parameter.
inline ParameterValue read_numbers(const Node& node) {
    if (node.is(Kind::string) && node.value.text.starts_with('#')) {
        glm::vec4 color{1};
        read_value(node, parameter_field, color);
        return color;
    }
    const bool single = node.is(Kind::number) || node.is(Kind::string);
    if (!node.expect(single || (node.size() >= 1 && node.size() <= 4),
                     "a number, a colour, or a list of 1 to 4 numbers"))
        return {};
    std::vector<float> numbers(single ? 1 : node.size());
    for (std::size_t i = 0; i < numbers.size(); ++i)
        read_value(single ? node : node[i], parameter_field, numbers[i]);
    return ParameterValue{numbers};
}

} // namespace wick::detail::json

#include "../restore_macros.hpp"
