#pragma once

// The controls that run kernels, for emitters and for the layers of a world alike.

#include "population.hpp"

namespace wick::detail {

inline void ask_for_births(const LayerRef& layer, const Stepper& stepper, Schedule& schedule) {
    LayerState& state = layer.state;
    const Step& step = layer.step;
    if (!state.traits.emits || layer.instance.stopped) return;
    if (state.states.size() < state.traits.state_blocks) return; // The emitter has been moved from.
    EmitInputs inputs{layer.hook_inputs(),       emission_edge(step.begin),
                      emission_edge(step.end),   step.dt,
                      step.number - 1,           state.pool.alive(),
                      layer.instance.rate_scale, length(Vec3{step.to.position} - step.from.position)};
    inputs.time = step.begin;
    inputs.transform = &step.from;
    stepper.ask_for_births(state, inputs, schedule);
    // A burst due at the very end of this step belongs to the next, so the emitter is not done with it yet.
    state.progress.emission_end =
        schedule.emission_end < inputs.end ? schedule.emission_end : schedule.emission_end + 2 * clock_slack;

    // Those who find no room are the same ones in every step, so they count once.
    const std::uint64_t shortfall = schedule.population - least(schedule.population, state.pool.capacity());
    state.progress.dropped += shortfall - least(shortfall, state.progress.shortfall);
    state.progress.shortfall = shortfall;
    schedule.population = least(schedule.population, state.pool.capacity());
}

/// Keeps the epoch near the clock, so that the floats that count from it stay precise.
inline void advance_epoch(const LayerRef& layer) {
    constexpr double longest_epoch = 4; // Below it, a float tells a quarter of a microsecond.
    Progress& progress = layer.state.progress;
    if (layer.step.end - progress.epoch < longest_epoch) return;
    // Whole seconds come off a float exactly.
    const auto shift = static_cast<float>(std::floor(layer.step.end) - progress.epoch);
    progress.epoch = std::floor(layer.step.end);
    progress.anchor -= shift;
    float* births = layer.pool().column(birth_column);
    for (std::size_t i = 0; i < layer.pool().end(); ++i) births[i] -= shift;
}

inline void advance_particles(const LayerRef& layer, const Stepper& stepper) {
    Pool& pool = layer.pool();
    layer.state.death_count = 0;
    if (pool.end() == 0) return;
    pool.set_occupancy({pool.end(), stepper.advance(layer, {})});
    // The dead cost as much to write as the living, and a compaction costs about as much as one write.
    if (pool.end() - pool.alive() > pool.alive() / 8 + 4 || pool.alive() == 0) stepper.compact(layer);
}

/// Takes a layer through the step that its instance has just begun. Its events are then still to be
/// published.
inline void run_step(const LayerRef& layer, const Stepper& stepper) {
    const Step& step = layer.step;
    Schedule schedule;
    ask_for_births(layer, stepper, schedule);
    if (schedule.population > layer.pool().alive()) {
        const Step start{step.begin, step.begin, 0, step.number - 1, step.from, step.from};
        seed_population(layer.during(start), stepper, schedule.population);
    }
    advance_epoch(layer);
    advance_particles(layer, stepper);
    if (schedule.size == 0 && layer.pool().alive() >= schedule.population) return;
    const Origin origin = origin_between(layer, step.from, step.to);
    layer.state.progress.dropped += give_birth(layer, stepper, schedule, origin, layer.pool().capacity());
    if (schedule.population > 0) refill_population(layer, stepper, schedule.population, origin);
}

inline bool is_usable(const BurstOptions& options) {
    return is_usable(*options.position) && is_usable(*options.direction) && is_usable(*options.rotation) &&
           is_usable(options.velocity) && is_usable(options.tint) && is_usable(options.scale);
}

inline Origin origin_of_burst(const LayerView& layer, const BurstOptions& options) {
    const Transform& emitter = layer.instance.target;
    const bool local = layer.state.space == Space::local;
    Origin origin = origin_between(layer, emitter, emitter);
    Transform& place = origin.to;
    if (options.position)
        place.position =
            local ? to_local_vector(emitter, *options.position - emitter.position) : *options.position;
    if (options.rotation) {
        const Rotation turn = nearest(*options.rotation, {});
        place.rotation = local ? compose(inverse(emitter.rotation), turn) : turn;
    }
    if (options.direction)
        place.rotation =
            Rotation::toward(local ? to_local_vector(emitter, *options.direction) : *options.direction);
    place.scale = Vec3{place.scale} * limit_scale(options.scale);
    origin.from = place;
    origin.added_velocity = local ? to_local_vector(emitter, options.velocity) : options.velocity;
    origin.tint = options.tint;
    origin.size = std::abs(limit_scale(options.scale));
    return origin;
}

/// Whether a burst's particles need columns for a tint and a scale of their own.
inline bool is_tinted(const BurstOptions& options) {
    return options.scale != 1 || options.tint != glm::vec4{1, 1, 1, 1};
}

inline void burst(const LayerRef& layer, const Stepper& stepper, std::int64_t count,
                  const BurstOptions& options) {
    if (count <= 0 || !is_usable(options)) return;
    if (is_tinted(options)) layer.pool().add_tints();
    give_birth_at(layer, stepper, count, layer.step.end, origin_of_burst(layer, options));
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
