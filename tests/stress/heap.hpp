#pragma once

#include <cstddef>

namespace wick_test {

/// The bytes that have been allocated and not yet freed.
[[nodiscard]] std::size_t live_heap_bytes();

} // namespace wick_test
