#pragma once

// Moves batches between a pool's columns and registers.

#include "../core/batch.hpp"
#include "pass.hpp"

namespace wick::detail::inline WICK_ISA {

static_assert(lane_count <= widest_batch);

WICK_INLINE Floats load(const Pass& pass, std::size_t column, std::size_t slot) {
    return Floats::load(pass.at(column, slot));
}

WICK_INLINE Vec3s load3(const Pass& pass, std::size_t column, std::size_t slot) {
    return {load(pass, column, slot), load(pass, column + 1, slot), load(pass, column + 2, slot)};
}

WICK_INLINE void store3(const Pass& pass, std::size_t column, std::size_t slot, const Vec3s& value) {
    value.x.store(pass.at(column, slot));
    value.y.store(pass.at(column + 1, slot));
    value.z.store(pass.at(column + 2, slot));
}

WICK_INLINE Mask alive_at(const Pass& pass, std::size_t slot, Floats now) {
    return now - load(pass, birth_column, slot) < load(pass, lifespan_column, slot);
}

/// Gives the parts that a kernel has no use for a value, in case a hook reads them.
WICK_INLINE void begin_work(Work& work, std::size_t slot) {
    work.slot = slot;
    work.dt = work.early = 0.0f;
    work.start_position = work.particle.position;
    work.start_velocity = work.particle.velocity;
    work.launch = {Vec3{0, 1, 0}, 0.0f, 0.0f};
    work.mixed_id = 0U;
    work.has_mixed_id = work.varies = false;
}

/// Loads the stored state, with ages as of `now`.
WICK_INLINE void load_work(Work& work, const Pass& pass, std::size_t slot, Floats now) {
    Batch<>& p = work.particle;
    p.position = load3(pass, position_column, slot);
    p.velocity = load3(pass, velocity_column, slot);
    p.age = now - load(pass, birth_column, slot);
    p.lifespan = load(pass, lifespan_column, slot);
    p.id = Uints::load(pass.at(id_column, slot));
    work.active = p.age < p.lifespan;
    begin_work(work, slot);
}

WICK_INLINE Mask is_broken(const Batch<>& p) {
    const Vec3s sum = p.position + p.velocity;
    return is_broken(sum.x + sum.y + sum.z);
}

/// Only a particle that is slower than this can be at rest, so only then is its heading stored or loaded. The
/// rounding that rest leaves in a velocity is far below it, in metres and in pixels.
inline constexpr float slow_speed = 0.01f;

/// Keeps the velocity as the heading, where it is more than `noise`.
WICK_INLINE void store_heading(const Pass& pass, std::size_t column, std::size_t slot, const Vec3s& velocity,
                               Floats noise) {
    // Far enough above the speed at which drag flushes parts to 0 that the direction is still true.
    constexpr float slowest = 1e-7f;
    const Mask moves = longest_part(velocity) > maximum(noise, slowest);
    store3(pass, column, slot, select(moves, velocity, load3(pass, column, slot)));
}

WICK_KERNEL inline void compact_pool(const LayerRef& layer) {
    const Pass pass{layer};
    const std::size_t words = layer.pool().shape().columns() * pass.stride;
    const std::size_t end = layer.pool().end();
    const Floats now = layer.now();
    std::size_t slot = 0;
    while (slot < end && all(alive_at(pass, slot, now))) slot += lane_count;
    std::size_t kept = slot;
    for (; slot < end; slot += lane_count) {
        const unsigned alive = lane_bits(alive_at(pass, slot, now));
        const Packer packer{alive};
        const float* from = pass.words + slot;
        float* to = pass.words + kept;
        if (alive == all_lanes)
            for (std::size_t at = 0; at < words; at += pass.stride) Uints::load(from + at).store(to + at);
        else if (alive != 0)
            for (std::size_t at = 0; at < words; at += pass.stride)
                packer.store(Uints::load(from + at), to + at);
        kept += count_lanes(alive);
    }
    layer.pool().set_occupancy({.end = kept, .alive = kept});
    layer.pool().vacate_overhang();
}

} // namespace wick::detail::inline WICK_ISA
