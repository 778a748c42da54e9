// Makes assets/effect.schema.json, the tables of docs/modules.md and the panel's help from the field
// descriptions and the comments of the stock modules. With WICK_UPDATE_REFERENCE in the environment, it
// writes them first.

#include "harness/field_list.hpp"
#include "harness/stock_headers.hpp"
#include "support/catch.hpp"

#include <wick/description/layer_records.hpp>

#include <map>
#include <set>

namespace reference {
namespace {

struct Module {
    harness::DeclaredModule declared;
    std::string name;
    Entries entries;
};

/// Every key that a file can have.
struct Format {
    Definitions definitions;
    std::vector<Module> modules;
    Entries layer, material, atlas, sub_emitter, trail, events;

    Format() {
        const std::vector<harness::DeclaredModule> headers = harness::declared_modules();
        for (const std::string_view name : harness::stock().registry.names()) {
            wick::ModuleDescription module = harness::stock().registry.make(name);
            for (const harness::DeclaredModule& declared : headers)
                if (wick::detail::snake_case(declared.name) == name)
                    modules.push_back({declared, module.name(),
                                       fields(wick::detail::record_of(module, "", &module.bindings))});
        }
        wick::LayerDescription plain{
            .settings = {.sub_emitters = {wick::SubEmitter{}}, .trails = {wick::Trail{}}}};
        const wick::detail::LayerRecords records{plain};
        atlas = fields(records.atlas());
        sub_emitter = fields(records.sub_emitter(0));
        trail = fields(records.trail(0));
        events = fields(records.events());
        material =
            joined(json::material_keys, fields(records.material()),
                   {{{.name = "id", .about = "The game's own number for the material."},
                     "whole number",
                     "0 to 4294967295",
                     {},
                     literal(R"({"type": "integer", "minimum": 0, "maximum": 4294967295})")},
                    nested("atlas", "How the texture is cut into frames.", atlas),
                    {{.name = "data", .about = "Named strings and numbers for the game's renderer."},
                     "object",
                     "",
                     {},
                     literal(R"({"type": "object", "maxProperties": 256, "additionalProperties": {"anyOf": [
   {"type": "string"}, {"type": "number"},
   {"type": "array", "items": {"type": "number"}, "minItems": 1, "maxItems": 4}]}})")}});
        layer = joined(json::layer_keys, fields(records.settings()),
                       {nested("material", "How the particles are drawn.", material),
                        listed("modules", "What the particles do, in order.", defined("module")),
                        listed("sub_emitters", "Births in other layers, at this layer's events.",
                               schema_of(sub_emitter)),
                        listed("trails", "Layers that each particle leaves behind it.", schema_of(trail)),
                        nested("events", "What the world reports to the game.", events)});
    }

private:
    Entries fields(const wick::detail::Record& record) { return FieldList::of(record, definitions); }

    static Entry nested(std::string_view name, std::string_view about, const Entries& entries) {
        return {{.name = name, .about = about}, "object", "", {}, schema_of(entries)};
    }

    static Entry listed(std::string_view name, std::string_view about, const Value& item) {
        return {{.name = name, .about = about}, "list", "", {}, list_of(item, 0, json::max_entries)};
    }

    /// A record's fields and its other keys, in the order of a saved file.
    static Entries joined(json::Keys first_keys, Entries entries, const Entries& others) {
        entries.insert(entries.end(), others.begin(), others.end());
        const auto rank = [&](const Entry& entry) {
            return std::find(first_keys.begin(), first_keys.end(), entry.field.name);
        };
        const auto by_rank = [&](const Entry& a, const Entry& b) { return rank(a) < rank(b); };
        for (auto next = entries.begin(); next != entries.end(); ++next)
            std::rotate(std::upper_bound(entries.begin(), next, *next, by_rank), next, next + 1);
        return entries;
    }
};

constexpr std::string_view top_level = R"({
  "$schema": "http://json-schema.org/draft-07/schema#",
  "title": "A wick effect",
  "$comment": "Generated: build the target effect_reference to update it.",
  "type": "object",
  "additionalProperties": false,
  "required": ["version", "layers"]
})";

constexpr std::string_view top_level_keys = R"({
  "$schema": {"type": "string"},
  "version": {"description": "The version of the format.", "const": 1},
  "preview": {"description": "Hints for tools, such as a camera. The loader does not read them.", "type": "object"}
})";

constexpr std::string_view parameters = R"({
  "description": "Named values, which a field takes as in \"$radius\".",
  "type": "object",
  "propertyNames": {"type": "string", "minLength": 1}
})";

/// One key, which may be the name of a game's own module, and perhaps the switch.
constexpr std::string_view module_entry = R"({
  "type": "object", "minProperties": 1, "maxProperties": 2,
  "anyOf": [
    {"maxProperties": 1},
    {"required": ["enabled"], "properties": {"enabled": {"description": "With false, the module is kept but not played.", "type": "boolean"}}},
    {"required": ["enabled", "$enabled"], "properties": {"enabled": {}, "$enabled": {"type": "boolean"}}}]
})";

std::string schema(Format format) {
    Value kinds = json::object();
    for (const Module& module : format.modules) {
        std::vector<Value> forms{schema_of(module.entries)};
        if (module.entries[0].field.is_main) forms.push_back(module.entries[0].annotated());
        kinds.add(module.name, json::object()
                                   .add("description", json::string(module.declared.comment))
                                   .add("anyOf", json::list(forms)));
    }
    Definitions& definitions = format.definitions;
    wick::Field any_number = json::parameter_field;
    any_number.min = -std::numeric_limits<float>::max();
    const Value number = definitions.number(any_number);
    definitions.define("module", literal(module_entry).add("properties", kinds));
    Value keys = literal(top_level_keys);
    keys.add("prewarm", Entry{wick::detail::prewarm_field, "", "", json::whole(0),
                              definitions.number(wick::detail::prewarm_field)}
                            .annotated());
    keys.add("parameters", literal(parameters)
                               .add("maxProperties", json::whole(json::max_entries))
                               .add("additionalProperties",
                                    any_of({number, list_of(number, 1, 4), definitions.hex_color()})));
    keys.add("layers", list_of(definitions.define("layer", schema_of(format.layer)), 1, json::max_layers));
    return json::Layout::of(literal(top_level).add("properties", keys).add("definitions", definitions.all));
}

std::string table(const std::string& title, const Entries& entries) {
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
std::string with_tables(std::string page, const Format& format) {
    std::map<std::string, std::string> sections;
    for (const Module& module : format.modules)
        sections[module.declared.family] += table(
            module.declared.name + " (`" + module.name + "`)\n\n" + module.declared.comment, module.entries);
    sections["layers"] = table("A layer", format.layer) + table("Material (`material`)", format.material) +
                         table("Atlas (`material.atlas`)", format.atlas) +
                         table("SubEmitter (each of `sub_emitters`)", format.sub_emitter) +
                         table("Trail (each of `trails`)", format.trail) +
                         table("EventSettings (`events`)", format.events);
    for (const auto& [name, tables] : sections) {
        const std::string mark = "<!-- tables: " + name + " -->\n";
        const std::size_t begin = page.find(mark);
        const std::size_t end = page.find("<!-- end -->", begin);
        if (end == std::string::npos) FAIL("docs/modules.md needs the lines\n" << mark << "<!-- end -->");
        page.replace(begin + mark.size(), end - begin - mark.size(), '\n' + tables);
    }
    return page;
}

/// What the panel says of each module: its comment, without the part that is for C++.
std::string help_header(const Format& format) {
    std::string rows;
    for (const Module& module : format.modules) {
        std::string about = module.declared.comment.substr(0, module.declared.comment.find(" In C++:"));
        std::erase(about, '`');
        rows += "    ModuleHelp{\"" + module.name + "\", \"" + module.declared.family + "\", " +
                wick::detail::quote(about) + "},\n";
    }
    return R"(#pragma once

// Generated from the comments of the stock modules: build the target effect_reference to update it.

#include <array>
#include <string_view>

namespace wick::detail {

struct ModuleHelp {
    std::string_view name, family, about;
};

// clang-format off
inline constexpr std::array stock_help{
)" + rows + R"(};
// clang-format on

} // namespace wick::detail
)";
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
    INFO(name << " is out of date. Run: cmake --build build/test --target effect_reference");
    const bool is_current = read_source(name) == text;
    CHECK(is_current);
}

} // namespace

TEST_CASE("The schema is current") { check_current("assets/effect.schema.json", schema(Format{})); }

TEST_CASE("The schema has nothing that a strict validator refuses") {
    const std::set<std::string> keywords{
        "$comment",    "$ref",          "$schema",       "additionalProperties",
        "allOf",       "anyOf",         "const",         "default",
        "definitions", "description",   "enum",          "items",
        "maxItems",    "maxProperties", "maximum",       "minItems",
        "minLength",   "minProperties", "minimum",       "not",
        "pattern",     "properties",    "propertyNames", "required",
        "title",       "type",          "contains"};
    const Value document = literal(read_source("assets/effect.schema.json"));
    std::set<std::string> faults;
    for (std::vector<const Value*> open{&document}; !open.empty();) {
        const Value& one = *open.back();
        open.pop_back();
        for (const Value& member : one.items) {
            if (!keywords.contains(member.key)) faults.insert(member.key);
            if (member.key == "type" && member.kind != json::Kind::string) faults.insert(json::flat(member));
            if (member.key == "default" || member.key == "enum" || member.key == "required") continue;
            if (member.kind == json::Kind::list || member.key == "properties" || member.key == "definitions")
                for (const Value& item : member.items) open.push_back(&item);
            else
                open.push_back(&member);
        }
    }
    CAPTURE(faults);
    CHECK(faults.empty());
}

TEST_CASE("The panel's help is current") {
    check_current("include/wick/editing/module_help.hpp", help_header(Format{}));
}

TEST_CASE("The module reference is current") {
    check_current("docs/modules.md", with_tables(read_source("docs/modules.md"), Format{}));
}

} // namespace reference
