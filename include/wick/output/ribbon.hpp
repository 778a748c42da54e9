#pragma once

// Joins points into strips that face the camera.

#include "sinks.hpp"

namespace wick::detail::inline WICK_ISA {

/// Takes the points of strips, each from its tail to its head, and gives a `BillboardSink` or a `QuadSink` a
/// segment between each two. It lays them side by side in columns, where a batch of segments finds its
/// neighbours by loading one place to the left or right.
template <Sink PatchSink>
class StripJoiner {
public:
    StripJoiner(const View& view, PatchSink& sink) : sight_{Camera{view}}, sink_{sink} {}

    /// Adds the point in `slot`, with a place, a texture coordinate and an age that may differ from its
    /// own. A point that is all but on the one before it is left out: rounding would decide where their sides
    /// point.
    WICK_INLINE void add(const PointTarget& points, std::size_t slot, Vec3 place, float v,
                         [[maybe_unused]] float own_age, bool starts_strip) {
        constexpr float shortest_share = 1e-4f;
        const float width = std::abs(*points.at(PointTarget::width, slot));
        const Vec3 gap = place - last_;
        const float longest = most(std::abs(gap.x), most(std::abs(gap.y), std::abs(gap.z)));
        if (!starts_strip && !(longest > width * shortest_share)) return;
        if (count_ == most_points) flush(false);
        last_ = place;
        const std::size_t i = count_++;
        columns_[position][i] = place.x;
        columns_[position + 1][i] = place.y;
        columns_[position + 2][i] = place.z;
        columns_[half_width][i] = width / 2;
        columns_[along][i] = v;
        columns_[joined][i] = starts_strip ? 0.0f : 1.0f;
        const float* looks = points.at(PointTarget::color, slot);
        columns_[color][i] = looks[0];
        columns_[color + 1][i] = looks[points.stride];
        columns_[color + 2][i] = looks[2 * points.stride];
        columns_[color + 3][i] = looks[3 * points.stride];
        write(&columns_[frame][i], read<std::uint32_t>(points.at(PointTarget::frame, slot)));
        if constexpr (PatchSink::shows_identity) {
            columns_[age][i] = own_age;
            write(&columns_[id][i], read<std::uint32_t>(points.ids + slot));
        }
    }

    void finish() { flush(true); }

private:
    /// What is known of point i. The last two are of the segment that ends at it, and the length is 0 if none
    /// does.
    enum Column : std::uint8_t {
        position = 0,
        half_width = 3,
        along = 4,
        joined = 5,
        color = 6,
        frame = 10,
        age = 11,
        id = 12,
        side = 13,
        length = 16,
        mitre = 17,
        is_mitred = 20,
        columns = 21
    };

    /// The columns that `add` fills.
    static constexpr std::size_t given = PatchSink::shows_identity ? side : age;
    static constexpr std::size_t most_points = 128;
    /// A segment needs the point before it and the one after it, so so many stay for the next flush.
    static constexpr std::size_t carried = 3;

    [[nodiscard]] WICK_INLINE Floats load(std::size_t column, std::size_t i) const {
        return Floats::load(&columns_[column][i]);
    }
    [[nodiscard]] WICK_INLINE Vec3s load3(std::size_t column, std::size_t i) const {
        return {load(column, i), load(column + 1, i), load(column + 2, i)};
    }
    [[nodiscard]] WICK_INLINE Colors color_at(std::size_t i) const {
        return {load(color, i), load(color + 1, i), load(color + 2, i), load(color + 3, i)};
    }
    WICK_INLINE void store3(std::size_t column, std::size_t i, const Vec3s& value) {
        value.x.store(&columns_[column][i]);
        value.y.store(&columns_[column + 1][i]);
        value.z.store(&columns_[column + 2][i]);
    }

    WICK_COLD WICK_KERNEL void flush(bool is_last) {
        if (count_ < 2) return;
        for (std::size_t c = 0; c < given; ++c) {
            Floats{0.0f}.store(&columns_[c][count_]);
            Floats{0.0f}.store(&columns_[c][count_ + lane_count]);
        }
        for (std::size_t c = side; c < mitre; ++c) columns_[c][0] = 0;
        for (std::size_t i = 1; i < count_ + lane_count; i += lane_count) find_sides(i);
        for (std::size_t i = 0; i < count_; i += lane_count) find_mitres(i);
        const std::size_t end = is_last ? count_ : count_ - 1;
        for (std::size_t i = first_top_; i < end; i += lane_count)
            put_segments(i, least(end - i, lane_count));
        for (std::size_t c = 0; c < given && !is_last; ++c)
            std::memcpy(columns_[c].data(), &columns_[c][count_ - carried], carried * sizeof(float));
        count_ = carried;
        first_top_ = carried - 1;
    }

    /// The unit vector to the right of each segment, and how long the segment looks.
    WICK_INLINE void find_sides(std::size_t i) {
        const Vec3s top = load3(position, i);
        const Vec3s ray = sight_.ray_to(top);
        const Vec3s across = wick::cross(ray, top - load3(position, i - 1));
        const Floats square = wick::dot(across, across);
        const Mask exists = (load(joined, i) > 0.0f) & is_workable(square);
        store3(side, i, across * keep(exists, sight_.handedness / sqrt(square)));
        keep(exists, sqrt(square / wick::dot(ray, ray))).store(&columns_[length][i]);
    }

    /// Whether the two segments at each point can share an edge. They cannot where it would reach so far
    /// along either that the segment folds over, or past a right angle; each then ends square.
    WICK_INLINE void find_mitres(std::size_t i) {
        const Vec3s before = load3(side, i);
        const Vec3s after = load3(side, i + 1);
        const Floats cosine = wick::dot(before, after);
        const Floats stretched = load(half_width, i) / (1.0f + cosine);
        const Floats reach_square = stretched * load(half_width, i) * maximum(1.0f - cosine, 0.0f);
        const Floats room = minimum(load(length, i), load(length, i + 1)) * 0.5f;
        store3(mitre, i, (before + after) * stretched);
        keep((cosine >= 0.0f) & (reach_square < room * room), 1.0f).store(&columns_[is_mitred][i]);
    }

    /// The segments whose tops are the points from `i` on.
    WICK_INLINE void put_segments(std::size_t i, std::size_t count) {
        const Mask active = first_lanes(count) & (load(length, i) > 0.0f);
        if (!any(active)) return;
        const Vec3s right = load3(side, i);
        const auto offset_at = [&](std::size_t point) WICK_LAMBDA {
            return select(load(is_mitred, point) > 0.0f, load3(mitre, point),
                          right * load(half_width, point));
        };
        const Vec3s top = load3(position, i);
        const Vec3s bottom = load3(position, i - 1);
        const Vec3s top_offset = offset_at(i);
        const Vec3s bottom_offset = offset_at(i - 1);
        sink_.put(active,
                  {{top - top_offset, top + top_offset, bottom + bottom_offset, bottom - bottom_offset},
                   (top + bottom) * 0.5f,
                   color_at(i),
                   color_at(i - 1),
                   load(along, i),
                   load(along, i - 1),
                   PatchSink::shows_identity ? load(age, i) : 0.0f,
                   PatchSink::shows_identity ? load(age, i - 1) : 0.0f,
                   PatchSink::shows_identity ? bits_of(load(id, i)) : 0U,
                   Uints::load(&columns_[frame][i])},
                  sight_);
    }

    Sight sight_;
    PatchSink& sink_;
    Vec3 last_;
    std::size_t count_ = 0;
    std::size_t first_top_ = 1;
    std::array<std::array<float, most_points + 2 * lane_count>, columns> columns_; // Not cleared.
};

} // namespace wick::detail::inline WICK_ISA
