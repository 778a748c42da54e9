#pragma once

// What a policy asks of the engine, as plain values. traits.hpp works them out.

#include "../core/shading.hpp"

#include <array>
#include <cstddef>
#include <cstdint>

namespace wick::detail {

/// What the engine needs to know of a policy.
struct Traits {
    std::size_t data_words = 0;
    std::size_t state_blocks = 0;
    bool emits = false;
    bool replaces_dead = false;
    bool emits_besides = false; ///< It has an emit hook that is not a population's.
    /// Motion has a formula: particles keep their starting state, and are moved only on output.
    bool closed_form = true;
    bool spawns_by_id = true; ///< Every `spawn` hook does. See `Drafts`.
    Shading shading{};
    std::uint16_t rest_word = no_rest; ///< Where `Rest` is among the `Data`.
    bool needs_world_space = false;

    static constexpr std::uint16_t no_rest = UINT16_MAX;
};

/// A unit of storage for the `State` of emit hooks.
struct alignas(16) StateBlock {
    std::array<std::byte, 16> bytes;
};

/// A `Data` struct takes whole 32-bit words, and each word a column of the pool.
template <class T>
inline constexpr std::size_t words_in = (sizeof(T) + sizeof(float) - 1) / sizeof(float);

} // namespace wick::detail
