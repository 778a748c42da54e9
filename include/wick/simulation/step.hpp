#pragma once

// One step of one layer, for emitters and for the layers of a world alike. `finish_step` lists its stages.

#include "population.hpp"

namespace wick::detail {

/// What a world can add to a layer's step.
struct StepOptions {
    FedBirths* fed = nullptr;
    double unseen_before = -never; ///< As in `BirthOrders`.
    bool keeps_population = true;  ///< Without it, a population's dead are not replaced until the next step.
    const Pool* next = nullptr;    ///< As in `AdvanceRequest`.
    Thinning fed_thinning{};
    bool moves = true; ///< Without it, the stepper only lets particles grow older.
};

WICK_INLINE void ask_for_births(const LayerRef& layer, const Stepper& stepper, Schedule& schedule) {
    LayerState& state = layer.state;
    if (WICK_UNLIKELY(!state.traits.emits || layer.instance.stopped)) return;
    if (WICK_UNLIKELY(state.states.empty() && state.traits.state_blocks > 0))
        return; // The emitter has been moved from.
    stepper.ask_for_births(LayerRef{layer}, schedule);
    if (WICK_UNLIKELY(!state.controls.enabled)) schedule.size = schedule.population = schedule.flow_count = 0;
    state.progress.emission_end = schedule.emission_end;
}

/// Makes a population smaller, by chance to the number below or above its share, but leaves it a member.
WICK_COLD inline void thin_population(const LayerRef& layer, Schedule& schedule) {
    const auto asked = static_cast<double>(schedule.population);
    const auto chance = static_cast<double>(to_unit(mix(layer.state.seed.for_stream)));
    const double share = most(static_cast<double>(layer.quality()), 1 / asked);
    schedule.population = static_cast<std::size_t>(most(std::floor(mul(asked, share) + chance), 1.0));
    layer.state.progress.kept_share = static_cast<float>(share);
}

inline void note_population(LayerState& state, std::size_t asked) {
    PopulationState& population = state.progress.population;
    // Those who find no room are the same ones in every step, so they count once.
    const std::size_t shortfall = asked - least(asked, state.pool.capacity());
    state.progress.dropped += shortfall - least(shortfall, population.shortfall);
    population.shortfall = shortfall;
    population.wanted = asked - shortfall;
}

/// Finds the times in this step at which the emitter starts again after a stop, where a ribbon must break.
/// Hooks that never say when they flow are taken to, unless the rate scale is 0.
WICK_COLD inline std::size_t find_gaps(const LayerRef& layer, Schedule& schedule, std::span<double> gaps) {
    Progress& progress = layer.state.progress;
    progress.tells_of_flows = progress.tells_of_flows || schedule.flow_count > 0;
    if (!progress.tells_of_flows && layer.rate_scale() > 0)
        schedule.add_flow(layer.step.begin, layer.step.end);
    const std::span<Flow> flows{schedule.flows.data(), schedule.flow_count};
    std::sort(flows.begin(), flows.end(), [](const Flow& a, const Flow& b) { return a.begin < b.begin; });
    std::size_t count = 0;
    for (const Flow& flow : flows) {
        if (flow.begin > progress.flows_until + flow_slack) gaps[count++] = flow.begin - clock_slack;
        progress.flows_until = most(progress.flows_until, flow.end);
    }
    return count;
}

/// In seconds. Below it, a float tells a quarter of a microsecond.
inline constexpr double longest_epoch = 4;

WICK_INLINE bool is_epoch_over(const LayerView& layer) {
    return layer.step.end - layer.state.progress.epoch >= longest_epoch;
}

/// Brings the epoch near the clock, so that the floats that count from it stay precise.
WICK_COLD inline void advance_epoch(const LayerRef& layer) {
    Progress& progress = layer.state.progress;
    // Whole seconds come off a float exactly.
    const auto shift = static_cast<float>(std::floor(layer.step.end) - progress.epoch);
    progress.epoch = std::floor(layer.step.end);
    progress.anchor -= shift;
    float* births = layer.pool().column(birth_column);
    for (std::size_t i = 0; i < layer.pool().end(); ++i) births[i] -= shift;
}

/// Takes note of how many of a pool's particles have outlasted the step.
WICK_INLINE void note_survivors(const LayerRef& layer, const Stepper& stepper, std::size_t alive) {
    Pool& pool = layer.pool();
    layer.state.work += pool.end();
    pool.set_occupancy({pool.end(), alive});
    // The dead cost as much to write as the living, and a compaction costs about as much as one write.
    if (WICK_UNLIKELY(pool.end() - alive > alive / 8 + 4 || alive == 0)) stepper.compact(LayerRef{layer});
}

/// The rest of a step, once the hooks have asked for their births.
WICK_COLD inline void finish_step(const LayerRef& layer, const Stepper& stepper, Schedule& schedule,
                                  const StepOptions& options) {
    LayerState& state = layer.state;
    Thinning thinning = layer.instance.quality < 1 ? begin_thinning(layer) : Thinning{};
    if (schedule.population > 0 && thinning.quality < 1) thin_population(layer, schedule);
    note_population(state, schedule.population);
    if (schedule.whole > 0) {
        state.progress.next_id += (schedule.whole - state.progress.next_id % schedule.whole) % schedule.whole;
        thinning = {};
    }
    const std::size_t population =
        schedule.population > 0 && options.keeps_population ? grow_population(layer, stepper, schedule) : 0;
    std::array<double, Schedule::most_flows> gaps;
    const std::size_t gap_count = state.pool.shape().has_offsets ? find_gaps(layer, schedule, gaps) : 0;

    if (is_epoch_over(layer)) advance_epoch(layer);
    if (holds_newborn(layer)) hold_back_bursts(layer);
    state.death_count = 0;
    if (state.remote != nullptr) state.remote->advance(layer, options.moves);
    if (state.pool.end() > 0) note_survivors(layer, stepper, stepper.advance(layer, {.next = options.next}));

    if (schedule.size == 0 && options.fed == nullptr && gap_count == 0 && state.alive() >= population) return;
    Origin origin = origin_of_step(layer);
    origin.thinning = thinning;
    state.progress.dropped += give_birth(layer, stepper,
                                         {.schedule = schedule,
                                          .origin = origin,
                                          .most_alive = state.pool.capacity(),
                                          .population = population,
                                          .fed = options.fed,
                                          .gaps = {gaps.data(), gap_count},
                                          .unseen_before = options.unseen_before,
                                          .fed_thinning = options.fed_thinning});
    if (population > 0 && !schedule.is_minimum) seed_population(layer, stepper, population);
}

/// Takes a layer through the step that its instance has just begun. Its events are then still to be sorted.
inline void run_step(const LayerRef& layer, const Stepper& stepper, const StepOptions& options = {}) {
    Schedule schedule;
    ask_for_births(layer, stepper, schedule);
    finish_step(layer, stepper, schedule, options);
}

/// Calls `run(dt)` with steps that add up to `seconds`. All are `step` long, except a first that makes up the
/// remainder, or that leaps over all but the last `most_steps`.
template <std::invocable<float> Run>
void run_in_steps(double seconds, float step, double most_steps, Run run) {
    constexpr double slack = 0.01; // Of a step: a remainder below it is only the rounding of the two lengths.
    const auto length = static_cast<double>(step);
    const double steps = least(std::floor(seconds / length + slack), most_steps);
    if (const double rest = seconds - mul(steps, length); rest > mul(length, slack) || steps == 0)
        run(static_cast<float>(rest));
    for (auto i = static_cast<std::int64_t>(steps); i > 0; --i) run(step);
}

/// The most steps that a prewarm takes.
inline constexpr double most_prewarm_steps = 20000;

} // namespace wick::detail
