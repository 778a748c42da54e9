#pragma once

// Finds the points that a layer's particles leave behind them in a step.

#include "inbox.hpp"

namespace wick::detail {

/// How many of a trail's points are due before a parent reaches an age. They fall at whole multiples of the
/// interval. One that is due at the very edge of a step belongs to the next, whichever way the age is
/// rounded.
inline double points_before(float age, const Trail& trail) {
    const auto exact = static_cast<double>(age);
    const double allowance = 2 * clock_slack + mul(exact, 2 * float_epsilon);
    return most(std::ceil(mul(exact - allowance, static_cast<double>(trail.per_second))), 0.0);
}

/// One child, as a parent that leaves a trail in it needs it.
struct TrailEnd {
    const Trail& trail;
    std::uint32_t index;
    Inbox& inbox;
    LayerRef layer;
    const Stepper& stepper;
    std::size_t trail_count; ///< How many trails the parent leaves in all.
};

/// Leaves one trail's points for particles that are about to be taken through a step. A point is a copy of
/// its parent that is stepped to just that moment, so it is on the parent's true path, bounces and all, and
/// has the colour of that moment. Copies wait in the pool's scratch slots until there are enough to fill
/// them.
class TrailSampler {
public:
    TrailSampler(const LayerRef& parent, const Program& program, const TrailEnd& child, bool newborn)
        : parent_{parent},
          program_{program},
          child_{child},
          newborn_{newborn},
          most_wasted_{child.inbox.room +
                       parent.pool().capacity() * full_shares / most(child.trail_count, full_shares)} {}

    void leave_points(std::size_t first_slot) {
        const Pool& pool = parent_.pool();
        for (std::size_t slot = first_slot; slot < pool.end(); ++slot)
            if (pool.column(lifespan_column)[slot] > 0) follow(slot);
        flush();
    }

private:
    /// Up to this many trails may each find that every parent has died. More share that allowance.
    static constexpr std::size_t full_shares = 4;

    void follow(std::size_t slot) {
        const Pool& pool = parent_.pool();
        const float birth = pool.column(birth_column)[slot];
        const float from = newborn_ ? 0 : parent_.before() - birth;
        const float to = least(parent_.now() - birth, pool.column(lifespan_column)[slot]);
        double next = points_before(from, child_.trail);
        const double end = points_before(to, child_.trail);
        if (next >= end) return;

        Inbox& inbox = child_.inbox;
        if (end - next > static_cast<double>(room()) && !inbox.is_purged) purge();
        const double born = parent_.state.progress.epoch + static_cast<double>(birth);
        const auto per_second = static_cast<double>(child_.trail.per_second);
        const double first_seen = limit(std::ceil(mul(inbox.unseen_before - born, per_second)), next, end);
        inbox.skipped += static_cast<std::uint64_t>(first_seen - std::exchange(next, first_seen));
        for (; next < end && room() > 0 && slot != last_killed_; ++next) {
            const double age = next / per_second;
            const float share = limit((static_cast<float>(age) - from) / most(to - from, tiny), 0.0f, 1.0f);
            add(slot, static_cast<float>(age), born + age, share);
        }
        if (slot != last_killed_) inbox.dropped += static_cast<std::uint64_t>(end - next);
    }

    /// Copies that die on the way take no room, but they cost as much, so their number has a limit too.
    [[nodiscard]] std::size_t room() const {
        const Inbox& inbox = child_.inbox;
        return inbox.wasted < most_wasted_ ? inbox.room - inbox.points.size() - count_ : 0;
    }

    /// Makes room by forgetting the points that would be dead by the end of the step.
    void purge() {
        flush();
        Inbox& inbox = child_.inbox;
        const double longest = sample_lifespans(child_.layer, child_.stepper).bound();
        inbox.unseen_before = most(inbox.unseen_before, parent_.step.end - longest);
        inbox.is_purged = true;
        inbox.skipped +=
            std::erase_if(inbox.points, [&](const TrailPoint& p) { return p.time < inbox.unseen_before; });
    }

    void add(std::size_t slot, float age, double time, float share) {
        const Pool& pool = parent_.pool();
        const std::size_t copy = pool.shape().first_scratch() + count_;
        for (std::size_t c = 0, columns = pool.shape().columns(); c < columns; ++c)
            write(pool.column(c) + copy, read<std::uint32_t>(pool.column(c) + slot));
        ages_[count_] = age;
        waiting_[count_] = {time, static_cast<std::uint32_t>(slot), share};
        if (++count_ == scratch_slots) flush();
    }

    void flush() {
        if (count_ == 0) return;
        const Pool& pool = parent_.pool();
        const std::size_t first = pool.shape().first_scratch();
        std::fill_n(pool.column(lifespan_column) + first + count_, scratch_slots - count_, vacant);
        std::array<Preview, scratch_slots> previews;
        {
            const Muted muted{parent_.state};
            program_.preview(parent_,
                             {.first_slot = first, .ages = {ages_.data(), count_}, .newborn = newborn_},
                             previews);
        }
        parent_.state.work += count_;
        for (std::size_t i = 0; i < count_; ++i) {
            const Waiting& w = waiting_[i];
            if (!previews[i].is_alive) { // It dies on contact first.
                ++child_.inbox.wasted;
                last_killed_ = w.slot;
                continue;
            }
            child_.inbox.points.push_back(
                {w.time, child_.index, read<std::uint32_t>(pool.column(id_column) + w.slot),
                 previews[i].position, inheritance_of(pool, w.slot, previews[i].color), w.slot, w.share});
        }
        count_ = 0;
    }

    struct Waiting {
        double time;
        std::uint32_t slot;
        float share;
    };

    const LayerRef& parent_;
    const Program& program_;
    const TrailEnd& child_;
    bool newborn_;
    std::size_t most_wasted_;
    std::size_t count_ = 0;
    std::size_t last_killed_ = SIZE_MAX; ///< The slot of a parent that is known to leave no more points.
    std::array<float, scratch_slots> ages_{};
    std::array<Waiting, scratch_slots> waiting_;
};

/// The copies do not run `update` hooks, which may have effects of their own. Once the parents have, each of
/// the newest points gets its share of how far those moved its parent.
inline void add_displacements(Inbox& inbox, const Pool& parents) {
    constexpr std::uint32_t done = UINT32_MAX;
    for (std::size_t i = inbox.points.size(); i > 0 && inbox.points[i - 1].slot != done; --i) {
        TrailPoint& point = inbox.points[i - 1];
        if (parents.shape().has_displacements)
            point.position +=
                parents.vector_at(parents.shape().displacement_column(), point.slot) * point.share;
        point.slot = done;
    }
}

} // namespace wick::detail
