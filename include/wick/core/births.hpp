#pragma once

// Turns the births that were asked for into particles, in order of time and with bounded work.

#include "emit_context.hpp"

#include <algorithm>

namespace wick::detail {

/// Birth times for one call of the spawn kernel, which reads whole batches.
struct BirthBlock {
    static constexpr std::size_t most = 64;
    std::array<float, most + padding> times; // Not cleared: a small emitter uses only the first.
    std::size_t size = 0;

    /// Sets the count, and gives the lanes past it a value.
    void resize(std::size_t count) {
        size = count;
        std::fill_n(&times[count], padding, 0.0f);
    }

    [[nodiscard]] std::span<const float> span() const { return {times.data(), size}; }
};

/// Keeps events from being recorded while it lives.
class Muted {
public:
    explicit Muted(Simulation& sim) : sim_{sim}, capacity_{std::exchange(sim.recorded.capacity, 0)} {}
    Muted(const Muted&) = delete;
    Muted& operator=(const Muted&) = delete;
    ~Muted() { sim_.recorded.capacity = capacity_; }

private:
    Simulation& sim_;
    std::size_t capacity_;
};

/// The origin of particles that an emitter gives birth to as it goes from `from` to `to`.
inline Origin origin_between(const Simulation& sim, const Transform& from, const Transform& to) {
    if (sim.space == Space::local) return {.strand = sim.progress.strand};
    return {.from = from, .to = to, .emitter_velocity = sim.controls.velocity, .strand = sim.progress.strand};
}

/// Adds a block of newborns, for which there must be room, and runs them through the rest of the step.
inline void add_block(Simulation& sim, const Stepper& stepper, const BirthBlock& block,
                      const Origin& origin) {
    Pool& pool = sim.pool;
    if (pool.end() + block.size > pool.shape().slots()) stepper.compact(sim);
    const std::size_t first = pool.end();
    std::size_t alive = stepper.spawn(sim, block.span(), origin);
    pool.set_end(first + block.size);
    sim.progress.next_id += static_cast<std::uint32_t>(block.size);
    const bool needs_step = sim.traits.closed_form ? alive < block.size && sim.watches_deaths()
                                                   : block.times[0] < sim.progress.now;
    if (needs_step) alive = stepper.advance(sim, first, true);
    pool.alive += alive;
}

struct Lifespans {
    double mean = 0;
    double longest = 0;
};

/// Learns what lifespans a policy gives by running `spawn` for particles that are then thrown away.
inline Lifespans sample_lifespans(Simulation& sim, const Stepper& stepper) {
    constexpr std::size_t samples = 256;
    if (sim.pool.shape().capacity == 0) return {};
    const Muted muted{sim};
    const std::uint32_t next_id = sim.progress.next_id;
    BirthBlock block;
    block.size = padding;
    block.times.fill(sim.progress.now);
    Lifespans found;
    for (std::size_t taken = 0; taken < samples; taken += padding, sim.progress.next_id += padding) {
        stepper.spawn(sim, block.span(), {});
        for (std::size_t i = 0; i < padding; ++i) {
            const auto lifespan =
                static_cast<double>(most(sim.pool.column(lifespan_column)[sim.pool.end() + i], 0.0f));
            found.mean += lifespan / samples;
            found.longest = most(found.longest, lifespan);
        }
    }
    sim.progress.next_id = next_id;
    sim.pool.set_end(sim.pool.end());
    return found;
}

/// Hands out a schedule's births in order of time, so that ids do not depend on where steps fall.
class BirthQueue {
public:
    explicit BirthQueue(Schedule& schedule) : series_{schedule.series.data(), schedule.size} {
        for (const Series& series : series_) left_ += series.count - series.next;
    }

    [[nodiscard]] std::uint64_t left() const { return left_; }

    void take(BirthBlock& block, std::size_t count, const Progress& progress) {
        for (std::size_t i = 0; i < count; ++i) {
            Series& series = series_.size() == 1 ? series_[0] : earliest();
            block.times[i] = static_cast<float>(least(series.next_time(), progress.clock) - progress.epoch);
            ++series.next;
        }
        block.resize(count);
        left_ -= count;
    }

    /// Skips the births before `time`, and all but the last `keep` of each series. Returns how many.
    std::uint64_t skip(double time, std::uint64_t keep) {
        const std::uint64_t before = left_;
        for (Series& series : series_) {
            const auto count = static_cast<double>(series.count);
            const double all_or_none = series.first < time ? count : 0;
            const double groups =
                series.interval > 0 ? std::ceil((time - series.first) / series.interval) : all_or_none;
            const auto late =
                static_cast<std::uint64_t>(limit(groups * static_cast<double>(series.each), 0.0, count));
            const std::uint64_t next =
                limit(most(late, series.count - least(keep, series.count)), series.next, series.count);
            left_ -= next - series.next;
            series.next = next;
        }
        return before - left_;
    }

private:
    Series& earliest() {
        // Births that rounding alone sets apart go in the order of their modules.
        constexpr double tie = 1e-9;
        Series* best = nullptr;
        for (Series& series : series_)
            if (series.next < series.count &&
                (best == nullptr || series.next_time() < best->next_time() - tie))
                best = &series;
        return best != nullptr ? *best : series_[0];
    }

    std::span<Series> series_;
    std::uint64_t left_ = 0;
};

/// Gives birth to a schedule until `most_alive` are alive. Returns how many births found no room.
inline std::uint64_t give_birth(Simulation& sim, const Stepper& stepper, Schedule& schedule,
                                const Origin& origin, std::size_t most_alive) {
    BirthQueue queue{schedule};
    const auto pass_over = [&sim](std::uint64_t count) {
        sim.progress.next_id += static_cast<std::uint32_t>(count);
        if (sim.records(EventType::birth) || sim.records(EventType::death)) sim.events.overflowed += count;
    };

    // A huge step skips the births that must be dead by its end. If something other than age kills them,
    // it gives up on all but the last once its budget is spent.
    const std::uint64_t budget = 16 * std::uint64_t{most_alive} + 65536;
    if (queue.left() > budget)
        pass_over(queue.skip(sim.progress.clock - sample_lifespans(sim, stepper).longest, queue.left()));

    BirthBlock block;
    for (std::uint64_t spent = 0; queue.left() > 0 && sim.pool.alive < most_alive; spent += block.size) {
        const std::size_t room = least(most_alive - sim.pool.alive, BirthBlock::most);
        queue.take(block, static_cast<std::size_t>(least<std::uint64_t>(queue.left(), room)), sim.progress);
        add_block(sim, stepper, block, origin);
        if (spent > 4 * budget && sim.pool.alive < most_alive) pass_over(queue.skip(-forever, most_alive));
    }
    sim.progress.next_id += static_cast<std::uint32_t>(queue.left());
    return queue.left();
}

/// Gives birth to `count` particles at `time`, and counts those that find no room.
inline void give_birth_at(Simulation& sim, const Stepper& stepper, std::int64_t count, double time,
                          const Origin& origin) {
    if (origin.size != 1 || origin.tint != glm::vec4{1, 1, 1, 1}) sim.progress.has_looks = true;
    Schedule schedule;
    schedule.add(time, 0, static_cast<double>(count), 1);
    sim.progress.dropped += give_birth(sim, stepper, schedule, origin, sim.pool.shape().capacity);
}

} // namespace wick::detail
