#pragma once

// A JSON document that keeps the order of its keys and the place of each value, and how it is laid out.

#include "../description/wording.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <string>
#include <string_view>
#include <vector>

// NOLINTBEGIN(misc-no-recursion): parsing limits the depth of a document.
namespace wick::detail::json {

enum class Kind : std::uint8_t { null, boolean, number, string, list, object };

/// One JSON value and all within it. nlohmann's own tree would forget the order of keys, the line of each
/// value and the spelling of each number, which messages and a faithful save need.
struct Value {
    Kind kind = Kind::null;
    std::string text{};         ///< A string's content, or the spelling of any other scalar.
    std::vector<Value> items{}; ///< Of a list or an object.
    std::string key{};          ///< If it is in an object.
    double number = 0;          ///< If it was parsed.
    std::size_t line = 0;       ///< Where it, or its key, starts, if it was parsed.

    [[nodiscard]] const Value* find(std::string_view name) const {
        for (const Value& item : items)
            if (kind == Kind::object && item.key == name) return &item;
        return nullptr;
    }

    Value& add(std::string_view name, Value value) {
        value.key = name;
        items.push_back(std::move(value));
        return *this;
    }
};

inline Value boolean(bool value) { return {Kind::boolean, value ? "true" : "false"}; }
inline Value string(std::string_view text) { return {Kind::string, std::string{text}}; }
inline Value list(std::vector<Value> items = {}) { return {Kind::list, {}, std::move(items)}; }
inline Value object() { return {Kind::object}; }
inline Value whole(std::int64_t value) { return {Kind::number, std::to_string(value)}; }

/// `value` must be finite.
inline Value number(float value) {
    // Without the point, a reader would take it for the integer 0.
    return {Kind::number, bit_cast<std::uint32_t>(value) == 0x80000000U ? "-0.0" : to_text(value)};
}

/// On one line.
inline std::string flat(const Value& value) {
    if (value.kind == Kind::null) return "null";
    if (value.kind == Kind::string) return quote(value.text);
    if (value.kind != Kind::list && value.kind != Kind::object) return value.text;
    const bool keyed = value.kind == Kind::object;
    std::string out = keyed ? "{" : "[";
    for (const Value& item : value.items) {
        if (out.size() > 1) out += ", ";
        if (keyed) out += quote(item.key) + ": ";
        out += flat(item);
    }
    return out + (keyed ? '}' : ']');
}

/// Lays a document out as a person would: what fits on a line stays on one, but each object of a list gets
/// its own.
class Layout {
public:
    static std::string of(const Value& document) {
        Layout layout;
        layout.put(document, 0);
        return layout.out_ + '\n';
    }

private:
    static constexpr std::size_t width = 110;

    static bool lists_objects(const Value& value) {
        return std::any_of(value.items.begin(), value.items.end(), [&](const Value& item) {
            return (value.kind == Kind::list && item.kind == Kind::object) || lists_objects(item);
        });
    }

    [[nodiscard]] bool fits(const Value& value) const {
        return !lists_objects(value) && out_.size() - line_start_ + flat(value).size() + 2 <= width;
    }

    void new_line(std::size_t indent) {
        out_ += '\n';
        line_start_ = out_.size();
        out_.append(indent, ' ');
    }

    void put(const Value& value, std::size_t indent) {
        const bool keyed = value.kind == Kind::object;
        if (value.items.empty() || fits(value)) {
            out_ += flat(value);
        } else if (keyed && value.items.size() == 1 && value.items[0].kind == Kind::object) {
            out_ += '{' + quote(value.items[0].key) + ": ";
            put(value.items[0], indent);
            out_ += '}';
        } else {
            out_ += keyed ? '{' : '[';
            put_items(value, indent + 2);
            new_line(indent);
            out_ += keyed ? '}' : ']';
        }
    }

    void put_items(const Value& value, std::size_t indent) {
        const bool fills_lines = value.kind == Kind::list && !lists_objects(value);
        for (const Value& item : value.items) {
            const bool first = &item == value.items.data();
            if (!first) out_ += ',';
            if (fills_lines && !first && fits(item))
                out_ += ' ';
            else
                new_line(indent);
            if (value.kind == Kind::object) out_ += quote(item.key) + ": ";
            put(item, indent);
        }
    }

    std::string out_;
    std::size_t line_start_ = 0;
};

} // namespace wick::detail::json
// NOLINTEND(misc-no-recursion)
