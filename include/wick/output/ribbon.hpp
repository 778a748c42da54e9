#pragma once

// Joins points into strips that face the camera.

#include "radix_sort.hpp"
#include "sinks.hpp"

#include <algorithm>
#include <optional>

namespace wick::detail {

/// A piece of a strip. It has a colour at each end, and a slice of the image.
struct RibbonSegment {
    Vec3 top, bottom;               ///< The middles of its ends. The top is toward the head.
    Vec3 top_offset, bottom_offset; ///< From those to the corners on the right.
    glm::vec4 top_color, bottom_color;
    float top_v, bottom_v;
    std::uint32_t frame;
};

/// A segment that is shorter on screen than this share of its width, or than `shortest_segment`, is left out:
/// rounding would decide which way its sides point.
inline constexpr float shortest_share = 1e-4f;
inline constexpr float shortest_segment = 1e-12f;

/// Makes the segments of one strand, given its points from the tail to the head.
template <std::invocable<const RibbonSegment&> Put>
class RibbonBuilder {
public:
    RibbonBuilder(const Camera& camera, const Sprite& tail, float head_age, const Put& put)
        : camera_{camera},
          put_{put},
          head_age_{head_age},
          per_age_{1 / most(tail.age - head_age, tiny)},
          last_{tail} {}

    void add(const Sprite& point) {
        const Vec3 along = Vec3{point.position} - last_.position;
        const Vec3 ray =
            camera_.perspective ? normalize(point.position - camera_.eye, camera_.forward) : camera_.forward;
        const Vec3 right = cross(ray, along) * camera_.handedness;
        const float size = length(right);
        if (!(size > most(mul(std::abs(point.size.x), shortest_share), shortest_segment))) return;

        Segment next{last_, right * (1 / size), size, {}};
        next.start_offset = next.right * half_width(last_);
        if (is_open() && can_mitre(next)) {
            next.start_offset =
                (open_.right + next.right) * (half_width(last_) / (1 + dot(open_.right, next.right)));
            close(next.start_offset);
        } else {
            finish();
        }
        open_ = next;
        last_ = point;
    }

    void finish() {
        if (is_open()) close(open_.right * half_width(last_));
    }

private:
    struct Segment {
        Sprite start;
        Vec3 right;
        float length;
        Vec3 start_offset;
    };

    static float half_width(const Sprite& point) { return std::abs(point.size.x) / 2; }

    [[nodiscard]] bool is_open() const { return open_.length > 0; }

    /// Whether the open segment and the next can share an edge. They cannot where it would reach so far along
    /// either that the segment folds over, or past a right angle; each then ends square.
    [[nodiscard]] bool can_mitre(const Segment& next) const {
        const float cosine = dot(open_.right, next.right);
        if (cosine < 0) return false;
        const float reach = mul(half_width(last_), std::sqrt(most(1 - cosine, 0.0f) / (1 + cosine)));
        return reach < least(open_.length, next.length) / 2;
    }

    void close(Vec3 end_offset) {
        const Sprite& start = open_.start;
        put_(RibbonSegment{last_.position, start.position, end_offset, open_.start_offset, last_.color,
                           start.color, v_at(last_), v_at(start), last_.frame});
    }

    [[nodiscard]] float v_at(const Sprite& point) const {
        return limit(mul(point.age - head_age_, per_age_), 0.0f, 1.0f);
    }

    const Camera& camera_;
    const Put& put_;
    float head_age_;
    float per_age_;
    Sprite last_;
    Segment open_{}; ///< The newest, whose far end is not yet known.
};

/// Where a strand goes on to from its newest point. It looks like that point there.
struct RibbonHead {
    Vec3 position;
    bool exists;
};

/// Working memory for the points of one layer's ribbons.
struct RibbonMemory {
    Sprite* sprites;
    std::uint32_t* in_slot;
    SortEntry* entries; ///< Two for each point.
    RibbonHead* heads;  ///< Only that of each strand's newest point is used.

    [[nodiscard]] RibbonMemory after(std::size_t points) const {
        return {sprites + points, in_slot + points, entries + 2 * points, heads + points};
    }
};

/// A layer's points, sorted into strands. Within a strand they stay in birth order.
class Strands {
public:
    /// The first `count` entries must hold each point's strand and index.
    Strands(const RibbonMemory& memory, std::size_t count)
        : memory_{memory}, sorted_{radix_sort({memory.entries, count}, memory.entries + count)} {
        for (std::size_t i = 0; i < count; ++i) memory.heads[i].exists = false;
    }

    /// The index of a strand's newest point, if it has any.
    [[nodiscard]] std::optional<std::uint32_t> newest_of(std::uint32_t strand) const {
        const auto after =
            std::upper_bound(sorted_.begin(), sorted_.end(), strand,
                             [](std::uint32_t key, const SortEntry& e) { return key < e.key; });
        if (after == sorted_.begin() || after[-1].key != strand) return std::nullopt;
        return after[-1].index;
    }

    /// Calls `put` with each segment.
    template <std::invocable<const RibbonSegment&> Put>
    void join(const Camera& camera, const Put& put) const {
        for (std::size_t first = 0, end = 0; first < sorted_.size(); first = end) {
            while (end < sorted_.size() && sorted_[end].key == sorted_[first].key) ++end;
            Sprite newest = point(end - 1);
            const RibbonHead& head = memory_.heads[sorted_[end - 1].index];
            RibbonBuilder builder{camera, point(first), head.exists ? 0 : newest.age, put};
            for (std::size_t i = first + 1; i < end; ++i) builder.add(point(i));
            if (head.exists) {
                newest.position = head.position;
                newest.age = 0;
                builder.add(newest);
            }
            builder.finish();
        }
    }

private:
    [[nodiscard]] const Sprite& point(std::size_t i) const { return memory_.sprites[sorted_[i].index]; }

    const RibbonMemory& memory_;
    std::span<const SortEntry> sorted_;
};

inline namespace WICK_ISA {

/// Gathers segments into batches for a `BillboardSink` or a `QuadSink`.
template <class Sink>
class SegmentBatcher {
public:
    explicit SegmentBatcher(Sink& sink) : sink_{sink} {}

    /// Returns whether that filled a batch, which the sink has then been given.
    bool add(const RibbonSegment& segment) {
        waiting_[count_++] = segment;
        if (count_ == lane_count) flush();
        return count_ == 0;
    }

    void flush() {
        if (count_ == 0) return;
        Patches lanes;
        for (std::size_t i = 0; i < lane_count; ++i) {
            const RibbonSegment& s = waiting_[least(i, count_ - 1)];
            set_lane(lanes.center, i, (s.top + s.bottom) * 0.5f);
            set_lane(lanes.corners[0], i, s.top - s.top_offset);
            set_lane(lanes.corners[1], i, s.top + s.top_offset);
            set_lane(lanes.corners[2], i, s.bottom + s.bottom_offset);
            set_lane(lanes.corners[3], i, s.bottom - s.bottom_offset);
            set_lane(lanes.top_color, i, s.top_color);
            set_lane(lanes.bottom_color, i, s.bottom_color);
            set_lane(lanes.top_v, i, s.top_v);
            set_lane(lanes.bottom_v, i, s.bottom_v);
            set_lane(lanes.frame, i, s.frame);
        }
        sink_.put(first_lanes(std::exchange(count_, 0)), lanes);
    }

private:
    Sink& sink_;
    std::array<RibbonSegment, lane_count> waiting_;
    std::size_t count_ = 0;
};

} // namespace WICK_ISA
} // namespace wick::detail
