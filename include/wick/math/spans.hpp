#pragma once

// The standard conversions between vectors and spans check the concepts of ranges anew for each type, which
// is slow to compile. The headers that every game includes use these.

#include <span>
#include <vector>

namespace wick::detail {

template <class T>
std::span<const T> span_of(const std::vector<T>& items) {
    return {items.data(), items.size()};
}

template <class T>
std::vector<T> vector_of(std::span<const T> items) {
    return std::vector<T>(items.data(), items.data() + items.size());
}

} // namespace wick::detail
