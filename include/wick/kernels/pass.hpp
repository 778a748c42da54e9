#pragma once

#include "../simulation/layer_state.hpp"

namespace wick::detail {

/// What stays the same during one pass of a kernel over a layer. It is a copy on the kernel's own stack, so
/// the compiler can see that no store to a column changes it, and keep its parts in registers.
struct Pass {
    HookInputs inputs;
    float* words;
    std::size_t stride;
    std::uint32_t fresh = 0; ///< Mixed into the random streams of hooks that draw anew each step.

    WICK_INLINE explicit Pass(const LayerView& layer)
        : inputs{layer.hook_inputs()}, words{layer.pool().column(0)}, stride{layer.pool().stride()} {}

    [[nodiscard]] WICK_INLINE float* at(std::size_t column, std::size_t slot) const {
        // Left to itself the optimiser keeps a pointer for each column, runs out of registers, and updates
        // them in memory.
        WICK_OPAQUE(slot);
        return words + column * stride + slot;
    }
};

} // namespace wick::detail
