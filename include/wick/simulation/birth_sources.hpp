#pragma once

// Where a step's births come from. Each source hands out its own in order of time, and births.hpp merges
// them.

#include "stepper.hpp"

#include <algorithm>
#include <functional>

#include "../hide_macros.hpp"

namespace wick::detail {

/// The time of a source that has no births left.
inline constexpr double never = forever;

/// A time in a step, as its layer's pool stores it.
WICK_INLINE float birth_time(const LayerView& layer, double time) {
    return static_cast<float>(least(time, layer.step.end) - layer.state.progress.epoch);
}

/// Births for one call of the spawn kernel, which reads whole batches.
struct BirthBlock {
    std::array<float, block_room> times; // Not cleared: a small emitter uses only the first.
    std::size_t size = 0;
    std::uint64_t early = 0; ///< A bit for each, as in `EarlyBirths`.
    static_assert(block_births <= 64);

    void add(const LayerView& layer, double time) { times[size++] = birth_time(layer, time); }

    /// Adds an early birth, in its place by time.
    void insert_early(float time) {
        std::size_t place = size++;
        for (; place > 0 && times[place - 1] > time; --place) times[place] = times[place - 1];
        times[place] = time;
        const std::uint64_t bit = std::uint64_t{1} << place;
        early = (early & (bit - 1)) | bit | (early & ~(bit - 1)) << 1;
    }

    void remove_first(std::size_t count) {
        std::copy(&times[count], &times[size], times.begin());
        size -= count;
        early = size > 0 ? early >> count : 0;
    }

    /// Gives the lanes past the last birth a value.
    std::span<const float> padded() {
        std::fill_n(&times[size], widest_batch, 0.0f);
        return {times.data(), size};
    }
};

/// The births that the emit hooks asked for.
class ScheduledBirths {
public:
    explicit ScheduledBirths(Schedule& schedule) : series_{schedule.series.data(), schedule.size} {
        for (const Series& series : series_) left_ += series.count - series.next;
        find_earliest();
    }

    [[nodiscard]] std::uint64_t left() const { return left_; }
    [[nodiscard]] double next_time() const { return left_ > 0 ? earliest_->next_time() : never; }
    [[nodiscard]] std::size_t series_count() const { return series_.size(); }

    /// Adds the next birth, and those after it that are before `until`, while the block has fewer than
    /// `most`. Without `merges`, it keeps to the series of the first.
    void take(const LayerView& layer, BirthBlock& block, std::size_t most, double until, bool merges = true) {
        for (bool is_first = true; left_ > 0 && block.size < most; is_first = false) {
            const double time = earliest_->next_time();
            if (time >= until && !is_first) break;
            block.add(layer, time);
            --left_;
            if (++earliest_->next == earliest_->count || merges) find_earliest();
        }
        if (!merges) find_earliest();
    }

    /// Skips the births before `time`, and all but the last `keep` of each series. Returns how many.
    std::uint64_t skip(double time, std::uint64_t keep = UINT64_MAX) {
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
        find_earliest();
        return before - left_;
    }

private:
    void find_earliest() {
        // Births that rounding alone sets apart go in the order of their modules.
        constexpr double tie = 1e-9;
        earliest_ = series_.data();
        if (series_.size() < 2) return;
        double to_beat = never;
        for (Series& series : series_)
            if (series.next < series.count && series.next_time() < to_beat) {
                earliest_ = &series;
                to_beat = series.next_time() - tie;
            }
    }

    std::span<Series> series_;
    Series* earliest_ = nullptr;
    std::uint64_t left_ = 0;
};

/// The deaths of this step that a population has not yet come to. Kernels append their times to a list in the
/// pool, and this keeps that list as a heap.
class PendingDeaths {
public:
    /// Without `wanted`, it stays empty.
    PendingDeaths(LayerState& state, bool wanted)
        : state_{state}, times_{wanted && state.traits.replaces_dead ? state.pool.death_times() : nullptr} {
        take_new();
    }

    [[nodiscard]] bool is_wanted() const { return times_ != nullptr; }
    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] float next() const { return times_[0]; }
    [[nodiscard]] double next_time() const {
        return size_ > 0 ? state_.progress.epoch + static_cast<double>(next()) : never;
    }

    /// Appends a time as a kernel does.
    void append(float time) {
        if (state_.death_count <= state_.pool.capacity()) times_[state_.death_count++] = time;
    }

    void pop() {
        std::pop_heap(times_, times_ + size_, std::greater{});
        state_.death_count = --size_;
    }

    /// Forgets them, and all that are still to come in this step.
    void give_up() {
        times_ = nullptr;
        state_.death_count = size_ = 0;
    }

    /// Takes in the times that kernels have appended.
    void take_new() {
        if (times_ == nullptr) state_.death_count = 0;
        while (size_ < state_.death_count) std::push_heap(times_, times_ + ++size_, std::greater{});
    }

private:
    LayerState& state_;
    float* times_;
    std::size_t size_ = 0;
};

/// The births that other layers cause in one, through sub-emitters and trails. The world provides it.
class FedBirths {
public:
    [[nodiscard]] virtual std::uint64_t left() const = 0;
    [[nodiscard]] virtual double next_time() const = 0;

    /// As `ScheduledBirths::take`, and says where each birth is.
    virtual void take(BirthBlock& block, Placements& placements, std::size_t most, double until) = 0;

    /// Skips the births before `time`. Returns how many.
    virtual std::uint64_t skip(double time) = 0;

    virtual ~FedBirths() = default;
};

} // namespace wick::detail

#include "../restore_macros.hpp"
