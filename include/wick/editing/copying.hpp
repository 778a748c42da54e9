#pragma once

// Taking layers and modules from one effect to another, with all that they refer to.

#include "references.hpp"

#include <map>

namespace wick::detail {

/// Adds the parameters that some layers of `to` are bound to, as `from` has them.
inline void bring_parameters(const EffectDescription& from, EffectDescription& to) {
    for (LayerDescription& layer : to.layers)
        for_each_binding(layer, [&](const Binding& binding) {
            const Parameter* parameter = find_parameter(from.parameters, binding.parameter);
            if (parameter != nullptr && find_parameter(to.parameters, binding.parameter) == nullptr)
                to.parameters.push_back(*parameter);
        });
}

/// An effect of one layer and those that it feeds.
inline EffectDescription copy_layer(const EffectDescription& effect, std::size_t layer) {
    EffectDescription copied;
    for (const std::size_t i : with_descendants(effect, layer)) copied.layers.push_back(effect.layers[i]);
    bring_parameters(effect, copied);
    return copied;
}

/// An effect whose only layer has only that module.
inline EffectDescription copy_module(const EffectDescription& effect, std::size_t layer, std::size_t module) {
    EffectDescription copied{.layers = {{.modules = {effect.layers[layer].modules[module]}}}};
    bring_parameters(effect, copied);
    return copied;
}

/// Gives `effect` the parameters of what was copied, and returns its layers, with names that are free in
/// `effect`. A parameter that both have is shared if its value is the same, so a paste looks like its copy.
inline std::vector<LayerDescription> ready_to_paste(EffectDescription copied, EffectDescription& effect) {
    std::map<std::string, std::string> parameters;
    for (Parameter parameter : copied.parameters) {
        const Parameter* namesake = find_parameter(effect.parameters, parameter.name);
        if (namesake != nullptr && *namesake == parameter) continue;
        parameter.name = parameters[parameter.name] = free_parameter_name(effect, parameter.name);
        effect.parameters.push_back(std::move(parameter));
    }
    std::map<std::string, std::string> layers;
    const auto is_taken = [&](const std::string& name) {
        return layer_named(effect, name) < effect.layers.size() ||
               std::any_of(
                   layers.begin(), layers.end(), [&](const auto& given) { return given.second == name; });
    };
    for (LayerDescription& layer : copied.layers)
        if (std::string& name = layer.settings.name; !name.empty()) {
            const std::string fresh = free_name(name, is_taken);
            name = layers[name] = fresh;
        }
    const auto follow = [](const std::map<std::string, std::string>& names, std::string& name) {
        if (const auto found = names.find(name); found != names.end()) name = found->second;
    };
    for (LayerDescription& layer : copied.layers) {
        for_each_child(layer, [&](std::string& name) { follow(layers, name); });
        for_each_binding(layer, [&](Binding& binding) { follow(parameters, binding.parameter); });
    }
    return std::move(copied.layers);
}

} // namespace wick::detail
