#include "parameters.hpp"

#include "modules.hpp"

namespace property {
namespace {

std::optional<wick::ParameterValue> numbers_of(const wick::FieldValue& value) {
    if (const auto number = value.as<float>()) return *number;
    if (const auto range = value.as<wick::Range>()) return *range;
    if (const auto vector = value.as<wick::Vec3>()) return *vector;
    if (const auto color = value.as<glm::vec4>()) return *color;
    return std::nullopt;
}

std::string path_in_effect(std::size_t layer, const std::string& path) {
    return "layers[" + std::to_string(layer) + "]." + path;
}

} // namespace

void bind_some_fields(wick::EffectDescription& effect, Dice& dice) {
    int count = 0;
    const auto bind = [&](std::vector<wick::Binding>& bindings, const std::string& field, float share) {
        if (dice.chance(share)) bindings.push_back({field, "p" + std::to_string(count++)});
    };
    for (wick::LayerDescription& layer : effect.layers) {
        for (wick::ModuleDescription& module : layer.modules)
            for (const wick::NamedField& field : module.fields())
                if (numbers_of(field.value))
                    bind(module.bindings, field.path, field.field.is_main ? 0.25f : 0.05f);
        for (const char* field : {"material.stretch", "material.pivot", "material.order"})
            bind(layer.bindings, field, 0.05f);
        if (!layer.settings.trails.empty()) bind(layer.bindings, "trails[0].per_second", 0.25f);
        if (!layer.settings.sub_emitters.empty()) bind(layer.bindings, "sub_emitters[0].count", 0.25f);
    }
}

std::vector<BoundField> bound_fields(const wick::EffectDescription& effect) {
    std::vector<BoundField> fields;
    for (std::size_t i = 0; i < effect.layers.size(); ++i) {
        const wick::LayerDescription& layer = effect.layers[i];
        const auto add = [&](const std::string& path, const std::string& name,
                             const wick::FieldValue& value) {
            if (const auto numbers = numbers_of(value)) fields.push_back({i, path, {name, *numbers}});
        };
        for (std::size_t k = 0; k < layer.modules.size(); ++k)
            for (const wick::Binding& binding : layer.modules[k].bindings)
                add("modules[" + std::to_string(k) + "]." + layer.modules[k].name() + '.' + binding.field,
                    binding.parameter, layer.modules[k].get(binding.field));
        for (const wick::Binding& binding : layer.bindings)
            add(binding.field, binding.parameter, effect.get(path_in_effect(i, binding.field)));
    }
    return fields;
}

wick::EffectDescription declared(const wick::EffectDescription& effect) {
    wick::EffectDescription whole = effect;
    for (const BoundField& field : bound_fields(effect)) whole.parameters.push_back(field.parameter);
    // The shrinker may have taken away a link that was bound.
    for (wick::LayerDescription& layer : whole.layers)
        std::erase_if(layer.bindings, [&](const wick::Binding& binding) {
            return std::none_of(whole.parameters.begin(), whole.parameters.end(),
                                [&](const auto& parameter) { return parameter.name == binding.parameter; });
        });
    return whole;
}

wick::EffectDescription unbound(wick::EffectDescription effect) {
    for (wick::LayerDescription& layer : effect.layers) {
        layer.bindings.clear();
        for (wick::ModuleDescription& module : layer.modules) module.bindings.clear();
    }
    return effect;
}

wick::Effect bound_in_code(const wick::EffectDescription& effect) {
    const wick::Effect plain = wick::build_effect(unbound(effect), file_options());
    std::vector<wick::Layer> layers{plain.layers().begin(), plain.layers().end()};
    for (const BoundField& field : bound_fields(effect))
        layers.at(field.layer) = layers.at(field.layer).bind(field.path, field.parameter.name);
    return wick::Effect{std::move(layers), {}, effect.prewarm};
}

wick::ParameterValue scaled(const wick::ParameterValue& value, float factor) {
    std::array<float, 4> numbers{};
    std::size_t count = 0;
    for (const float number : value.numbers())
        numbers[count++] = number == wick::forever ? number : number * factor;
    return wick::ParameterValue{std::span{numbers}.first(count)};
}

void set_directly(wick::EffectDescription& effect, const BoundField& field,
                  const wick::ParameterValue& value) {
    const std::string path = path_in_effect(field.layer, field.path);
    const std::span<const float> n = value.numbers();
    wick::FieldValue typed = effect.get(path).is<int>() ? wick::FieldValue{std::lround(n[0])} : n[0];
    if (n.size() == 2) typed = wick::Range{n[0], n[1]};
    if (n.size() == 3) typed = wick::Vec3{n[0], n[1], n[2]};
    if (n.size() == 4) typed = glm::vec4{n[0], n[1], n[2], n[3]};
    if (const auto error = effect.set(path, typed)) throw std::logic_error{error->message};
}

} // namespace property
