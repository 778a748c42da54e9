#pragma once

#include <cstddef>

namespace wick_test {

/// How often any thread has called any form of `operator new`. Catch2's macros allocate, so take the
/// difference of two counts with no macro between them.
[[nodiscard]] std::size_t allocations();

} // namespace wick_test
