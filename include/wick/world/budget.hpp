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

/// Holds the particles of a world's instances to `WorldSettings::budget`.
class Budget {
public:
    void reserve(std::size_t plays, std::size_t budget) {
        if (budget != SIZE_MAX) entries_.reserve(2 * plays);
    }

    /// Returns how many particles it removed.
    std::size_t enforce(std::span<Play* const> playing, std::size_t budget) {
        if (budget == SIZE_MAX) return 0;
        const std::size_t removed = most(count_awake(playing), budget) - budget;
        if (removed == 0) return 0;
        std::size_t excess = removed;
        const std::size_t count = playing.size();
        SortEntry* entries = entries_.data();
        for (std::size_t i = 0; i < count; ++i) {
            const auto index = static_cast<std::uint32_t>(count - 1 - i);
            entries[i] = {static_cast<std::uint32_t>(playing[index]->priority) ^ 0x80000000U, index};
        }
        for (const SortEntry& entry : radix_sort({entries, count}, entries + count)) {
            Play& play = *playing[entry.index];
            for (std::size_t layer = play.effect.layers.size(); layer > 0 && excess > 0 && !play.asleep;
                 --layer)
                excess -= remove_newest(play.effect.layer(layer - 1), excess);
        }
        return removed;
    }

private:
    Scratch<SortEntry> entries_;
};

} // namespace wick::detail
