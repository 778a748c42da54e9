#pragma once

#include "layer.hpp"

namespace wick::detail {

/// A sub-emitter or a trail, as its child sees it.
template <class Link>
struct Feed {
    std::size_t parent;
    const Link* link;
};

/// A trail, as its parent sees it.
struct TrailTarget {
    std::size_t child;
    std::uint32_t trail; ///< Its place among the child's `trails`.
};

/// What follows for one layer from the whole effect.
struct LayerPlan {
    EmitterSettings settings;
    LayerRole role;
    EventSettings reported; ///< Of the events that are recorded, those that the game is given.
    std::vector<Feed<SubEmitter>> sub_emitters;
    std::vector<Feed<Trail>> trails;
    std::vector<TrailTarget> leaves;
    std::string label; ///< Its name, or else its path.
    bool has_children = false;
    std::size_t weight = 1; ///< Roughly what one particle costs in a step, in calls of a hook.

    template <std::invocable<std::size_t> Visit>
    void for_each_parent(const Visit& visit) const {
        for (const Feed<SubEmitter>& feed : sub_emitters) visit(feed.parent);
        for (const Feed<Trail>& feed : trails) visit(feed.parent);
    }
};

inline std::size_t weight_of(const Layer& layer) {
    struct Counter final : ModuleVisitor {
        std::size_t count = 0;
        void operator()(const ModuleRef& /*module*/) override { ++count; }
    } modules;
    layer.program->list(modules);
    constexpr std::size_t engine = 2;
    constexpr std::size_t trail = 8; // Each looks at every particle in every step.
    return engine + modules.count + layer.settings.sub_emitters.size() + trail * layer.settings.trails.size();
}

/// Layers that feed each other, directly or not, with parents first. Families do not depend on each other, so
/// each can skip ahead in its own way.
using Family = std::vector<std::size_t>;

/// `order` has parents before their children.
inline std::vector<Family> find_families(std::span<const LayerPlan> plans,
                                         std::span<const std::size_t> order) {
    std::vector<std::size_t> joined_to(plans.size());
    for (std::size_t i = 0; i < plans.size(); ++i) joined_to[i] = i;
    const auto head_of = [&](std::size_t i) {
        while (joined_to[i] != i) i = joined_to[i] = joined_to[joined_to[i]];
        return i;
    };
    for (const std::size_t i : order)
        plans[i].for_each_parent([&](std::size_t parent) { joined_to[head_of(i)] = head_of(parent); });
    std::vector<Family> families(plans.size());
    for (const std::size_t i : order) families[head_of(i)].push_back(i);
    std::erase_if(families, [](const Family& family) { return family.empty(); });
    return families;
}

} // namespace wick::detail
