#pragma once

// Keeps a fixed number of particles alive.

#include "births.hpp"

namespace wick::detail {

/// How often one place may be refilled in a step.
inline constexpr int most_rebirths = 32;

/// Gives birth to up to `count` from `queue`, and runs through the rest of the step those that will still
/// be alive at the time `present`.
inline void add_survivors(const LayerRef& layer, const Stepper& stepper, BirthQueue& queue, std::size_t count,
                          const Origin& origin, float present) {
    Pool& pool = layer.pool();
    BirthBlock block;
    queue.take(block, least(count, BirthBlock::most), layer);
    append_block(layer, stepper, block, origin);
    const std::size_t first = pool.end() - block.size;
    float* lifespans = pool.column(lifespan_column) + first;
    for (std::size_t i = 0; i < block.size; ++i)
        if (present - block.times[i] >= lifespans[i]) lifespans[i] = vacant;
    const std::size_t alive = stepper.advance(layer, {.first_slot = first, .newborn = true});
    pool.set_occupancy({pool.end(), pool.alive() + alive});
}

/// Gives birth to one series that lies in the past, and steps it up to the present. A single step as long
/// as a life would fling particles far off wherever forces vary.
inline void replay_births(const LayerRef& layer, const Stepper& stepper, Schedule& schedule,
                          const Origin& origin, std::size_t wanted) {
    Pool& pool = layer.pool();
    const Step& present = layer.step;
    const Series& series = schedule.series[0];
    const double steps = limit(std::ceil((present.end - series.first) * 30), 1.0, 128.0);
    const double dt = (present.end - series.first) / steps;
    stepper.compact(layer);
    const std::size_t others = pool.alive();
    BirthQueue queue{schedule};
    Step step = present;
    step.dt = static_cast<float>(dt);
    const LayerRef past = layer.during(step);
    for (auto left = static_cast<std::uint32_t>(steps); left-- > 0;) {
        step.begin = std::exchange(step.end, present.end - mul<double>(left, dt));
        step.number = present.number - left;
        pool.set_occupancy({pool.end(), others + stepper.advance(past, {.first_slot = others})});
        while (queue.left() > 0 && pool.alive() < wanted && (left == 0 || series.next_time() < step.end)) {
            const double due = std::ceil((step.end - series.next_time()) / series.interval);
            const auto count = static_cast<std::size_t>(limit(due, 1.0, static_cast<double>(queue.left())));
            add_survivors(past, stepper, queue, least(count, wanted - pool.alive()), origin, layer.now());
        }
    }
    layer.state.progress.next_id += static_cast<std::uint32_t>(queue.left());
}

/// Adds particles up to `wanted`, with the spread of ages that they would have had after running for ever:
/// they are the survivors of a steady stream of births that ends now.
inline void seed_population(const LayerRef& layer, const Stepper& stepper, std::size_t wanted) {
    if (layer.pool().alive() >= wanted) return;
    const Lifespans lifespans = sample_lifespans(layer, stepper);
    if (!(lifespans.mean > 0)) return;
    const Muted muted{layer.state};
    const Origin origin = origin_between(layer, layer.step.to, layer.step.to);
    const auto add = [&](double first, double interval, double count) {
        Schedule schedule;
        schedule.add(first, interval, count, 1);
        if (layer.state.traits.closed_form || interval == 0)
            give_birth(layer, stepper, schedule, origin, wanted);
        else
            replay_births(layer, stepper, schedule, origin, wanted);
    };
    if (lifespans.longest <= static_cast<double>(largest)) {
        const double interval = lifespans.mean / static_cast<double>(wanted - layer.pool().alive());
        const double count = std::floor(lifespans.longest / interval + 0.5);
        // A random phase keeps particles that are added a few at a time from living in step.
        const auto phase =
            static_cast<double>(to_unit(mix(layer.state.progress.next_id + layer.state.seed.for_id)));
        add(layer.step.end - mul(count - 1 + phase, interval), interval, count);
    }
    for (int round = 0; round < most_rebirths && layer.pool().alive() < wanted; ++round)
        add(layer.step.end, 0, static_cast<double>(wanted - layer.pool().alive()));
    layer.state.death_count = 0;
}

/// Replaces the dead, each at the moment of its death. Those that die again are replaced in the next round.
inline void refill_population(const LayerRef& layer, const Stepper& stepper, std::size_t wanted,
                              const Origin& origin) {
    BirthBlock block;
    for (int round = 0; round < most_rebirths && layer.pool().alive() < wanted && layer.state.death_count > 0;
         ++round) {
        float* times = layer.pool().death_times();
        const std::size_t deaths = std::exchange(layer.state.death_count, 0);
        std::sort(times, times + deaths);
        // New times are stored a whole batch at a time, so the old ones first move out of their way.
        const std::size_t count = least(deaths, wanted - layer.pool().alive());
        std::memmove(times + overhang, times + deaths - count, count * sizeof(float));
        for (std::size_t done = 0; done < count; done += block.size) {
            block.resize(least(count - done, BirthBlock::most));
            for (std::size_t i = 0; i < block.size; ++i)
                block.times[i] = least(times[overhang + done + i], layer.now());
            add_block(layer, stepper, block, origin);
        }
    }
    seed_population(layer, stepper, wanted);
}

} // namespace wick::detail
