#pragma once

// The JSON Schema of each type of field, in draft 7 with nothing that a strict validator objects to: no
// unknown keyword or format, no union of types, and no tuple of open length.

#include <wick/io/write_description.hpp>
#include <wick/json.hpp>

namespace reference {

namespace json = wick::detail::json;
using json::Value;

inline Value literal(std::string_view text) {
    Value value;
    if (json::Parser::parse(text, value)) std::abort();
    return value;
}

inline Value typed(std::string_view type) { return json::object().add("type", json::string(type)); }
inline Value defined(const std::string& name) {
    return json::object().add("$ref", json::string("#/definitions/" + name));
}

inline Value any_of(const std::vector<Value>& options) {
    if (options.size() == 1) return options[0];
    return json::object().add("anyOf", json::list(options));
}

inline Value one_of(json::Keys names) {
    Value options = json::list();
    for (const std::string_view name : names) options.items.push_back(json::string(name));
    return json::object().add("enum", options);
}

/// `items` is the schema of every item, or a list with one for each.
inline Value list_of(const Value& items, std::size_t fewest, std::size_t most) {
    Value schema = typed("array");
    if (fewest > 0) schema.add("minItems", json::whole(static_cast<std::int64_t>(fewest)));
    return schema.add("maxItems", json::whole(static_cast<std::int64_t>(most))).add("items", items);
}

inline Value tuple_of(std::vector<Value> items) {
    const std::size_t size = items.size();
    return list_of(json::list(std::move(items)), size, size);
}

inline Value bound(float value) {
    return value > 1e6f && value < 1e9f ? json::whole(static_cast<std::int64_t>(value)) : json::number(value);
}

/// Fields of one type and range share a definition, which is made when the first one asks for it.
class Definitions {
public:
    Value all = json::object();

    Value define(const std::string& name, const Value& schema) {
        if (all.find(name) == nullptr) all.add(name, schema);
        return defined(name);
    }

    Value binding() { return define("binding", typed("string").add("pattern", json::string("^[$]."))); }

    Value degrees() {
        return define("degrees",
                      typed("string").add(
                          "pattern", json::string("^-?(0|[1-9][0-9]*)([.][0-9]+)?([eE][-+]?[0-9]+)? ?deg$")));
    }

    Value number(const wick::Field& field) {
        const bool endless = field.max == wick::forever;
        std::vector<Value> forms{limited("number", field)};
        if (endless) forms.push_back(literal(R"({"const": "forever"})"));
        if (wick::detail::is_angle(field)) forms.push_back(degrees());
        return define("number" + range_name(field), any_of(forms));
    }

    Value whole(const wick::Field& field) {
        return define("whole" + range_name(field), limited("integer", field));
    }

    Value range(const wick::Field& field) {
        return define("range" + range_name(field), any_of({number(field), list_of(number(field), 2, 2)}));
    }

    Value vector(const wick::Field& field) {
        Value schema = list_of(number(field), 2, 3);
        if (field.is_direction) schema.add("not", literal(R"({"type": "array", "items": {"const": 0}})"));
        return define((field.is_direction ? "direction" : "vector") + range_name(field), schema);
    }

    Value hex_color() {
        return define("hex_color",
                      typed("string").add(
                          "pattern", json::string("^#([0-9a-fA-F]{3,4}|[0-9a-fA-F]{6}|[0-9a-fA-F]{8})$")));
    }

    Value color(const wick::Field& field) {
        return define("color" + range_name(field), any_of({hex_color(), list_of(number(field), 3, 4)}));
    }

    Value curve(const wick::Field& field) { return keys("curve" + range_name(field), number(field)); }
    Value gradient(const wick::Field& field) { return keys("gradient" + range_name(field), color(field)); }

    Value mesh(const wick::Field& field) {
        Value properties = json::object();
        properties.add("vertices",
                       typed("array").add("minItems", json::whole(3)).add("items", vector(field)));
        properties.add("indices",
                       literal(R"({"type": "array", "items": {"type": "integer", "minimum": 0}})"));
        return define(
            "mesh", literal(R"({"type": "object", "additionalProperties": false, "required": ["vertices"]})")
                        .add("properties", properties));
    }

    Value polyline(const wick::Field& field) {
        const Value strip = typed("array").add("minItems", json::whole(1)).add("items", vector(field));
        return define("polyline",
                      any_of({strip, typed("array").add("minItems", json::whole(1)).add("items", strip)}));
    }

    Value wholes(const wick::Field& field) {
        return typed("array").add("minItems", json::whole(1)).add("items", whole(field));
    }

private:
    /// A limit that comes from another field is more than a schema can say.
    static float highest(const wick::Field& field) {
        if (field.max == wick::forever) return std::numeric_limits<float>::max();
        return field.max_from.empty() ? field.max : wick::Field{}.max;
    }

    static Value limited(std::string_view type, const wick::Field& field) {
        return typed(type).add("minimum", bound(field.min)).add("maximum", bound(highest(field)));
    }

    static std::string range_name(const wick::Field& field) {
        return (wick::detail::is_angle(field) ? "_in_radians_from_" : "_from_") + bound(field.min).text +
               "_to_" + (field.max == wick::forever ? "forever" : bound(highest(field)).text);
    }

    /// A constant, a list of values, or a list of keys. Draft 7 cannot speak of a last item, so a list that
    /// ends with an easing has a form for each length. A long one has a single form, which lets the easing
    /// stand anywhere.
    Value keys(const std::string& name, const Value& value) {
        constexpr std::size_t most = wick::Curve::max_keys;
        const Value ease = define("ease", one_of(json::ease_names));
        const Value key = define(name + "_key", tuple_of({number({.name = "t", .min = 0, .max = 1}), value}));
        const Value only_key = tuple_of({literal(R"({"const": 0})"), value});
        std::vector<Value> forms{value, list_of(value, 1, most), list_of(key, 2, most), tuple_of({only_key}),
                                 tuple_of({only_key, ease})};
        constexpr std::size_t most_spelt_out = 8;
        for (const Value& item : {value, key}) {
            for (std::size_t count = 2; count <= most_spelt_out; ++count) {
                std::vector<Value> items(count, item);
                items.push_back(ease);
                forms.push_back(tuple_of(items));
            }
            forms.push_back(
                list_of(any_of({item, ease}), most_spelt_out + 2, most + 1).add("contains", ease));
        }
        return define(name, any_of(forms));
    }
};

} // namespace reference
