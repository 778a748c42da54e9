#pragma once

#include "newborns.hpp"

#include "../hide_macros.hpp"

namespace wick::detail {

/// Everything that is to be born in one step, or one burst.
struct BirthOrders {
    Schedule& schedule;
    Origin origin;
    std::size_t most_alive;
    std::size_t population = 0; ///< While fewer are alive, each death is a birth too.
    FedBirths* fed = nullptr;
    std::span<const double> gaps{}; ///< The times from which the emitter's own births start a new strip.
    double unseen_before = -never;  ///< Births before this time are known to leave no trace.
    Thinning fed_thinning{};
};

/// Turns orders into particles. A particle's id keys all of its random numbers, so ids go out in order of
/// time across all sources: then it does not matter where steps fall. The work is bounded by the layer's
/// `Effort`, however many births are asked for. Where keeping that order would cost more, as for a great many
/// births that take turns between sources, it hurries: the rest go a block at a time, still at their own
/// times, and a population's dead are left for the caller to make up.
class Births {
public:
    Births(const LayerRef& layer, const Stepper& stepper, BirthOrders& orders)
        : layer_{layer},
          stepper_{stepper},
          orders_{orders},
          scheduled_{orders.schedule},
          deaths_{layer.state, orders.population > 0},
          is_mixed_{deaths_.is_wanted() && left() > 0 && !layer.state.progress.population.is_cut},
          top_up_{orders.population > 0 && orders.schedule.is_minimum ? orders.schedule.minimum.begin
                                                                      : never} {}

    /// Returns how many births found no room.
    std::uint64_t run() {
        LayerState& state = layer_.state;
        if (orders_.unseen_before > -never) pass_over(state, skip(orders_.unseen_before));
        // A huge step skips the births that must be dead by its end.
        if (left() > state.effort.births)
            pass_over(state, skip(layer_.step.end - sample_lifespans(layer_, stepper_).bound()));
        run_some();
        if (left() > 0) {
            // Something other than age kills them. Only the last can still be alive.
            pass_over(state, scheduled_.skip(-never, orders_.most_alive));
            deaths_.give_up();
            run_some();
            drop(skip(never));
        }
        state.events.early = {};
        state.work += blocks_ * work_of_block;
        state.progress.gaps += static_cast<std::uint32_t>(orders_.gaps.size());
        return dropped_;
    }

private:
    /// A death goes before a birth that only rounding sets apart from it, as it does at the edge of a step.
    static constexpr double death_lead = 2 * clock_slack;

    /// How often a population is reborn within `retry_span` seconds. Born inside a collider that kills, it
    /// would never stop, and as its emitter enters one, lives get shorter without end. A large one gets one
    /// try for each member, and only so many more.
    static constexpr float retry_span = 1e-3f;
    static constexpr std::size_t most_retries_each = 31;
    static constexpr std::size_t most_retries = 4096;

    /// What a call of the spawn kernel costs, in looks at a time to find the earliest.
    static constexpr std::uint64_t looks_in_block = 256;
    static constexpr std::uint64_t looks_for_death = 64;

    [[nodiscard]] std::size_t most_tries() const {
        return orders_.population + least(most_retries_each * orders_.population, most_retries);
    }

    [[nodiscard]] bool is_hurried() const {
        return blocks_ + looks_ / looks_in_block >= layer_.state.effort.blocks;
    }
    [[nodiscard]] bool goes_singly() const { return is_mixed_ && !is_hurried(); }

    [[nodiscard]] std::uint64_t left() const {
        return scheduled_.left() + (orders_.fed != nullptr ? orders_.fed->left() : 0);
    }

    /// How many are alive at the time that has been reached. The pool counts those that outlast the step.
    [[nodiscard]] std::size_t living() const { return layer_.state.taken() + deaths_.size() + block_.size; }

    /// The size up to which the block can be filled.
    [[nodiscard]] std::size_t block_limit() const {
        return least(block_.size + (orders_.most_alive - least(living(), orders_.most_alive)), block_births);
    }

    std::uint64_t skip(double time) {
        return scheduled_.skip(time) + (orders_.fed != nullptr ? orders_.fed->skip(time) : 0);
    }

    void drop(std::uint64_t count) {
        layer_.state.progress.next_id += static_cast<std::uint32_t>(count);
        dropped_ += count;
    }

    /// Runs as many as the effort allows, and enough to fill the pool whatever their contacts cost.
    void run_some() {
        const LayerState& state = layer_.state;
        const std::uint64_t work_limit = state.work + state.effort.births;
        const std::uint32_t first_id = state.progress.next_id;
        const auto can_afford = [&] {
            return state.work < work_limit || state.progress.next_id - first_id < orders_.most_alive;
        };
        while (can_afford() && take_next())
            if (is_hurried()) deaths_.give_up();
        while (block_.size > 0) add_own(false);
    }

    /// Takes births from the source that is next, or gives birth to those that were taken. Returns false when
    /// none is left.
    bool take_next() {
        const double scheduled = scheduled_.next_time();
        const double fed = orders_.fed != nullptr ? orders_.fed->next_time() : never;
        const double death = deaths_.size() > 0 ? deaths_.next_time() - death_lead : never;
        const double gap = orders_.gaps.empty() ? never : orders_.gaps.front();
        const double first = least(least(scheduled, fed), death);
        if (top_up_ < never && top_up_ <= first) return top_up();
        const double until = goes_singly() ? first + death_lead : never;
        const bool is_own = first < never && first < gap && (first == death || first == scheduled);
        const bool is_open = block_.size < (goes_singly() ? 1 : block_births);
        if (is_own && is_open && (first == death || block_limit() > block_.size)) {
            if (first == death)
                replace_death();
            else
                take_scheduled(least(least(fed, death), least(gap, least(until, top_up_))));
        } else if (block_.size > 0) {
            add_own(deaths_.is_wanted() && !is_mixed_);
        } else if (first == never) {
            return false;
        } else if (gap <= first) {
            orders_.gaps = orders_.gaps.subspan(1);
            ++layer_.state.progress.gaps;
            ++orders_.origin.strand;
        } else if (block_limit() == 0) {
            drop(skip(death));
            if (deaths_.size() > 0) replace_death();
        } else {
            add_fed(is_hurried() ? never : least(least(scheduled, death), least(until, top_up_)));
        }
        return true;
    }

    void take_scheduled(double until) {
        const std::size_t before = block_.size;
        scheduled_.take(layer_, block_, block_limit(), until, !is_hurried());
        looks_ += (block_.size - before) * (scheduled_.series_count() - 1);
    }

    /// Makes up a minimum count, at the first moment of the step at which it holds.
    bool top_up() {
        while (block_.size > 0) add_own(false);
        const double time = most(std::exchange(top_up_, never), layer_.step.begin);
        const Thinning thinning = std::exchange(orders_.origin.thinning, {}); // The count is smaller instead.
        // Some may be given no life.
        for (std::size_t tries = most_tries(); tries > 0 && living() < orders_.population;) {
            for (; tries > 0 && living() < orders_.population && block_.size < block_births; --tries)
                block_.add(layer_, time);
            add_own(false);
        }
        orders_.origin.thinning = thinning;
        return true;
    }

    void replace_death() {
        const float time = least(deaths_.next(), layer_.now());
        deaths_.pop();
        looks_ += looks_for_death;
        if (living() >= orders_.population || top_up_ < never) return;
        const Schedule& schedule = orders_.schedule;
        if (schedule.is_minimum &&
            layer_.state.progress.epoch + static_cast<double>(time) >= schedule.minimum.end - death_lead)
            return;
        tries_ = time - first_try_ < retry_span ? tries_ + 1 : 0;
        if (tries_ == 0) first_try_ = time;
        if (tries_ > most_tries()) return;
        block_.insert_early(time);
    }

    /// Gives birth to the block. In a population, a newborn may die and be replaced before a later one of the
    /// block is due, which only spawning shows. With `in_order`, the later ones then stay in the block.
    void add_own(bool in_order) {
        ++blocks_;
        if (is_mixed_ || orders_.fed != nullptr) keep_times_in_order();
        if (!in_order || block_.size == 1) {
            admit(block_.size, spawn_block(layer_, stepper_, block_, orders_.origin) == block_.size);
            return;
        }
        std::size_t surviving = 0;
        {
            const Muted muted{layer_.state};
            surviving = spawn_block(layer_, stepper_, block_, orders_.origin);
        }
        const bool all_survive = surviving == block_.size;
        const std::size_t count = all_survive ? block_.size : count_in_order();
        if (layer_.state.records(EventType::birth)) {
            BirthBlock some = block_;
            some.size = count;
            spawn_block(layer_, stepper_, some, orders_.origin);
        }
        admit(count, all_survive);
    }

    /// Takes the first `count` of the block, which has been spawned, into the pool. A replacement that was
    /// given no life counts as dying at once, and so is replaced in turn.
    void admit(std::size_t count, bool all_survive) {
        const float* lifespans = layer_.pool().column(lifespan_column) + layer_.pool().end();
        for (std::size_t i = 0; i < count && !all_survive && deaths_.is_wanted(); ++i)
            if ((block_.early >> i & 1U) != 0 && !(lifespans[i] > 0)) deaths_.append(block_.times[i]);
        admit_newborns(layer_, stepper_, count, all_survive);
        deaths_.take_new();
        block_.remove_first(count);
    }

    /// Births that tie go by rank, so a later id can have a time that is earlier by a rounding. With equal
    /// lifespans, the edge of a step could then fall between their deaths and swap them.
    void keep_times_in_order() {
        constexpr auto most_early = static_cast<float>(2 * death_lead);
        const Pool& pool = layer_.pool();
        float last = pool.end() > 0 ? pool.column(birth_column)[pool.end() - 1] : -forever;
        for (float& time : std::span{block_.times.data(), block_.size}) {
            if (time < last && last - time < most_early) time = last;
            last = time;
        }
    }

    /// How many of the block that was just spawned are born before the first of them dies.
    [[nodiscard]] std::size_t count_in_order() const {
        const float* lifespans = layer_.pool().column(lifespan_column) + layer_.pool().end();
        float first_death = forever;
        std::size_t count = 0;
        for (; count < block_.size && block_.times[count] <= first_death; ++count)
            first_death = least(first_death, block_.times[count] + most(lifespans[count], 0.0f));
        return count;
    }

    void add_fed(double until) {
        ++blocks_;
        Placements placements;
        orders_.fed->take(block_, placements, block_limit(), until);
        keep_times_in_order();
        placements.pad(block_.size);
        Origin origin = orders_.origin;
        origin.placements = &placements;
        origin.thinning = orders_.fed_thinning;
        add_block(layer_, stepper_, block_, origin);
        deaths_.take_new();
    }

    const LayerRef& layer_;
    const Stepper& stepper_;
    BirthOrders& orders_;
    ScheduledBirths scheduled_;
    PendingDeaths deaths_;
    /// A population with other sources. Whether a death is replaced then depends on when each earlier newborn
    /// dies, so its births are run one moment at a time.
    bool is_mixed_;
    double top_up_;    ///< When a minimum count is still to be made up.
    BirthBlock block_; ///< The emitter's own births that have been taken, in order of time.
    float first_try_ = -largest;
    std::size_t tries_ = 0; ///< Since the first of this span.
    std::uint64_t blocks_ = 0;
    std::uint64_t looks_ = 0;
    std::uint64_t dropped_ = 0;
};

/// Returns how many births found no room.
WICK_COLD inline std::uint64_t give_birth(const LayerRef& layer, const Stepper& stepper, BirthOrders orders) {
    return Births{layer, stepper, orders}.run();
}

/// The same for nothing but a step's schedule.
WICK_COLD inline void give_own_births(const LayerRef& layer, const Stepper& stepper, Schedule& schedule) {
    layer.state.progress.dropped +=
        give_birth(layer, stepper, {schedule, origin_of_step(layer), layer.pool().capacity()});
}

} // namespace wick::detail

#include "../restore_macros.hpp"
