#pragma once

// Most steps only let particles move on, and add a few from one hook. Their stages are inlined here into one
// function, since for a small pool the calls between them would cost more than the work.

#include "../simulation/step.hpp"
#include "closed_form.hpp"
#include "placing.hpp"

namespace wick::detail::inline WICK_ISA {

/// Whether a step has no population, thinning, ribbon or other such thing to see to.
WICK_INLINE bool is_plain_step(const LayerView& layer, const Schedule& schedule) {
    const PopulationState& population = layer.state.progress.population;
    return WICK_LIKELY(
        (schedule.population | schedule.whole | population.wanted | population.shortfall) == 0 &&
        layer.state.remote == nullptr && layer.instance.quality >= 1 && !layer.state.holds_newborn &&
        !layer.pool().shape().has_offsets && !is_epoch_over(layer));
}

/// Whether a schedule has births that need not be merged with others, or dropped.
WICK_INLINE bool is_one_block(const Schedule& schedule, const Pool& pool) {
    return WICK_LIKELY(schedule.size == 1 && schedule.series[0].count <= block_births &&
                       schedule.series[0].count + pool.alive() <= pool.capacity());
}

/// Whether the next births have been laid, for where the emitter stands.
WICK_INLINE bool are_laid(const LayerView& layer, std::size_t count) {
    const LayerState& state = layer.state;
    const auto laid = static_cast<std::uint32_t>(state.pool.laid());
    return WICK_LIKELY(
        count <= laid && state.progress.next_id + laid == state.laid.end_id &&
        (WICK_LIKELY(layer.instance.moves == state.laid.moves) || state.space == Space::local));
}

/// Lays the next births and those after them, if they are complete once they have been put where the emitter
/// stands. Returns whether it has. A layer that is stepped would write over them.
WICK_COLD WICK_KERNEL inline bool lay_births(const LayerRef& layer, const Stepper& stepper,
                                             std::size_t count) {
    LayerState& state = layer.state;
    if (count > lane_count || !state.traits.closed_form || !state.traits.spawns_by_id ||
        !state.places_only() || !state.pool.has_slots_for(count) || !is_still(layer))
        return false;
    if (!state.drafts.holds(state.progress.next_id, count)) stepper.draft(layer);
    // The policy may have been compiled for fewer lanes than this function.
    if (!state.drafts.holds(state.progress.next_id, count)) return false;
    const Origin origin = origin_of_step(layer);
    BirthBatch{layer, origin}.lay();
    state.laid.moves = layer.instance.moves;
    WICK_ASSERT(are_laid(layer, count));
    return true;
}

/// Gives one that is laid its time and lifespan. Returns whether it outlasts the step.
WICK_INLINE bool time_birth(const LayerRef& layer, std::size_t index, double time) {
    const LayerState& state = layer.state;
    const std::size_t slot = state.pool.end() + index;
    const float birth = birth_time(layer, time);
    const float lifespan = state.laid.lifespans[state.progress.next_id - state.laid.first_id + index];
    const bool lasts = (layer.now() - birth) + death_allowance(layer.step.dt) < lifespan;
    state.pool.column(birth_column)[slot] = birth;
    state.pool.column(lifespan_column)[slot] = lifespan;
    return lasts;
}

/// The same for all of a series but its first. Most steps have no such births.
WICK_COLD inline bool time_later_births(const LayerRef& layer, const Series& series) {
    bool all_last = true;
    for (std::size_t i = 1; i < series.count; ++i)
        all_last = time_birth(layer, i, series.time_of(i)) && all_last;
    return all_last;
}

/// Gives the same bits as `run_step` with no option but `next`, and hands over to its stages for all that is
/// not plain. Calls are given copies of the `LayerRef`, so that the original can stay in registers.
WICK_COLD inline void run_plain_step(const InstanceState& instance, LayerState& state, const Stepper& stepper,
                                     const Pool* next) {
    const LayerRef layer{instance, instance.step, state};
    Schedule schedule;
    ask_for_births(layer, stepper, schedule);
    if (!is_plain_step(layer, schedule)) {
        finish_step(LayerRef{layer}, stepper, schedule, {.next = next});
        return;
    }

    state.death_count = 0;
    if (WICK_LIKELY(state.pool.end() > 0))
        note_survivors(layer, stepper,
                       WICK_LIKELY(state.only_ages) ? count_alive(layer, 0)
                                                    : stepper.advance(LayerRef{layer}, {.next = next}));

    if (schedule.size == 0) return;
    if (!is_one_block(schedule, state.pool)) {
        give_own_births(LayerRef{layer}, stepper, schedule);
        return;
    }
    const Series& series = schedule.series[0];
    const auto count = static_cast<std::size_t>(series.count);
    state.work += work_of_block;
    if (!are_laid(layer, count) && !lay_births(LayerRef{layer}, stepper, count)) {
        admit_newborns(layer, stepper, count, spawn_series(LayerRef{layer}, stepper, series) == count);
        return;
    }
    state.work += count;
    const bool later_last = count == 1 || time_later_births(LayerRef{layer}, series);
    const bool all_last = time_birth(layer, 0, series.first) && later_last;
    if (WICK_UNLIKELY(!all_last)) {
        admit_newborns(layer, stepper, count, false);
        return;
    }
    state.progress.next_id += static_cast<std::uint32_t>(count);
    state.pool.admit_laid(count);
}

} // namespace wick::detail::inline WICK_ISA
