#pragma once

// Keeps one step of a described effect from taking absurdly long.

#include "../world/effect_check.hpp"
#include "place.hpp"

namespace wick::detail {

/// The most work in one step of one instance, counted in the modules that a particle passes. It lets the
/// largest pool that a file may have run 32 modules.
inline constexpr std::uint64_t max_work = std::uint64_t{1} << 27;

/// A collider tests a particle's path once, and again after each bounce within the step.
inline constexpr std::uint64_t work_of_collider = 17;

/// A sub-emitter reads every event, and a trail every particle, one at a time. A ribbon does so again when it
/// is drawn.
inline constexpr std::uint64_t work_of_link = 16;

/// For one particle. There is none for a policy from `wick::layer`, whose cost is the choice of whoever
/// compiled it.
inline std::optional<std::uint64_t> work_of_modules(const Layer& layer) {
    struct Counter final : ModuleVisitor {
        std::uint64_t work = 0;
        bool is_compiled = false;

        void operator()(const ModuleRef& module) override {
            is_compiled = module.kernels == nullptr;
            const bool collides =
                !is_compiled && module.kernels->kernels[static_cast<std::size_t>(Hook::collide)] != nullptr;
            work += collides ? work_of_collider : 1;
        }
    } counter;
    layer.program->list(counter);
    return counter.is_compiled ? std::nullopt : std::optional{counter.work};
}

/// A trail's point also costs a step of its parent.
inline std::vector<std::uint64_t> weigh_layers(const std::vector<Layer>& layers) {
    std::vector<std::uint64_t> weights(layers.size());
    std::vector<std::uint64_t> heaviest_parents(layers.size());
    for (std::size_t i = 0; i < layers.size(); ++i) {
        const std::optional<std::uint64_t> modules = work_of_modules(layers[i]);
        if (!modules) continue;
        const LayerSettings& settings = layers[i].settings;
        weights[i] = *modules + work_of_link * (settings.sub_emitters.size() + settings.trails.size());
        for (const Trail& trail : settings.trails)
            if (const std::size_t child = find_layer(layers, trail.layer); child < layers.size())
                heaviest_parents[child] = most(heaviest_parents[child], *modules);
    }
    for (std::size_t i = 0; i < layers.size(); ++i) weights[i] += heaviest_parents[i];
    return weights;
}

/// Lowers the capacities of the heaviest layers, to an equal share of the work, until all fit in `max_work`.
/// Lighter layers stay as they are. Returns a warning for each layer that it changed.
inline std::vector<Warning> limit_work(const Place& effect, std::vector<Layer>& layers) {
    const std::vector<std::uint64_t> weights = weigh_layers(layers);
    const auto total_with = [&](std::uint64_t share) {
        std::uint64_t total = 0;
        for (std::size_t i = 0; i < layers.size(); ++i)
            total += least<std::uint64_t>(weights[i] * layers[i].settings.capacity, share);
        return total;
    };
    std::uint64_t share = 0;
    for (std::uint64_t bit = max_work; bit != 0; bit /= 2)
        if (total_with(share + bit) <= max_work) share += bit;

    std::vector<Warning> warnings;
    for (std::size_t i = 0; i < layers.size(); ++i) {
        std::size_t& capacity = layers[i].settings.capacity;
        if (weights[i] * capacity <= share) continue;
        const auto lowered = static_cast<std::size_t>(most<std::uint64_t>(share / weights[i], 1));
        warnings.push_back(effect.layer(i).report(
            "capacity",
            " is " + std::to_string(capacity) + ", but plays as " + std::to_string(lowered) +
                ": with so many particles and modules, one step of the effect would take too long"));
        capacity = lowered;
    }
    return warnings;
}

} // namespace wick::detail
