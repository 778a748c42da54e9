#pragma once

#include <cstddef>
#include <cstdint>
#include <new>

namespace wick_test {

/// How often any thread has called any form of `operator new`. Catch2's macros allocate, so take the
/// difference of two counts with no macro between them.
[[nodiscard]] std::size_t allocations();

/// How many bytes have been asked for and not yet freed.
[[nodiscard]] std::int64_t heap_bytes();

/// Makes one allocation fail, after `spared` more have succeeded. With a negative number, none fails.
void fail_allocation_after(std::int64_t spared);

/// Runs `call` with one allocation failing. Returns whether it got that far.
template <class Call>
bool runs_out_of_memory(std::int64_t spared, const Call& call) {
    fail_allocation_after(spared);
    try {
        call();
    } catch (const std::bad_alloc&) {
        return true;
    }
    fail_allocation_after(-1);
    return false;
}

} // namespace wick_test
