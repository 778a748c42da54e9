#include "expect.hpp"

#include <wick/description.hpp>
#include <wick/json.hpp>

namespace v0_2 {
namespace {

void use_field_values() {
    const wick::FieldValue three = 3;
    expect(three.is<int>() && three.as<wick::Range>().value_or(wick::Range{}).max == 3, "a field's value");
    expect(wick::FieldValue{0.5}.is<float>() && wick::FieldValue{"text"}.is<std::string>() &&
               wick::FieldValue{wick::Rgba{}}.is<glm::vec4>() &&
               wick::FieldValue{glm::vec2{}}.is<wick::Vec3>() && three != wick::FieldValue{},
           "its types");
}

void use_module_descriptions(const wick::Registry& registry) {
    wick::ModuleDescription rate = registry.make(registry.names().at(0));
    expect(rate.name() == "rate" && rate.is_known() && rate.enabled && rate.bindings.empty() &&
               rate.lines.empty(),
           "a module");
    expect(!rate.set("per_second", 5) && rate.get("per_second") == wick::FieldValue{5.0f} &&
               rate.as<wick::Rate>()->per_second == 5 && std::as_const(rate).as<wick::Burst>() == nullptr,
           "its fields");
    const wick::NamedField first = rate.fields().at(0);
    expect(first.path == first.field.name && first.value.is<float>() && first.parameter.empty(),
           "their list");
    expect(rate == wick::ModuleDescription{wick::Rate{5}}, "a module from C++");
    expect(wick::ModuleDescription::unknown("teapot", "{}").text() == "{}", "an unknown module");
    [[maybe_unused]] void (wick::ModuleDescription::*describe)(wick::Fields&) =
        &wick::ModuleDescription::describe;
}

} // namespace

void use_descriptions() {
    const wick::FileOptions options;
    use_field_values();
    use_module_descriptions(options.registry);

    const wick::LayerDescription layer{.settings = {.name = "one"},
                                       .material = {},
                                       .modules = {options.registry.make("burst")},
                                       .keep_zero_id = false,
                                       .bindings = {{"material.stretch", "long"}},
                                       .lines = {wick::SourceLine{.path = "material", .line = 2}}};
    wick::EffectDescription made{.layers = {layer},
                                 .parameters = {{"long", 0}},
                                 .metadata = {},
                                 .file = {},
                                 .lines = {},
                                 .prewarm = 0};
    expect(!made.set("layers[0].capacity", 50) && made.get("layers[0].capacity") == wick::FieldValue{50} &&
               !made.fields().empty(),
           "a description");
    expect(wick::description_of(wick::build_effect(made, options)) == made &&
               !wick::build_effect(made).error(),
           "building it");

    std::string text;
    wick::EffectDescription parsed;
    wick::EffectDescription loaded;
    expect(!wick::format_description(made, text, options) &&
               !wick::parse_description(text, parsed, options) && parsed == made,
           "as text");
    expect(!wick::save_description(made, "v0_2.json", options) &&
               !wick::load_description("v0_2.json", loaded, options) && loaded == made,
           "as a file");
}

} // namespace v0_2
