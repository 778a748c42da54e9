#pragma once

#include "../simulation/births.hpp"
#include "layer_plan.hpp"

namespace wick::detail {

/// Where a parent was when a point of its trail was due.
struct TrailPoint {
    double time;
    std::uint32_t trail; ///< Its place among the child's `trails`.
    std::uint32_t parent_id;
    Vec3 position; ///< In the parent's space.
    Inheritance inheritance;
    /// Until the parent has been stepped: its slot, and how much of its step comes before the point.
    std::uint32_t slot;
    float share;
};

/// How far a child has read in the events of one parent, for one sub-emitter or for the ends of one trail.
struct FeedCursor {
    double key;          ///< The time of the next birth, moved a little to settle ties.
    std::uint32_t feed;  ///< Counts through the child's sub-emitters, and then its trails.
    std::uint32_t event; ///< Its place in the parent's events.
    std::uint32_t left;  ///< Births still to come from that event.
};

/// What waits for one layer within a step, after its parents have run and before it does. Between steps it is
/// empty, so a snapshot need not hold it. All trails into a layer share it, which bounds its size.
struct Inbox {
    std::vector<TrailPoint> points; ///< Never more than it has reserved.
    std::vector<FeedCursor> cursors;
    std::size_t room = 0;
    double unseen_before = -never; ///< Births before this time would leave no trace.
    bool is_purged = false;        ///< Whether `unseen_before` already allows for the child's lifespans.
    std::uint64_t skipped = 0;     ///< Points that were too early.
    std::uint64_t dropped = 0;     ///< Points that found no room.
    std::uint64_t wasted = 0;      ///< Points that were looked for, but whose parent was dead by then.

    explicit Inbox(const LayerPlan& plan) {
        if (!plan.trails.empty()) room = plan.settings.capacity + block_births;
        points.reserve(room);
        cursors.reserve(plan.sub_emitters.size() + plan.trails.size());
    }

    void clear() {
        points.clear();
        cursors.clear();
        unseen_before = -never;
        is_purged = false;
        skipped = dropped = wasted = 0;
    }
};

} // namespace wick::detail
