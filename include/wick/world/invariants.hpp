#pragma once

// All that must hold for a world between two calls. WICK_CHECK_INVARIANTS has it checked after each.

#include "../simulation/invariants.hpp"
#include "play_cache.hpp"
#include "play_table.hpp"

namespace wick::detail {

/// The first thing that is wrong with a play, or null.
inline const char* broken_invariant(const Play& play) {
    const RunningEffect& effect = play.effect;
    if (play.home->plan.get() != effect.shared_plan || effect.layers.size() != effect.plan->layers.size())
        return "a play has the layers of another effect";
    if (play.owed < 0 || (play.owed > 0 && !play.asleep && effect.instance.time() > 0))
        return "a play that is awake owes time";
    for (std::size_t i = 0; i < effect.layers.size(); ++i)
        if (const char* broken = broken_invariant(effect.layer(i))) return broken;
    return nullptr;
}

/// The same for all the plays of a world, and the lists that hold them.
inline const char* broken_invariant(const PlayTable& table, const PlayCache& cache) {
    const HandleHistory& history = table.history();
    if (table.playing().size() + history.free.size() != history.generations.size())
        return "an index of the handles is neither free nor in use, or is both";
    for (const std::uint32_t index : history.free)
        if (table.find({index, history.generations[index]}) != nullptr) return "a free index names a play";
    if (table.playing().size() + cache.count_idle() != cache.made())
        return "a play is neither idle nor playing";
    for (const Play* play : table.playing()) {
        if (table.find(play->handle) != play) return "a play's handle does not find it";
        if (const char* broken = broken_invariant(*play)) return broken;
    }
    return nullptr;
}

} // namespace wick::detail
