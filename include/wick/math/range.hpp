#pragma once

#include "scalar.hpp"

namespace wick {

/// A value drawn uniformly from `min` to `max`. A single number is a range that does not vary.
struct Range {
    float min = 0;
    float max = 0;

    Range() = default;
    template <detail::Number T>
    constexpr Range(T value) : Range(value, value) {}
    template <detail::Number Low, detail::Number High>
    constexpr Range(Low low, High high) : min{static_cast<float>(low)}, max{static_cast<float>(high)} {}

    friend bool operator==(const Range&, const Range&) = default;
};

} // namespace wick
