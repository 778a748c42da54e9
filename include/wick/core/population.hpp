#pragma once

// Keeps a fixed number of particles alive.

#include "births.hpp"

namespace wick::detail {

/// How often one place may be refilled in a step.
inline constexpr int most_rebirths = 32;

/// Gives birth to up to `count` from `queue`, and runs through the rest of the step those that will still
/// be alive at the time `present`.
inline void add_survivors(Simulation& sim, const Stepper& stepper, BirthQueue& queue, std::size_t count,
                          const Origin& origin, float present) {
    Pool& pool = sim.pool;
    BirthBlock block;
    queue.take(block, least(count, BirthBlock::most), sim.progress);
    if (pool.end() + block.size > pool.shape().slots()) stepper.compact(sim);
    const std::size_t first = pool.end();
    stepper.spawn(sim, block.span(), origin);
    pool.set_end(first + block.size);
    sim.progress.next_id += static_cast<std::uint32_t>(block.size);
    float* lifespans = pool.column(lifespan_column) + first;
    for (std::size_t i = 0; i < block.size; ++i)
        if (present - block.times[i] >= lifespans[i]) lifespans[i] = vacant;
    pool.alive += stepper.advance(sim, first, true);
}

/// Gives birth to one series that lies in the past, and steps it up to the present. A single step as long
/// as a life would fling particles far off wherever forces vary.
inline void replay_births(Simulation& sim, const Stepper& stepper, Schedule& schedule, const Origin& origin,
                          std::size_t wanted) {
    Progress& p = sim.progress;
    const Progress present = p;
    const Series& series = schedule.series[0];
    const double steps = limit(std::ceil((p.clock - series.first) * 30), 1.0, 128.0);
    const double dt = (p.clock - series.first) / steps;
    stepper.compact(sim);
    const std::size_t others = sim.pool.alive;
    BirthQueue queue{schedule};
    p.dt = static_cast<float>(dt);
    for (auto left = static_cast<std::uint32_t>(steps); left-- > 0;) {
        p.clock = present.clock - mul<double>(left, dt);
        p.before = std::exchange(p.now, static_cast<float>(p.clock - p.epoch));
        p.steps = present.steps - left;
        sim.pool.alive = others + stepper.advance(sim, others, false);
        while (queue.left() > 0 && sim.pool.alive < wanted && (left == 0 || series.next_time() < p.clock)) {
            const double due = std::ceil((p.clock - series.next_time()) / series.interval);
            const auto count = static_cast<std::size_t>(limit(due, 1.0, static_cast<double>(queue.left())));
            add_survivors(sim, stepper, queue, least(count, wanted - sim.pool.alive), origin, present.now);
        }
    }
    p.next_id += static_cast<std::uint32_t>(queue.left());
    p.before = present.before;
    p.dt = present.dt;
}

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
        if (sim.traits.closed_form || interval == 0)
            give_birth(sim, stepper, schedule, origin, wanted);
        else
            replay_births(sim, stepper, schedule, origin, wanted);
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
            block.resize(least(count - done, BirthBlock::most));
            for (std::size_t i = 0; i < block.size; ++i)
                block.times[i] = least(times[padding + done + i], sim.progress.now);
            add_block(sim, stepper, block, origin);
        }
    }
    seed_population(sim, stepper, wanted);
}

} // namespace wick::detail
