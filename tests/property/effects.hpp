#pragma once

// Random effects.

#include "modules.hpp"
#include "parameters.hpp"

#include <set>

namespace property {

/// What a relation leaves out of its cases.
struct Exemptions {
    Traits everywhere = 0;
    Traits in_world_space = 0; ///< That is also where the world's own forces and colliders are.
    Traits in_local_space = 0;
    /// Full pools, particles that live for ever, a budget and a cap on instances.
    bool limits = true;
};

inline constexpr std::array<std::string_view, 4> layer_names{"a", "b", "c", "d"};
inline constexpr std::size_t most_layers = layer_names.size();

wick::EffectDescription random_effect(Dice& dice, const Exemptions& exempt);

/// Calls `visit(parent, link)` for each sub-emitter and each trail that feeds a layer.
template <class Effect, class Visit>
void for_each_feed(Effect& effect, const wick::LayerDescription& child, const Visit& visit) {
    for (auto& parent : effect.layers) {
        for (auto& link : parent.settings.sub_emitters)
            if (link.layer == child.settings.name) visit(parent, link);
        for (auto& link : parent.settings.trails)
            if (link.layer == child.settings.name) visit(parent, link);
    }
}

/// The traits of a layer and of all its ancestors.
Traits inherited_traits(const wick::EffectDescription& effect, const wick::LayerDescription& layer);

using Features = std::set<std::string>;

/// Adds the names of a layer's modules, its facing, its alignment and the ways in which it is fed.
void add_features(const wick::EffectDescription& effect, const wick::LayerDescription& layer,
                  Features& features);

/// All that `random_effect` can make without these traits.
Features possible_features(Traits exempt);

} // namespace property
