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

/// Whether the next births are all in one batch of drafts, and are complete once that is put where the
/// emitter stands.
WICK_INLINE bool need_only_placing(const LayerView& layer, std::size_t count) {
    const LayerState& state = layer.state;
    return WICK_LIKELY(count <= lane_count && state.drafts.holds(state.progress.next_id, count) &&
                       state.places_only() && state.pool.has_slots_for(count) && is_still(layer));
}

/// Returns how many outlast the step.
WICK_INLINE std::size_t place_series(const LayerRef& layer, const Series& series) {
    const auto count = static_cast<std::size_t>(series.count);
    Floats times = birth_time(layer, series.first);
    for (std::size_t i = 1; i < count; ++i)
        times = select(first_lanes(i), times, birth_time(layer, series.time_of(i)));
    const Origin origin = origin_of_step(layer);
    layer.state.work += count;
    return BirthBatch{layer.state, origin, times, count}.place<Start::still>(layer.now(), layer.step.dt);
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
    const std::size_t lasting = need_only_placing(layer, count)
                                    ? place_series(layer, series)
                                    : spawn_series(LayerRef{layer}, stepper, series);
    admit_newborns(layer, stepper, count, lasting == count);
}

} // namespace wick::detail::inline WICK_ISA
