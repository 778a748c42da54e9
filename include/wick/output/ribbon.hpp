#pragma once

// Joins points into strips that face the camera.

#include "quad_geometry.hpp"
#include "radix_sort.hpp"

#include <vector>

namespace wick::detail {

/// Makes the segments of one strand, given its points from the tail to the head.
template <std::invocable<const Patch&> Put>
class RibbonBuilder {
public:
    RibbonBuilder(const View& view, const Sprite& tail, float head_age, const Put& put)
        : view_{view},
          put_{put},
          head_age_{head_age},
          per_age_{1 / most(tail.age - head_age, 1e-9f)},
          last_{tail} {}

    void add(const Sprite& point) {
        const Vec3 along = Vec3{point.position} - last_.position;
        const Vec3 right = Sight{view_, point.position}.right_of(along);
        const float size = length(right);
        // A segment with no length on screen has no sides either.
        if (!(size > most(mul(std::abs(point.size.x), 1e-4f), 1e-12f))) return;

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
        const Vec3 top = last_.position;
        const Vec3 bottom = start.position;
        put_(Patch{
            {top - end_offset, top + end_offset, bottom + open_.start_offset, bottom - open_.start_offset},
            (top + bottom) * 0.5f,
            last_.color,
            start.color,
            last_.frame,
            v_at(last_),
            v_at(start)});
    }

    [[nodiscard]] float v_at(const Sprite& point) const {
        return limit(mul(point.age - head_age_, per_age_), 0.0f, 1.0f);
    }

    const View& view_;
    const Put& put_;
    float head_age_;
    float per_age_;
    Sprite last_;
    Segment open_{}; ///< The newest, whose far end is not yet known.
};

/// The points of a layer's ribbons, and the memory to sort them into strands.
struct RibbonPoints {
    std::vector<Sprite> sprites;
    std::vector<std::uint32_t> strands;
    std::vector<SortEntry> entries;

    explicit RibbonPoints(std::size_t capacity = 0)
        : sprites(capacity), strands(capacity), entries(2 * capacity) {}

    /// Calls `put` with each segment. The first `points` sprites are particles, each strand's from the oldest
    /// on. The rest, up to `count`, are heads: they give only a place, and look like the point before them.
    template <std::invocable<const Patch&> Put>
    void build(std::size_t points, std::size_t count, const View& view, const Put& put) {
        for (std::uint32_t i = 0; i < count; ++i) entries[i] = {strands[i], i};
        const std::span<const SortEntry> sorted = radix_sort({entries.data(), count}, entries.data() + count);
        for (std::size_t first = 0, end = 0; first < count; first = end) {
            while (end < count && sorted[end].key == sorted[first].key) ++end;
            if (sorted[first].index >= points) continue;
            const std::uint32_t newest = sorted[end - 1].index;
            const Sprite* last = &sprites[sorted[first].index];
            RibbonBuilder builder{view, *last, newest < points ? sprites[newest].age : 0, put};
            for (std::size_t i = first + 1; i < end; ++i) {
                Sprite point = sprites[sorted[i].index];
                if (sorted[i].index >= points) {
                    point = *last;
                    point.position = sprites[sorted[i].index].position;
                    point.age = 0;
                } else {
                    last = &sprites[sorted[i].index];
                }
                builder.add(point);
            }
            builder.finish();
        }
    }
};

} // namespace wick::detail
