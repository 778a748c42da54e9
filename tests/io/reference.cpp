// Makes assets/effect.schema.json and the tables of docs/modules.md from the field descriptions and the
// comments of the stock modules. With WICK_UPDATE_REFERENCE in the environment, it writes them first.

#include "harness/field_list.hpp"
#include "harness/stock_headers.hpp"
#include "support/catch.hpp"

#include <map>

namespace reference {
namespace {

struct Module {
    harness::DeclaredModule declared;
    std::string name;
    std::vector<Entry> entries;
};

std::vector<Module> stock_modules() {
    const std::vector<harness::DeclaredModule> headers = harness::declared_modules();
    std::vector<Module> modules;
    for (const auto& known : wick::detail::catalog_of(harness::stock().registry).modules)
        for (const harness::DeclaredModule& declared : headers)
            if (declared.name == known.type->name)
                modules.push_back({declared, known.name, FieldList::of(known.make())});
    return modules;
}

constexpr std::string_view top_level = R"({
  "$schema": "http://json-schema.org/draft-07/schema#",
  "title": "A wick effect",
  "$comment": "Generated: build the target effect_reference to update it.",
  "allowComments": true,
  "type": "object",
  "additionalProperties": false,
  "required": ["version", "layers"]
})";

constexpr std::string_view top_level_keys = R"({
  "$schema": {"type": "string"},
  "version": {"description": "The version of the format.", "const": 1},
  "preview": {"description": "Hints for tools, such as a camera. The loader does not read them.", "type": "object"}
})";

constexpr std::string_view value_types = R"({
  "amount": {"type": "number", "minimum": 0},
  "t": {"type": "number", "minimum": 0, "maximum": 1},
  "color": {"anyOf": [
    {"type": "string", "format": "color-hex", "pattern": "^#([0-9a-fA-F]{3,4}|[0-9a-fA-F]{6}|[0-9a-fA-F]{8})$"},
    {"type": "array", "minItems": 3, "maxItems": 4, "items": {"$ref": "#/definitions/amount"}}]},
  "mesh": {"type": "object", "additionalProperties": false, "required": ["vertices"], "properties": {
    "vertices": {"type": "array", "items": {"type": "array", "minItems": 2, "maxItems": 3, "items": {"type": "number"}}},
    "indices": {"type": "array", "items": {"type": "integer", "minimum": 0}}}}
})";

Value any_of(std::vector<Value> options) {
    return json::object().add("anyOf", json::list(std::move(options)));
}

/// A constant, or a list of values or keys that may end with an easing.
Value curve_of(const std::string& type) {
    const Value value = FieldList::defined(type);
    const Value key = literal(R"({"type": "array", "minItems": 2, "maxItems": 2})")
                          .add("items", json::list({FieldList::defined("t"), value}));
    const Value item = any_of({value, key, FieldList::defined("ease")});
    return any_of(
        {value, FieldList::list_of(item, wick::Curve::max_keys + 1).add("minItems", json::whole(1))});
}

std::string schema(const std::vector<Module>& modules) {
    Value kinds = json::object();
    for (const Module& module : modules) {
        std::vector<Value> forms{FieldList::schema_of(module.entries)};
        if (module.entries[0].field.is_main) forms.push_back(module.entries[0].schema);
        kinds.add(module.name, json::object()
                                   .add("description", json::string(module.declared.comment))
                                   .add("anyOf", json::list(forms)));
    }
    Value definitions = literal(value_types);
    definitions.add("ease", FieldList::one_of(json::ease_names));
    definitions.add("curve", curve_of("amount")).add("gradient", curve_of("color"));
    definitions.add("layer", FieldList::schema_of(FieldList::of<json::LayerRecord>()));
    // Any other name may be one of a game's own modules.
    definitions.add(
        "module",
        literal(R"({"type": "object", "minProperties": 1, "maxProperties": 1})").add("properties", kinds));
    const Value layers =
        FieldList::list_of(FieldList::defined("layer"), json::max_layers).add("minItems", json::whole(1));
    return json::Layout::of(literal(top_level)
                                .add("properties", literal(top_level_keys).add("layers", layers))
                                .add("definitions", definitions));
}

std::string table(const std::string& title, const std::vector<Entry>& entries) {
    std::string out = "### " + title +
                      "\n\n| field | type | default | unit | range | meaning |\n|---|---|---|---|---|---|\n";
    for (const Entry& entry : entries) {
        const std::string usual = entry.default_value ? '`' + json::flat(*entry.default_value) + '`' : "";
        for (const std::string& cell :
             {'`' + std::string{entry.field.name} + (entry.field.is_main ? "` (main)" : "`"), entry.type,
              usual, std::string{entry.field.unit}, entry.range, std::string{entry.field.about}})
            out += cell.empty() ? "| " : "| " + cell + ' ';
        out += "|\n";
    }
    return out + '\n';
}

/// Fills in what lies between each `<!-- tables: NAME -->` of `page` and the next `<!-- end -->`.
std::string with_tables(std::string page, const std::vector<Module>& modules) {
    std::map<std::string, std::string> sections;
    for (const Module& module : modules)
        sections[module.declared.family] += table(
            module.declared.name + " (`" + module.name + "`)\n\n" + module.declared.comment, module.entries);
    sections["layers"] = table("A layer", FieldList::of<json::LayerRecord>()) +
                         table("Material (`material`)", FieldList::of<json::MaterialRecord>()) +
                         table("Atlas (`material.atlas`)", FieldList::of<wick::Atlas>()) +
                         table("SubEmitter (each of `sub_emitters`)", FieldList::of<wick::SubEmitter>()) +
                         table("Trail (each of `trails`)", FieldList::of<wick::Trail>()) +
                         table("EventSettings (`events`)", FieldList::of<wick::EventSettings>());
    for (const auto& [name, tables] : sections) {
        const std::string mark = "<!-- tables: " + name + " -->\n";
        const std::size_t begin = page.find(mark);
        const std::size_t end = page.find("<!-- end -->", begin);
        if (end == std::string::npos) FAIL("docs/modules.md needs the lines\n" << mark << "<!-- end -->");
        page.replace(begin + mark.size(), end - begin - mark.size(), '\n' + tables);
    }
    return page;
}

/// As it is in the repository, whatever line ends the checkout has.
std::string read_source(const std::string& name) {
    std::string text = harness::read_text(WICK_SOURCE_DIR "/" + name);
    std::erase(text, '\r');
    return text;
}

void check_current(const std::string& name, const std::string& text) {
    if (std::getenv("WICK_UPDATE_REFERENCE") != nullptr)
        harness::write_text(WICK_SOURCE_DIR "/" + name, text);
    INFO(name << " is out of date. Run: cmake --build build --target effect_reference");
    const bool is_current = read_source(name) == text;
    CHECK(is_current);
}

} // namespace

TEST_CASE("The schema is current") { check_current("assets/effect.schema.json", schema(stock_modules())); }

TEST_CASE("The module reference is current") {
    check_current("docs/modules.md", with_tables(read_source("docs/modules.md"), stock_modules()));
}

} // namespace reference
