#pragma once

#include "spans.hpp"
#include "traceable.hpp"

#include <bit>
#include <initializer_list>
#include <memory>

namespace wick {
inline namespace WICK_ISA {

/// A place on a `Polyline` in each lane.
struct PathPlaces {
    Vec3s position;
    Vec3s slope; ///< How the position changes with what was asked for.
    Floats left; ///< How much more would reach the end of its segment.
};

} // namespace WICK_ISA

/// Points that are joined by straight lines, in one strip or several. It keeps a copy of them, which all
/// copies of the polyline share.
class Polyline {
public:
    using Strip = std::vector<Vec3>;

    /// A line from the origin to (1, 0, 0).
    Polyline() : Polyline{Vec3{}, Vec3{1, 0}} {}
    Polyline(std::initializer_list<Vec3> points)
        : Polyline(detail::span_of(std::vector<Strip>(1, Strip(points)))) {}

    /// The gap from one strip to the next has no length. `check` reports a strip with no points.
    explicit Polyline(std::span<const Strip> strips) {
        Shared data{detail::vector_of(strips)};
        for (const Strip& strip : strips) {
            for (std::size_t i = 0; i < strip.size(); ++i) {
                const Vec3 point = detail::is_usable(strip[i]) ? strip[i] : Vec3{};
                if (i > 0) data.add_segment(data.points.back(), point);
                data.points.push_back(point);
            }
        }
        if (data.points.empty()) data.points.emplace_back();
        if (data.segments[Column::start].empty()) data.add_segment(data.points[0], data.points[0]);
        shared_ = std::make_shared<const Shared>(std::move(data));
    }

    // A move would leave it with no points at all.
    Polyline(const Polyline&) = default;
    Polyline& operator=(const Polyline&) = default;

    [[nodiscard]] std::span<const Strip> strips() const { return detail::span_of(shared_->strips); }
    /// Of all the strips, in order. There is at least one.
    [[nodiscard]] std::span<const Vec3> points() const { return detail::span_of(shared_->points); }
    [[nodiscard]] std::size_t segment_count() const { return shared_->segments[Column::start].size(); }
    [[nodiscard]] float length() const { return shared_->length; }

    /// The places at distances from the start. Past either end it goes straight on.
    [[nodiscard]] PathPlaces at_distance(Floats distance) const {
        const std::size_t last = segment_count() - 1;
        Floats found = 0.0f;
        for (std::size_t stride = std::bit_floor(last); stride > 0; stride /= 2) {
            const Floats probe = minimum(found + static_cast<float>(stride), static_cast<float>(last));
            found = select(number(Column::start, truncate(probe)) <= distance, probe, found);
        }
        const Uints segment = truncate(found);
        const Vec3s direction = vector(Column::direction, segment);
        return {vector(Column::from, segment) + direction * (distance - number(Column::start, segment)),
                direction, number(Column::end, segment) - distance};
    }

    /// The same where each segment counts as 1, however long it is.
    [[nodiscard]] PathPlaces at_segment(Floats index) const {
        const Floats whole = clamp(floor(index), 0.0f, static_cast<float>(segment_count() - 1));
        const Vec3s way = vector(Column::way, truncate(whole));
        return {vector(Column::from, truncate(whole)) + way * (index - whole), way, whole + 1.0f - index};
    }

private:
    /// `start` and `end` are distances from the start of the polyline.
    struct Column {
        static constexpr std::size_t from = 0, way = 3, direction = 6, start = 9, end = 10, count = 11;
    };

    struct Shared {
        std::vector<Strip> strips;
        std::vector<Vec3> points{};
        std::array<std::vector<float>, Column::count> segments{};
        float length = 0;

        void add_segment(Vec3 first, Vec3 last) {
            std::size_t column = 0;
            for (const Vec3 v : {first, last - first, detail::normalize(last - first, {})})
                for (const float part : {v.x, v.y, v.z}) segments[column++].push_back(part);
            segments[Column::start].push_back(length);
            length += detail::length(last - first);
            segments[Column::end].push_back(length);
        }
    };

    [[nodiscard]] WICK_INLINE Floats number(std::size_t column, Uints segment) const {
        return detail::from_bits(detail::look_up<float>(detail::span_of(shared_->segments[column]), segment));
    }
    [[nodiscard]] WICK_INLINE Vec3s vector(std::size_t column, Uints segment) const {
        return {number(column, segment), number(column + 1, segment), number(column + 2, segment)};
    }

    std::shared_ptr<const Shared> shared_;
};

} // namespace wick
