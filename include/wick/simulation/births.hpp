#pragma once

// Turns the births that were asked for into particles, in order of time and with bounded work.

#include "stepper.hpp"

#include <algorithm>

namespace wick::detail {

/// Birth times for one call of the spawn kernel, which reads whole batches.
struct BirthBlock {
    static constexpr std::size_t most = 64;
    std::array<float, most + overhang> times; // Not cleared: a small emitter uses only the first.
    std::size_t size = 0;

    /// Sets the count, and gives the lanes past it a value.
    void resize(std::size_t count) {
        size = count;
        std::fill_n(&times[count], overhang, 0.0f);
    }

    [[nodiscard]] std::span<const float> span() const { return {times.data(), size}; }
};

/// Keeps events from being recorded while it lives.
class Muted {
public:
    explicit Muted(LayerState& state) : state_{state}, capacity_{std::exchange(state.recorded.capacity, 0)} {}
    Muted(const Muted&) = delete;
    Muted& operator=(const Muted&) = delete;
    ~Muted() { state_.recorded.capacity = capacity_; }

private:
    LayerState& state_;
    std::size_t capacity_;
};

/// The origin of particles that an emitter gives birth to as it goes from `from` to `to`.
inline Origin origin_between(const LayerView& layer, const Transform& from, const Transform& to) {
    if (layer.state.space == Space::local) return {.strand = layer.instance.teleports};
    return {
        .from = from, .to = to, .emitter_velocity = layer.step.velocity, .strand = layer.instance.teleports};
}

/// Stores a block of newborns at the pool's end. They do not count as alive yet. Returns how many would be.
inline std::size_t append_block(const LayerRef& layer, const Stepper& stepper, const BirthBlock& block,
                                const Origin& origin) {
    Pool& pool = layer.pool();
    WICK_ASSERT(pool.alive() + block.size <= pool.capacity());
    if (pool.end() + block.size > pool.shape().slot_count()) stepper.compact(layer);
    std::uint32_t& next_id = layer.state.progress.next_id;
    const std::size_t alive = stepper.spawn(
        layer, {.times = block.span(), .origin = origin, .first_slot = pool.end(), .first_id = next_id});
    pool.set_occupancy({pool.end() + block.size, pool.alive()});
    next_id += static_cast<std::uint32_t>(block.size);
    return alive;
}

/// Adds a block of newborns, and runs them through the rest of the step.
inline void add_block(const LayerRef& layer, const Stepper& stepper, const BirthBlock& block,
                      const Origin& origin) {
    Pool& pool = layer.pool();
    std::size_t alive = append_block(layer, stepper, block, origin);
    const bool needs_step = layer.state.traits.closed_form
                                ? alive < block.size && layer.state.watches_deaths()
                                : block.times[0] < layer.now();
    if (needs_step) alive = stepper.advance(layer, {.first_slot = pool.end() - block.size, .newborn = true});
    pool.set_occupancy({pool.end(), pool.alive() + alive});
}

struct Lifespans {
    double mean = 0;
    double longest = 0;
};

/// Learns what lifespans a policy gives, from trial births in the pool's scratch slots.
inline Lifespans sample_lifespans(const LayerRef& layer, const Stepper& stepper) {
    constexpr std::uint32_t samples = 256;
    const Pool& pool = layer.pool();
    if (pool.capacity() == 0) return {};
    const Muted muted{layer.state};
    BirthBlock block;
    block.size = overhang;
    block.times.fill(layer.now());
    const std::size_t slot = pool.shape().first_scratch();
    Lifespans found;
    for (std::uint32_t taken = 0; taken < samples; taken += overhang) {
        stepper.spawn(layer, {.times = block.span(),
                              .origin = {},
                              .first_slot = slot,
                              .first_id = layer.state.progress.next_id + taken});
        for (std::size_t i = 0; i < block.size; ++i) {
            const auto lifespan = static_cast<double>(most(pool.column(lifespan_column)[slot + i], 0.0f));
            found.mean += lifespan / samples;
            found.longest = most(found.longest, lifespan);
        }
    }
    return found;
}

/// Hands out a schedule's births in order of time, so that ids do not depend on where steps fall.
class BirthQueue {
public:
    explicit BirthQueue(Schedule& schedule) : series_{schedule.series.data(), schedule.size} {
        for (const Series& series : series_) left_ += series.count - series.next;
    }

    [[nodiscard]] std::uint64_t left() const { return left_; }

    void take(BirthBlock& block, std::size_t count, const LayerView& layer) {
        for (std::size_t i = 0; i < count; ++i) {
            Series& series = series_.size() == 1 ? series_[0] : earliest();
            block.times[i] =
                static_cast<float>(least(series.next_time(), layer.step.end) - layer.state.progress.epoch);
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
inline std::uint64_t give_birth(const LayerRef& layer, const Stepper& stepper, Schedule& schedule,
                                const Origin& origin, std::size_t most_alive) {
    BirthQueue queue{schedule};
    const auto pass_over = [&layer](std::uint64_t count) {
        layer.state.progress.next_id += static_cast<std::uint32_t>(count);
        if (layer.state.records(EventType::birth) || layer.state.records(EventType::death))
            layer.state.events.overflowed += count;
    };

    // A huge step skips the births that must be dead by its end. If something other than age kills them,
    // it gives up on all but the last once its budget is spent.
    const std::uint64_t budget = 16 * std::uint64_t{most_alive} + 65536;
    if (queue.left() > budget)
        pass_over(queue.skip(layer.step.end - sample_lifespans(layer, stepper).longest, queue.left()));

    BirthBlock block;
    for (std::uint64_t spent = 0; queue.left() > 0 && layer.pool().alive() < most_alive;
         spent += block.size) {
        const std::size_t room = least(most_alive - layer.pool().alive(), BirthBlock::most);
        queue.take(block, static_cast<std::size_t>(least<std::uint64_t>(queue.left(), room)), layer);
        add_block(layer, stepper, block, origin);
        if (spent > 4 * budget && layer.pool().alive() < most_alive)
            pass_over(queue.skip(-forever, most_alive));
    }
    layer.state.progress.next_id += static_cast<std::uint32_t>(queue.left());
    return queue.left();
}

/// Gives birth to `count` particles at `time`, and counts those that find no room.
inline void give_birth_at(const LayerRef& layer, const Stepper& stepper, std::int64_t count, double time,
                          const Origin& origin) {
    Schedule schedule;
    schedule.add(time, 0, static_cast<double>(count), 1);
    layer.state.progress.dropped += give_birth(layer, stepper, schedule, origin, layer.pool().capacity());
}

} // namespace wick::detail
