#pragma once

// The fields of a record, each with its schema and what the tables say about it.

#include "schema.hpp"

namespace reference {

struct Entry {
    wick::Field field;
    std::string type;
    std::string range;
    std::optional<Value> default_value;
    Value schema;

    /// The schema, with what an editor shows beside it.
    [[nodiscard]] Value annotated() const {
        std::string description{field.about};
        if (!field.unit.empty()) description.append(" In ").append(field.unit).append(".");
        Value out = json::object().add("description", json::string(description));
        if (default_value) out.add("default", *default_value);
        // Draft 7 ignores what stands beside a reference.
        if (schema.find("$ref") != nullptr) return out.add("allOf", json::list({schema}));
        out.items.insert(out.items.end(), schema.items.begin(), schema.items.end());
        return out;
    }
};

using Entries = std::vector<Entry>;

inline Value schema_of(const Entries& entries) {
    Value properties = json::object();
    Value required = json::list();
    for (const Entry& entry : entries) {
        properties.add(entry.field.name, entry.annotated());
        if (entry.field.name == "layer" || entry.type == "mesh")
            required.items.push_back(json::string(entry.field.name));
    }
    Value schema = literal(R"({"type": "object", "additionalProperties": false})");
    if (!required.items.empty()) schema.add("required", required);
    return schema.add("properties", properties);
}

class FieldList final : public wick::detail::TypedFields<FieldList> {
public:
    static Entries of(const wick::detail::Record& record, Definitions& definitions) {
        FieldList list{record.bindings != nullptr, definitions};
        record.show(list);
        return list.entries_;
    }

    template <class T>
    void visit(const T& value, wick::Field field) {
        if (field.name == "capacity" && !may_bind_) field.max = json::max_total_capacity;
        Entry entry{field, "", range_of(field), json::write_value(value, field), {}};
        spell(value, entry);
        if (may_bind_ && wick::detail::Bindable<T>)
            entry.schema = any_of({entry.schema, definitions_.binding()});
        entries_.push_back(std::move(entry));
    }

private:
    FieldList(bool may_bind, Definitions& definitions) : may_bind_{may_bind}, definitions_{definitions} {}

    static void set(Entry& entry, const char* type, const Value& schema) {
        entry.type = type;
        entry.schema = schema;
    }

    void spell(bool /*value*/, Entry& e) { set(e, "boolean", typed("boolean")); }
    void spell(int /*value*/, Entry& e) { set(e, "whole number", definitions_.whole(e.field)); }
    void spell(float /*value*/, Entry& e) { set(e, "number", definitions_.number(e.field)); }
    void spell(wick::Range /*value*/, Entry& e) { set(e, "range", definitions_.range(e.field)); }
    void spell(wick::Vec3 /*value*/, Entry& e) { set(e, "vector", definitions_.vector(e.field)); }
    void spell(const glm::vec4& /*value*/, Entry& e) { set(e, "colour", definitions_.color(e.field)); }
    void spell(const wick::Curve& /*value*/, Entry& e) { set(e, "curve", definitions_.curve(e.field)); }
    void spell(const wick::Gradient& /*value*/, Entry& e) {
        set(e, "gradient", definitions_.gradient(e.field));
    }
    void spell(wick::detail::Choice /*value*/, Entry& e) { set(e, "string", one_of(e.field.choices)); }

    void spell(const wick::Polyline& /*value*/, Entry& e) {
        set(e, "polyline", definitions_.polyline(e.field));
    }
    void spell(const std::vector<int>& /*value*/, Entry& e) {
        set(e, "whole numbers", definitions_.wholes(e.field));
    }

    void spell(const wick::Mesh& /*value*/, Entry& e) {
        set(e, "mesh", definitions_.mesh(e.field));
        e.default_value.reset();
    }

    void spell(const std::string& value, Entry& e) {
        set(e, "string", typed("string"));
        if (value.empty()) e.default_value.reset();
        if (e.field.name == "layer") e.schema.add("minLength", json::whole(1));
        if (e.field.name == "texture") e.schema.add("pattern", json::string(R"(^[^\x00\x08\f\n\r\t]*$)"));
    }

    static std::string range_of(const wick::Field& field) {
        const wick::Field any{};
        if (!field.choices.empty()) return wick::detail::joined(field.choices);
        if (field.is_direction) return "not zero";
        if (field.min == any.min && field.max == any.max) return "";
        const std::string low = bound(field.min).text;
        if (!field.max_from.empty()) return low + " to `" + std::string{field.max_from} + '`';
        if (field.max == any.max) return low + " or more";
        return low + " to " + (field.max == wick::forever ? "forever" : bound(field.max).text);
    }

    bool may_bind_;
    Definitions& definitions_;
    Entries entries_;
};

} // namespace reference
