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
}

/// Loads the stored state, with ages as of `now`.
WICK_INLINE void load_particles(Work& work, const Pass& pass, std::size_t slot, Floats now) {
    Batch<>& p = work.particle;
    p.position = load3(pass, position_column, slot);
    p.velocity = load3(pass, velocity_column, slot);
    p.age = now - load(pass, birth_column, slot);
    p.lifespan = load(pass, lifespan_column, slot);
    p.id = Uints::load(pass.at(id_column, slot));
    work.active = p.age < p.lifespan;
    work.slot = slot;
}

WICK_INLINE void load_work(Work& work, const Pass& pass, std::size_t slot, Floats now) {
    load_particles(work, pass, slot, now);
    begin_work(work, slot);
}

WICK_INLINE Mask is_broken(const Batch<>& p) {
    const Vec3s sum = p.position + p.velocity;
    return is_broken(sum.x + sum.y + sum.z);
}

/// Keeps the velocity as the heading, where it is more than `noise`.
WICK_INLINE void store_heading(const Pass& pass, std::size_t column, std::size_t slot, const Vec3s& velocity,
                               Floats noise) {
    // Far enough above the speed at which drag flushes parts to 0 that the direction is still true.
    constexpr float slowest = 1e-7f;
    const Mask moves = longest_part(velocity) > maximum(noise, slowest);
    store3(pass, column, slot, select(moves, velocity, load3(pass, column, slot)));
}

/// How many of a chunk's batches lie between `slot` and `end`.
template <std::size_t Chunk>
WICK_INLINE std::size_t batches_in(std::size_t slot, std::size_t end) {
    return Chunk == 1 ? 1 : least(Chunk, (end - slot + lane_count - 1) / lane_count);
}

/// Calls `body(k)` for each batch of a chunk, of which there is at least one. With a chunk of one, k must be
/// a constant from the start, or compilers keep the batch in memory.
template <std::size_t Chunk, std::invocable<std::size_t> Body>
WICK_INLINE void for_batches(std::size_t count, const Body& body) {
    std::size_t k = 0;
    if constexpr (Chunk == 1)
        body(0);
    else
        do body(k);
        while (++k < count);
}

WICK_KERNEL inline void compact_pool(const LayerRef& layer) {
    const Pass pass{layer};
    const std::size_t columns = layer.pool().shape().columns();
    const std::size_t end = layer.pool().end();
    const Floats now = layer.now();
    std::size_t slot = 0;
    while (slot < end && all(alive_at(pass, slot, now))) slot += lane_count;
    std::size_t kept = slot;
    for (; slot < end; slot += lane_count) {
        const unsigned alive = lane_bits(alive_at(pass, slot, now));
        const Packer packer{alive};
        for (std::size_t c = 0; c < columns; ++c)
            packer.store(Uints::load(pass.at(c, slot)), pass.at(c, kept));
        kept += count_lanes(alive);
    }
    layer.pool().set_occupancy({.end = kept, .alive = kept});
    layer.pool().vacate_overhang();
}

} // namespace wick::detail::inline WICK_ISA
