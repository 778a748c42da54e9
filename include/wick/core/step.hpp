#pragma once

// The controls that run kernels, for emitters and for the layers of a world alike.

#include "population.hpp"

namespace wick::detail {

inline bool is_step(float dt) { return is_finite(dt) && dt > 0; }

inline void ask_for_births(Simulation& sim, const Stepper& stepper, Schedule& schedule, float dt) {
    if (!sim.traits.emits || sim.progress.stopped) return;
    if (sim.states.size() < sim.traits.state_blocks) return; // The emitter has been moved from.
    schedule.begin = emission_edge(sim.progress.clock);
    schedule.end = emission_edge(sim.progress.clock + static_cast<double>(dt));
    schedule.dt = dt;
    stepper.emit(sim, schedule);
    // A burst due at the very end of this step belongs to the next, so the emitter is not done with it yet.
    sim.progress.emission_end =
        schedule.emission_end < schedule.end ? schedule.emission_end : schedule.emission_end + 0x1p-17;

    const std::size_t capacity = sim.pool.shape().capacity;
    // Those who find no room are the same ones in every step, so they count once.
    const std::uint64_t shortfall = schedule.population - least(schedule.population, capacity);
    sim.progress.dropped += shortfall - least(shortfall, sim.progress.shortfall);
    sim.progress.shortfall = shortfall;
    schedule.population = least(schedule.population, capacity);
}

inline void advance_clock(Simulation& sim, float dt) {
    Progress& p = sim.progress;
    const double start = p.clock;
    p.clock += static_cast<double>(dt);
    p.dt = dt;
    ++p.steps;
    if (p.clock - p.epoch >= 4) {
        // Whole seconds come off a float exactly.
        const auto shift = static_cast<float>(std::floor(p.clock) - p.epoch);
        p.epoch = std::floor(p.clock);
        p.anchor -= shift;
        float* births = sim.pool.column(birth_column);
        for (std::size_t i = 0; i < sim.pool.end(); ++i) births[i] -= shift;
    }
    p.before = static_cast<float>(start - p.epoch);
    p.now = static_cast<float>(p.clock - p.epoch);
}

inline void advance_transform(Controls& c, float dt) {
    const Vec3 moved = Vec3{c.target.position} - c.reached.position;
    c.velocity = moved * (1 / most(dt, 1e-9f));
    c.previous = c.reached;
    c.reached = c.target;
}

inline void advance_particles(Simulation& sim, const Stepper& stepper) {
    Pool& pool = sim.pool;
    sim.vacancy_count = 0;
    if (pool.end() == 0) return;
    pool.alive = stepper.advance(sim, 0, false);
    // The dead cost as much to write as the living, and a compaction costs about as much as one write.
    if (pool.end() - pool.alive > pool.alive / 8 + 4 || pool.alive == 0) stepper.compact(sim);
}

/// One update, apart from publishing its events.
inline void step(Simulation& sim, const Stepper& stepper, float dt) {
    dt = least(dt, largest);
    Schedule schedule;
    ask_for_births(sim, stepper, schedule, dt);
    if (schedule.population > 0) seed_population(sim, stepper, schedule.population);
    advance_clock(sim, dt);
    advance_transform(sim.controls, dt);
    advance_particles(sim, stepper);
    if (schedule.size == 0 && sim.pool.alive >= schedule.population) return;
    const Origin origin = origin_between(sim, sim.controls.previous, sim.controls.reached);
    sim.progress.dropped += give_birth(sim, stepper, schedule, origin, sim.pool.shape().capacity);
    if (schedule.population > 0) refill_population(sim, stepper, schedule.population, origin);
}

inline bool is_usable(const BurstOptions& options) {
    return is_usable(*options.position) && is_usable(*options.direction) && is_usable(*options.rotation) &&
           is_usable(options.velocity) && is_usable(options.tint) && is_usable(options.scale);
}

inline Origin origin_of_burst(const Simulation& sim, const BurstOptions& options) {
    const Transform& emitter = sim.controls.target;
    const bool local = sim.space == Space::local;
    Origin origin = origin_between(sim, emitter, emitter);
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

inline void burst(Simulation& sim, const Stepper& stepper, std::int64_t count, const BurstOptions& options) {
    if (count <= 0 || !is_usable(options)) return;
    if (PoolShape shape = sim.pool.shape();
        !shape.has_looks && (options.scale != 1 || options.tint != glm::vec4{1, 1, 1, 1})) {
        shape.has_looks = true;
        sim.pool.grow(shape);
    }
    give_birth_at(sim, stepper, count, sim.progress.clock, origin_of_burst(sim, options));
}

/// Calls `run(dt)` with steps that add up to `seconds`. All are `step` long, except a first that makes up the
/// remainder, or that leaps over all but the last `most_steps`.
template <std::invocable<float> Run>
void run_in_steps(double seconds, float step, double most_steps, Run run) {
    const auto length = static_cast<double>(step);
    const double steps = least(std::floor(seconds / length + 1e-2), most_steps);
    if (const double rest = seconds - mul(steps, length); rest > length / 100 || steps == 0)
        run(static_cast<float>(rest));
    for (auto i = static_cast<std::int64_t>(steps); i > 0; --i) run(step);
}

/// The most steps that a prewarm takes.
inline constexpr double most_prewarm_steps = 20000;

} // namespace wick::detail
