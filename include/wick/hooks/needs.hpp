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
    bool pushes_alike = true; ///< Every `accelerate` hook does. See `CommonForces`.
    Shading shading{};
    // Where `Rest`, `Launched` and `BirthFrame` are among the `Data`.
    std::uint16_t rest_word = absent;
    std::uint16_t launch_word = absent;
    std::uint16_t frame_word = absent;
    bool needs_world_space = false;
    bool steers = false;
    bool steers_by_formula = true;  ///< Each `steer` hook says where its course has led.
    bool needs_short_steps = false; ///< A long step would not give its births exactly.

    static constexpr std::uint16_t absent = UINT16_MAX;

    /// Whether its newborns need more than placing.
    [[nodiscard]] bool sets_out() const { return steers || launch_word != absent || frame_word != absent; }
};

/// A unit of storage for the `State` of emit hooks.
struct alignas(16) StateBlock {
    std::array<std::byte, 16> bytes;
};

/// A `Data` struct takes whole 32-bit words, and each word a column of the pool.
template <class T>
inline constexpr std::size_t words_in = (sizeof(T) + sizeof(float) - 1) / sizeof(float);

} // namespace wick::detail
