#pragma once

// What refers to a layer or a parameter by its name, and so must follow when that changes.

#include "../description/parameters.hpp"

namespace wick::detail {

/// Moves one element to another place, and keeps the order of the rest.
template <class T>
void move_within(std::vector<T>& list, std::size_t from, std::size_t to) {
    for (; from < to; ++from) std::swap(list[from], list[from + 1]);
    for (; from > to; --from) std::swap(list[from], list[from - 1]);
}

template <class T>
void insert_at(std::vector<T>& list, std::size_t place, T added) {
    list.insert(list.begin() + static_cast<std::ptrdiff_t>(least(place, list.size())), std::move(added));
}

template <class T>
void erase_at(std::vector<T>& list, std::size_t place) {
    list.erase(list.begin() + static_cast<std::ptrdiff_t>(place));
}

/// `wanted`, or that with the first number after it that makes it free.
template <std::predicate<const std::string&> IsTaken>
std::string free_name(const std::string& wanted, const IsTaken& is_taken) {
    const std::size_t last = wanted.find_last_not_of("0123456789");
    const bool is_numbered = last != std::string::npos && last + 1 < wanted.size() && wanted[last] == ' ';
    std::string name = wanted;
    for (int number = 2; is_taken(name); ++number)
        name = wanted.substr(0, is_numbered ? last : wanted.size()) + ' ' + std::to_string(number);
    return name;
}

/// The place of the layer that has this name, or the number of layers.
inline std::size_t layer_named(const EffectDescription& effect, std::string_view name) {
    std::size_t i = 0;
    while (i < effect.layers.size() && (name.empty() || effect.layers[i].settings.name != name)) ++i;
    return i;
}

inline std::string free_layer_name(const EffectDescription& effect, const std::string& wanted) {
    return free_name(
        wanted, [&](const std::string& name) { return layer_named(effect, name) < effect.layers.size(); });
}

inline std::string free_parameter_name(const EffectDescription& effect, const std::string& wanted) {
    return free_name(
        wanted, [&](const std::string& name) { return find_parameter(effect.parameters, name) != nullptr; });
}

/// Calls `visit` with the name of the layer that each sub-emitter and trail feeds.
template <std::invocable<std::string&> Visit>
void for_each_child(LayerDescription& layer, const Visit& visit) {
    for (SubEmitter& link : layer.settings.sub_emitters) visit(link.layer);
    for (Trail& link : layer.settings.trails) visit(link.layer);
}

template <std::invocable<Binding&> Visit>
void for_each_binding(LayerDescription& layer, const Visit& visit) {
    for (Binding& binding : layer.bindings) visit(binding);
    for (ModuleDescription& module : layer.modules)
        for (Binding& binding : module.bindings) visit(binding);
}

/// Removes a sub-emitter or a trail. The bindings of those after it move up with them.
template <OneOf<SubEmitter, Trail> Link>
void remove_link(LayerDescription& layer, std::vector<Link>& links, std::size_t place) {
    const auto path = [](std::size_t i) {
        return indexed(std::same_as<Link, Trail> ? "trails" : "sub_emitters", i) + '.';
    };
    std::erase_if(layer.bindings,
                  [&](const Binding& binding) { return binding.field.starts_with(path(place)); });
    for (std::size_t i = place + 1; i < links.size(); ++i)
        for (Binding& binding : layer.bindings)
            if (binding.field.starts_with(path(i))) binding.field.replace(0, path(i).size(), path(i - 1));
    erase_at(links, place);
}

inline void remove_links_to(LayerDescription& layer, const std::string& child) {
    const auto remove_from = [&](auto& links) {
        for (std::size_t i = links.size(); i-- > 0;)
            if (links[i].layer == child) remove_link(layer, links, i);
    };
    remove_from(layer.settings.sub_emitters);
    remove_from(layer.settings.trails);
}

/// The places of a layer and of all that it feeds, directly or not, with its own first.
inline std::vector<std::size_t> with_descendants(const EffectDescription& effect, std::size_t layer) {
    std::vector<std::size_t> family{layer};
    const auto add = [&](const std::string& name) {
        const std::size_t child = layer_named(effect, name);
        if (child < effect.layers.size() && std::find(family.begin(), family.end(), child) == family.end())
            family.push_back(child);
    };
    for (std::size_t i = 0; i < family.size(); ++i) { // NOLINT(modernize-loop-convert): it grows
        const LayerSettings& settings = effect.layers[family[i]].settings;
        for (const SubEmitter& link : settings.sub_emitters) add(link.layer);
        for (const Trail& link : settings.trails) add(link.layer);
    }
    return family;
}

/// Whether one layer may feed another, which it may not if that would make a cycle.
inline bool may_feed(const EffectDescription& effect, std::size_t parent, std::size_t child) {
    const std::vector<std::size_t> below = with_descendants(effect, child);
    return std::find(below.begin(), below.end(), parent) == below.end();
}

} // namespace wick::detail
