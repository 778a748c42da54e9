#pragma once

// Starts a population in its steady state, and lets it grow back after a budget has cut it.

#include "births.hpp"

namespace wick::detail {

/// The longest step that the engine takes of its own accord, in seconds. Longer ones could fling particles
/// far off wherever forces vary.
inline constexpr double longest_step = 1.0 / 30;

/// Marks the particles from `first` on that are dead at the time `now` as dealt with. Returns how many are
/// not.
inline std::size_t expire(const Pool& pool, std::size_t first, float now) {
    const float* births = pool.column(birth_column);
    float* lifespans = pool.column(lifespan_column);
    std::size_t alive = 0;
    for (std::size_t slot = first; slot < pool.end(); ++slot) {
        if (now - births[slot] < lifespans[slot])
            ++alive;
        else
            lifespans[slot] = vacant;
    }
    return alive;
}

/// A layer's `Effort` is for a full pool, so a population that leaves room can afford more steps.
inline double replay_steps(const LayerState& state, std::size_t wanted) {
    constexpr double enough = 1200;
    const auto sure = static_cast<double>(state.effort.steps);
    const double room =
        static_cast<double>(state.pool.capacity()) / static_cast<double>(most(wanted, block_births));
    return most(sure, least(std::floor(mul(sure, room)), enough));
}

/// Gives birth to a series that lies in the past, and steps it up to the present. Only those that will still
/// be alive then are kept. If the series is longer than the layer's `Effort` can step, the oldest wait where
/// they were born until the steps begin, and if the steps cost more than it allows, all wait through the
/// last.
inline void replay_births(const LayerRef& layer, const Stepper& stepper, Schedule& schedule,
                          std::size_t wanted) {
    Pool& pool = layer.pool();
    Progress& progress = layer.state.progress;
    const Step& present = layer.step;
    const double span = present.end - schedule.series[0].first;
    const auto steps = static_cast<std::uint32_t>(
        limit<double>(std::ceil(span / longest_step), 1, replay_steps(layer.state, wanted)));
    const double dt = least(span / steps, longest_step);
    stepper.compact(layer);
    const std::size_t others = pool.alive();
    const Origin origin = origin_of_step(layer);
    ScheduledBirths queue{schedule};
    Step step = present;
    step.dt = static_cast<float>(dt);
    const LayerRef past = layer.during(step);
    const Effort& effort = layer.state.effort;
    const std::uint64_t work_limit =
        layer.state.work + effort.births + 2 * std::uint64_t{effort.steps} * (pool.capacity() + block_births);

    for (std::uint32_t left = steps + 1; left-- > 0;) {
        const bool moves = left < steps && layer.state.work < work_limit;
        step.begin = std::exchange(step.end, present.end - mul<double>(left, dt));
        step.number = present.number - left;
        layer.state.death_count = 0;
        layer.state.work += pool.end() - others + 1;
        if (moves && pool.alive() > others)
            pool.set_occupancy({pool.end(), others + stepper.advance(past, {.first_slot = others})});
        const double until = left > 0 ? step.end : never;
        while (queue.next_time() < until && pool.alive() < wanted) {
            BirthBlock block;
            queue.take(past, block, least(wanted - pool.alive(), block_births), until);
            spawn_block(past, stepper, block, origin);
            const std::size_t first = pool.end();
            progress.next_id += static_cast<std::uint32_t>(block.size);
            pool.set_occupancy({first + block.size, pool.alive()});
            std::size_t alive = expire(pool, first, layer.now());
            if (moves) alive = stepper.advance(past, {.first_slot = first, .newborn = true});
            pool.set_occupancy({pool.end(), pool.alive() + alive});
        }
    }
    progress.next_id += static_cast<std::uint32_t>(queue.left());
}

/// Adds particles up to `wanted`, with the spread of ages that they would have had after running for ever:
/// they are the survivors of a steady stream of births that ends now, from an emitter at rest.
inline void seed_population(const LayerRef& running, const Stepper& stepper, std::size_t wanted) {
    const LayerState& state = running.state;
    if (state.alive() >= wanted) return;
    const Step present = running.step.end_at_rest();
    const LayerRef layer = running.during(present);
    Progress& progress = layer.state.progress;
    const Lifespans lifespans = sample_lifespans(layer, stepper);
    progress.population.mean_life = static_cast<float>(lifespans.mean);
    if (!(lifespans.mean > 0)) return;
    const Muted muted{layer.state};
    const auto add = [&](double first, double interval, double count) {
        Schedule schedule;
        schedule.add(first, interval, count, 1);
        if (layer.state.traits.closed_form || interval == 0)
            give_birth(layer, stepper, {schedule, origin_of_step(layer), wanted});
        else
            replay_births(layer, stepper, schedule, wanted - state.away);
    };
    if (lifespans.longest <= static_cast<double>(largest)) {
        const double interval = lifespans.mean / static_cast<double>(wanted - state.alive());
        const double count = std::floor(lifespans.longest / interval + 0.5);
        // A random phase keeps particles that are added a few at a time from living in step.
        const auto phase = static_cast<double>(to_unit(mix(progress.next_id + layer.state.seed.for_id)));
        add(present.end - mul(count - 1 + phase, interval), interval, count);
    }
    // Some may be given no life at all, and each round makes up for the one before.
    constexpr int most_rounds = 32;
    for (int round = 0; round < most_rounds && state.alive() < wanted; ++round)
        add(present.end, 0, static_cast<double>(wanted - state.alive()));
    layer.state.death_count = 0;
}

/// Brings a population up to strength at the start of a step. Returns how many to keep alive during it.
///
/// A budget that comes and goes must not have it seeded again and again, for that costs as much as running it
/// for a whole life. So after a seeding it waits in proportion, and meanwhile grows by ordinary births.
inline std::size_t grow_population(const LayerRef& layer, const Stepper& stepper, Schedule& schedule) {
    constexpr double shortest_wait = 0.25;
    constexpr double wait_for_all = 4;
    PopulationState& population = layer.state.progress.population;
    const Step& step = layer.step;
    const std::size_t alive = layer.state.alive();
    const std::size_t allowed = least(population.wanted, population.ceiling);
    if (alive >= population.wanted) population.is_cut = false;
    if (alive >= allowed || schedule.is_minimum) return allowed;

    const auto wanted = static_cast<double>(population.wanted);
    if (population.is_cut && step.begin < population.next_seeding) {
        const auto dt = static_cast<double>(step.dt);
        const double due = wanted * dt / static_cast<double>(most(population.mean_life, tiny));
        const auto rounding = static_cast<double>(to_unit(mix(step.number + layer.state.seed.for_id)));
        const double count = least(std::floor(due + rounding), static_cast<double>(allowed - alive));
        schedule.add(step.begin, dt / most(count, 1.0), count, 1);
        return alive + static_cast<std::size_t>(count);
    }
    if (population.is_cut)
        population.next_seeding =
            step.begin + most(shortest_wait, wait_for_all * static_cast<double>(allowed - alive) / wanted);
    const Step start = step.start_at_rest();
    seed_population(layer.during(start), stepper, allowed);
    return allowed;
}

} // namespace wick::detail
