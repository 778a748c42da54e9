#pragma once

#include "../simulation/layer_state.hpp"

namespace wick::detail {

struct ThreeColumns {
    float *first, *second, *third;
};

/// What stays the same during one pass of a kernel over a layer. It is a copy on the kernel's own stack, so
/// the compiler can see that no store to a column changes it, and keep its parts in registers.
struct Pass {
    HookInputs inputs;
    float* words;
    std::size_t stride;
    std::uint32_t fresh = 0; ///< Mixed into the random streams of hooks that draw anew each step.

    WICK_INLINE explicit Pass(const LayerView& layer)
        : inputs{layer.hook_inputs()}, words{layer.pool().column(0)}, stride{layer.pool().stride()} {}

    /// For hooks that have no `Data`, and so need no pool.
    WICK_INLINE explicit Pass(const HookInputs& given) : inputs{given}, words{nullptr}, stride{0} {}

    [[nodiscard]] WICK_INLINE float* at(std::size_t column, std::size_t slot) const {
        // Left to itself the optimiser keeps a pointer for each column, runs out of registers, and updates
        // them in memory.
        WICK_OPAQUE(slot);
        return words + column * stride + slot;
    }

    /// The same in three columns that follow each other.
    [[nodiscard]] WICK_INLINE ThreeColumns three_at(std::size_t column, std::size_t slot) const {
        // Each is then reached from two registers, with no instruction of its own.
        float* first = at(column, slot);
        std::size_t bytes = stride * sizeof(float);
        WICK_OPAQUE_TOGETHER(first, bytes);
        auto* second = reinterpret_cast<std::byte*>(first) + bytes;
        return {first, reinterpret_cast<float*>(second), reinterpret_cast<float*>(second + bytes)};
    }
};

} // namespace wick::detail
