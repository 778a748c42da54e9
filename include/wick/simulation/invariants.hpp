#pragma once

// All that must hold for a layer between two calls. WICK_CHECK_INVARIANTS has it checked after each.

#include "layer_state.hpp"

#include <cstdio>

namespace wick::detail {

/// What is wrong with a living particle, or null.
inline const char* broken_particle(const LayerView& layer, std::size_t slot) {
    const Pool& pool = layer.pool();
    for (std::size_t c = position_column; c <= lifespan_column; ++c)
        if (!is_finite(pool.column(c)[slot])) return "a living particle has a value that is not finite";
    if (pool.column(birth_column)[slot] > layer.now()) return "a particle is born after the present";
    return nullptr;
}

/// What is wrong with the flags that only spare a test, or null.
inline const char* broken_flag(const LayerView& layer) {
    const InstanceState& instance = layer.instance;
    const Step& step = instance.step;
    if (step.is_at_rest &&
        (step.to.position != instance.target.position || step.to.rotation != instance.target.rotation))
        return "an instance at rest has a move or turn to make";
    if (instance.is_tinted != instance.changes_sprites()) return "an instance's tint has not been noted";
    if (layer.state.is_tinted == same_bits<glm::vec4>(layer.state.controls.tint, {1, 1, 1, 1}))
        return "a layer's tint has not been noted";
    if (layer.state.away > 0 && layer.state.remote == nullptr)
        return "particles are away, but nothing holds them";
    return nullptr;
}

/// The first thing that is wrong with a layer, or null.
inline const char* broken_invariant(const LayerView& layer) {
    if (const char* broken = broken_flag(layer)) return broken;
    const Pool& pool = layer.pool();
    if (pool.stride() == 0) return pool.end() == 0 ? nullptr : "a pool with no memory has particles";
    if (!pool.has_sound_guards()) return "a column has run past its end";
    if (pool.end() > pool.shape().slot_count()) return "the end is past the last slot";
    if (pool.alive() > pool.capacity()) return "more are alive than the capacity";
    if (layer.step.end < layer.state.progress.epoch) return "the epoch is ahead of the clock";

    const float* lifespans = pool.column(lifespan_column);
    for (std::size_t i = 0; i < pool.laid() + overhang; ++i)
        if (lifespans[pool.end() + i] != vacant) return "a slot just past the end is not vacant";
    for (std::size_t i = 0; i < pool.laid(); ++i)
        if (read<std::uint32_t>(pool.column(id_column) + pool.end() + i) !=
            static_cast<std::uint32_t>(layer.state.laid.end_id - pool.laid() + i))
            return "a slot that is laid has been overwritten";

    std::size_t alive = 0;
    for (std::size_t slot = 0; slot < pool.end(); ++slot) {
        if (layer.is_alive(slot)) {
            ++alive;
            if (const char* broken = broken_particle(layer, slot)) return broken;
        } else if (lifespans[slot] > 0 && (layer.state.watches_deaths() || !layer.state.traits.closed_form)) {
            return "a death has not been dealt with";
        }
    }
    return alive == pool.alive() ? nullptr : "the count of the living is wrong";
}

/// Takes what a `broken_invariant` returns.
inline void assert_sound(const char* broken) {
    if (broken != nullptr) std::fprintf(stderr, "wick: %s\n", broken);
    WICK_ASSERT(broken == nullptr);
}

} // namespace wick::detail
