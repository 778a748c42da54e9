#pragma once

// Keeps a fixed number of particles alive.

#include "births.hpp"

namespace wick::detail {

/// How often one place may be refilled in a step.
inline constexpr int most_rebirths = 32;

/// Adds particles up to `wanted`, with the spread of ages that they would have had after running for ever:
/// they are the survivors of a steady stream of births that ends now.
inline void seed_population(Simulation& sim, const Stepper& stepper, std::size_t wanted) {
    if (sim.pool.alive >= wanted) return;
    const Lifespans lifespans = sample_lifespans(sim, stepper);
    if (!(lifespans.mean > 0)) return;
    const Muted muted{sim};
    const Origin origin = origin_between(sim, sim.controls.reached, sim.controls.reached);
    const auto add = [&](double first, double interval, double count) {
        Schedule schedule;
        schedule.add(first, interval, count, 1);
        give_birth(sim, stepper, schedule, origin, wanted);
    };
    if (lifespans.longest <= static_cast<double>(largest)) {
        const double interval = lifespans.mean / static_cast<double>(wanted - sim.pool.alive);
        const double count = std::floor(lifespans.longest / interval + 0.5);
        // A random phase keeps particles that are added a few at a time from living in step.
        const auto phase = static_cast<double>(to_unit(mix(sim.progress.next_id + sim.controls.seed.for_id)));
        add(sim.progress.clock - mul(count - 1 + phase, interval), interval, count);
    }
    for (int round = 0; round < most_rebirths && sim.pool.alive < wanted; ++round)
        add(sim.progress.clock, 0, static_cast<double>(wanted - sim.pool.alive));
    sim.vacancy_count = 0;
}

/// Replaces the dead, each at the moment of its death. Those that die again are replaced in the next round.
inline void refill_population(Simulation& sim, const Stepper& stepper, std::size_t wanted,
                              const Origin& origin) {
    BirthBlock block;
    for (int round = 0; round < most_rebirths && sim.pool.alive < wanted && sim.vacancy_count > 0; ++round) {
        float* times = sim.pool.vacancies();
        const std::size_t deaths = std::exchange(sim.vacancy_count, 0);
        std::sort(times, times + deaths);
        // New vacancies are stored a whole batch at a time, so the old ones first move out of their way.
        const std::size_t count = least(deaths, wanted - sim.pool.alive);
        std::memmove(times + padding, times + deaths - count, count * sizeof(float));
        for (std::size_t done = 0; done < count; done += block.size) {
            block.size = least(count - done, BirthBlock::most);
            for (std::size_t i = 0; i < block.size; ++i)
                block.times[i] = least(times[padding + done + i], sim.progress.now);
            add_block(sim, stepper, block, origin);
        }
    }
    seed_population(sim, stepper, wanted);
}

} // namespace wick::detail
