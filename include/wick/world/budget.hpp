#pragma once

#include "../output/radix_sort.hpp"
#include "../output/scratch.hpp"
#include "play.hpp"

namespace wick::detail {

inline std::size_t count_awake(std::span<Play* const> playing) {
    std::size_t alive = 0;
    for (const Play* play : playing) alive += play->asleep ? 0 : play->effect.size();
    return alive;
}

/// Holds the particles of a world's instances to `WorldSettings::budget`. After each update it shares the
/// budget out in order of priority, and takes away what does not fit. A population would grow straight back,
/// at the cost of a whole life's steps, so it is also given a ceiling.
class Budget {
public:
    void reserve(std::size_t plays, std::size_t budget) {
        if (budget != SIZE_MAX) entries_.reserve(2 * plays);
    }

    /// Returns how many particles it removed.
    std::size_t enforce(std::span<Play* const> playing, std::size_t budget) {
        if (budget == SIZE_MAX || (count_awake(playing) <= budget && !has_cut_population(playing))) return 0;
        std::size_t removed = 0;
        std::size_t left = budget;
        std::size_t unclaimed = budget; // Less what the populations so far will grow back into.
        for (const SortEntry& entry : by_priority(playing)) {
            Play& play = *playing[entry.index];
            for (std::size_t i = 0; i < play.effect.layers.size() && !play.asleep; ++i) {
                const LayerRef layer = play.effect.layer(i);
                PopulationState& population = layer.state.progress.population;
                if (layer.state.remote != nullptr) {
                    population.ceiling = SIZE_MAX;
                    continue;
                }
                const std::size_t cut = remove_newest(layer, most(layer.pool().alive(), left) - left);
                const std::size_t alive = layer.pool().alive();
                population.is_cut = population.wanted > 0 && (population.is_cut || cut > 0);
                population.ceiling = population.is_cut ? most(unclaimed, alive) : SIZE_MAX;
                removed += cut;
                left -= alive;
                unclaimed -= least(population.is_cut ? most(population.wanted, alive) : alive, unclaimed);
            }
        }
        return removed;
    }

private:
    static bool has_cut_population(std::span<Play* const> playing) {
        for (const Play* play : playing)
            for (const LayerState& state : play->effect.layers)
                if (state.progress.population.ceiling != SIZE_MAX) return true;
        return false;
    }

    /// The highest first. Ties stay in order of play.
    [[nodiscard]] std::span<const SortEntry> by_priority(std::span<Play* const> playing) const {
        SortEntry* entries = entries_.data();
        for (std::uint32_t i = 0; i < playing.size(); ++i)
            entries[i] = {static_cast<std::uint32_t>(playing[i]->priority) ^ 0x7fffffffU, i};
        return radix_sort({entries, playing.size()}, entries + playing.size());
    }

    Scratch<SortEntry> entries_;
};

} // namespace wick::detail
