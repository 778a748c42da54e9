#pragma once

#include "vec3.hpp"

#include <initializer_list>
#include <memory>
#include <span>
#include <vector>

namespace wick {

/// Points that are joined by straight lines, in one strip or several. It keeps a copy of them, which all
/// copies of the polyline share.
class Polyline {
public:
    using Strip = std::vector<Vec3>;

    /// A line from the origin to (1, 0, 0).
    Polyline() : Polyline{Vec3{}, Vec3{1, 0}} {}
    Polyline(std::initializer_list<Vec3> points) : Polyline(std::vector<Strip>(1, Strip(points))) {}

    /// The gap from one strip to the next has no length. `check` reports a strip with no points.
    explicit Polyline(std::span<const Strip> strips) {
        Shared data{{strips.begin(), strips.end()}};
        for (const Strip& strip : strips) {
            for (std::size_t i = 0; i < strip.size(); ++i) {
                const Vec3 point = detail::is_usable(strip[i]) ? strip[i] : Vec3{};
                if (i > 0) {
                    const Vec3 from = data.points.back();
                    data.segments.push_back({from, point - from, data.length});
                    data.length += detail::length(point - from);
                }
                data.points.push_back(point);
            }
        }
        if (data.points.empty()) data.points.emplace_back();
        if (data.segments.empty()) data.segments.push_back({data.points[0], {}, 0});
        shared_ = std::make_shared<const Shared>(std::move(data));
    }

    // A move would leave it with no points at all.
    Polyline(const Polyline&) = default;
    Polyline& operator=(const Polyline&) = default;

    [[nodiscard]] std::span<const Strip> strips() const { return shared_->strips; }
    /// Of all the strips, in order. There is at least one.
    [[nodiscard]] std::span<const Vec3> points() const { return shared_->points; }
    [[nodiscard]] std::size_t segment_count() const { return shared_->segments.size(); }
    [[nodiscard]] float length() const { return shared_->length; }

    struct Place {
        Vec3 position;
        Vec3 slope; ///< How the position changes with what was asked for.
        float left; ///< How much more would reach the end of its segment.
    };

    /// The place at a distance from the start. Past either end it goes straight on.
    [[nodiscard]] Place at_distance(float distance) const {
        std::size_t low = 0;
        for (std::size_t high = segment_count() - 1; low < high;) {
            const std::size_t middle = (low + high + 1) / 2;
            if (shared_->segments[middle].start <= distance)
                low = middle;
            else
                high = middle - 1;
        }
        const Segment& segment = shared_->segments[low];
        const Vec3 direction = detail::normalize(segment.way, {});
        const float end = low + 1 < segment_count() ? shared_->segments[low + 1].start : length();
        return {segment.from + direction * (distance - segment.start), direction, end - distance};
    }

    /// The same where each segment counts as 1, however long it is.
    [[nodiscard]] Place at_segment(float index) const {
        const float whole = detail::limit(std::floor(index), 0.0f, static_cast<float>(segment_count() - 1));
        const Segment& segment =
            shared_->segments[detail::least(static_cast<std::size_t>(whole), segment_count() - 1)];
        return {segment.from + segment.way * (index - whole), segment.way, whole + 1 - index};
    }

private:
    struct Segment {
        Vec3 from, way;
        float start; ///< The length of those before it.
    };

    struct Shared {
        std::vector<Strip> strips;
        std::vector<Vec3> points{};
        std::vector<Segment> segments{};
        float length = 0;
    };

    std::shared_ptr<const Shared> shared_;
};

} // namespace wick
