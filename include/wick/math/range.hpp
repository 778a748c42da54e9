#pragma once

namespace wick {

/// A value drawn uniformly from `min` to `max`. A single number is a range that does not vary.
struct Range {
    float min = 0;
    float max = 0;

    Range() = default;
    constexpr Range(float value) : min{value}, max{value} {}
    constexpr Range(float low, float high) : min{low}, max{high} {}

    friend bool operator==(const Range&, const Range&) = default;
};

} // namespace wick
