#pragma once

// The fields of a record or a module, each with its schema and what the tables say about it.

#include <wick/json.hpp>

namespace reference {

namespace json = wick::detail::json;
using json::Value;

inline Value literal(std::string_view text) {
    Value value;
    if (json::Parser::parse(text, value)) std::abort();
    return value;
}

struct Entry {
    wick::Field field;
    std::string type;
    std::string range;
    std::optional<Value> default_value;
    Value schema;
};

class FieldList final : public wick::detail::TypedFields<FieldList> {
public:
    template <class T>
    static std::vector<Entry> of(T record = {}) {
        FieldList list;
        json::describe_record(list, record);
        return list.entries_;
    }

    static Value schema_of(const std::vector<Entry>& entries) {
        Value properties = json::object();
        for (const Entry& entry : entries) properties.add(entry.field.name, entry.schema);
        Value schema = literal(R"({"type": "object", "additionalProperties": false})");
        if (properties.find("layer") != nullptr) schema.add("required", literal(R"(["layer"])"));
        return schema.add("properties", properties);
    }

    template <class T>
    void visit(const T& value, const wick::Field& field) {
        const auto [type, schema] = spelling(value, field);
        const std::string range = std::same_as<T, bool> ? "" : range_of(field);
        add({field, type, range, json::write_value(value, field), schema});
    }

    void text(const std::string& /*value*/, const wick::Field& field) {
        add({field, "string", "", {}, literal(R"({"type": "string"})")});
    }

    template <class Enum>
    void choice(Enum value, std::span<const std::string_view> names, const wick::Field& field) {
        add({field, "string", json::joined(names), json::string(names[static_cast<std::size_t>(value)]),
             one_of(names)});
    }

    void count(std::size_t value, const wick::Field& field) { visit(static_cast<int>(value), field); }

    void id(std::optional<std::uint32_t> /*value*/, const wick::Field& field) {
        add({field,
             "whole number",
             "0 to 4294967295",
             {},
             literal(R"({"type": "integer", "minimum": 0, "maximum": 4294967295})")});
    }

    template <class T>
    void record(const T& value, const wick::Field& field) {
        add({field, "object", "", {}, schema_of(of(value))});
    }

    template <class T>
    void records(const std::vector<T>& /*values*/, const wick::Field& field) {
        add({field, "list", "", {}, list_of(schema_of(of<T>()), json::max_entries)});
    }

    void modules(const std::vector<wick::detail::AnyModule>& /*values*/, const wick::Field& field) {
        add({field, "list", "", {}, list_of(defined("module"), json::max_entries)});
    }

    static Value defined(const std::string& name) {
        return json::object().add("$ref", json::string("#/definitions/" + name));
    }

    static Value one_of(std::span<const std::string_view> names) {
        Value options = json::list();
        for (const std::string_view name : names) options.items.push_back(json::string(name));
        return json::object().add("enum", options);
    }

    static Value list_of(const Value& item, std::size_t most) {
        return literal(R"({"type": "array", "maxItems": )" + std::to_string(most) + '}').add("items", item);
    }

private:
    using Spelling = std::pair<std::string, Value>;

    static Value bound(float value) {
        return value > 1e6f && value < 1e9f ? json::whole(static_cast<std::int64_t>(value))
                                            : json::number(value);
    }

    static Value limited(std::string_view types, const wick::Field& field) {
        Value schema = json::object().add("type", literal(types)).add("minimum", bound(field.min));
        if (field.max == wick::forever) {
            Value& type = schema.items[0];
            if (type.kind == json::Kind::string) type = json::list({json::string(type.text)});
            type.key = "type";
            type.items.push_back(json::string("string"));
            return schema.add("pattern", json::string("^forever$"));
        }
        return field.max_from.empty() ? schema.add("maximum", bound(field.max)) : schema;
    }

    static Value numbers(Value schema, int most, const wick::Field& field) {
        return schema.add("minItems", json::whole(2))
            .add("maxItems", json::whole(most))
            .add("items", limited(R"("number")", field));
    }

    static Spelling spelling(bool /*value*/, const wick::Field& /*field*/) {
        return {"boolean", literal(R"({"type": "boolean"})")};
    }
    static Spelling spelling(int /*value*/, const wick::Field& field) {
        return {"whole number", limited(R"("integer")", field)};
    }
    static Spelling spelling(float /*value*/, const wick::Field& field) {
        return {"number", limited(R"("number")", field)};
    }
    static Spelling spelling(wick::Range /*value*/, const wick::Field& field) {
        return {"range", numbers(limited(R"(["number", "array"])", field), 2, field)};
    }
    static Spelling spelling(wick::Vec3 /*value*/, const wick::Field& field) {
        return {"vector", numbers(literal(R"({"type": "array"})"), 3, field)};
    }
    static Spelling spelling(const glm::vec4& /*value*/, const wick::Field& /*field*/) {
        return {"colour", defined("color")};
    }
    static Spelling spelling(const wick::Curve& /*value*/, const wick::Field& /*field*/) {
        return {"curve", defined("curve")};
    }
    static Spelling spelling(const wick::Gradient& /*value*/, const wick::Field& /*field*/) {
        return {"gradient", defined("gradient")};
    }
    static Spelling spelling(const wick::Mesh& /*value*/, const wick::Field& /*field*/) {
        return {"mesh", defined("mesh")};
    }

    static std::string range_of(const wick::Field& field) {
        const wick::Field any{};
        if (field.is_direction) return "not zero";
        if (field.min == any.min && field.max == any.max) return "";
        const std::string low = bound(field.min).text;
        if (!field.max_from.empty()) return low + " to `" + std::string{field.max_from} + '`';
        if (field.max == any.max) return low + " or more";
        return low + " to " + (field.max == wick::forever ? "forever" : bound(field.max).text);
    }

    void add(Entry entry) {
        std::string description{entry.field.about};
        if (!entry.field.unit.empty()) description.append(" In ").append(entry.field.unit).append(".");
        Value schema = json::object().add("description", json::string(description));
        if (entry.type == "mesh") entry.default_value.reset();
        if (entry.default_value) schema.add("default", *entry.default_value);
        schema.items.insert(schema.items.end(), entry.schema.items.begin(), entry.schema.items.end());
        entry.schema = schema;
        entries_.push_back(std::move(entry));
    }

    std::vector<Entry> entries_;
};

} // namespace reference
