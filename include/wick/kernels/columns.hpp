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
    ThreeColumns at = pass.three_at(column, slot);
    return {Floats::load(at.first), Floats::load(at.second), Floats::load(at.third)};
}

WICK_INLINE void store3(const Pass& pass, std::size_t column, std::size_t slot, const Vec3s& value) {
    ThreeColumns at = pass.three_at(column, slot);
    value.x.store(at.first);
    value.y.store(at.second);
    value.z.store(at.third);
}

WICK_INLINE Mask alive_at(const Pass& pass, std::size_t slot, Floats now) {
    return now - load(pass, birth_column, slot) < load(pass, lifespan_column, slot);
}

/// g++ would copy the struct in pieces of 16 bytes, and a wider load from those must wait for the cache.
WICK_INLINE Vec3s copy_of(const Vec3s& v) { return {v.x, v.y, v.z}; }

/// Gives the parts that a kernel has no use for a value, in case a hook reads them.
WICK_INLINE void begin_all_but_motion(Work& work, std::size_t slot) {
    const Floats zero = 0.0f;
    work.slot = slot;
    work.dt = work.early = work.spin_time = zero;
    work.launch.normal.x = work.launch.normal.z = work.launch.speed = work.launch.inherit = zero;
    work.launch.normal.y = 1.0f;
    work.mixed_id = work.particle.id; // Any value would do, and this one costs nothing.
    work.has_mixed_id = work.varies = false;
}

WICK_INLINE void begin_work(Work& work, std::size_t slot) {
    work.start_position = copy_of(work.particle.position);
    work.start_velocity = copy_of(work.particle.velocity);
    begin_all_but_motion(work, slot);
}

/// Loads all but the motion, with ages as of `now`.
WICK_INLINE void load_lives(Work& work, const Pass& pass, std::size_t slot, Floats now) {
    Batch<>& p = work.particle;
    ThreeColumns at = pass.three_at(birth_column, slot);
    p.age = now - Floats::load(at.first);
    p.lifespan = Floats::load(at.second);
    p.id = Uints::load(at.third);
    work.active = p.age < p.lifespan;
    begin_all_but_motion(work, slot);
}

WICK_INLINE void load_motion(Work& work, const Pass& pass) {
    const auto load_both = [&](Vec3s& now, Vec3s& start, std::size_t column) WICK_LAMBDA {
        ThreeColumns at = pass.three_at(column, work.slot);
        now.x = start.x = Floats::load(at.first);
        now.y = start.y = Floats::load(at.second);
        now.z = start.z = Floats::load(at.third);
    };
    load_both(work.particle.position, work.start_position, position_column);
    load_both(work.particle.velocity, work.start_velocity, velocity_column);
}

/// Loads the stored state, with ages as of `now`.
WICK_INLINE void load_work(Work& work, const Pass& pass, std::size_t slot, Floats now) {
    load_lives(work, pass, slot, now);
    load_motion(work, pass);
}

WICK_INLINE Mask is_broken(const Vec3s& position, const Vec3s& velocity) {
    Vec3s sum = position + velocity;
    return is_broken(sum.x + sum.y + sum.z);
}

WICK_INLINE Mask is_broken(const Batch<>& p) { return is_broken(p.position, p.velocity); }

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

/// Has `store` put each column of the batch at `slot` in the earlier slot `to`.
template <std::invocable<Uints, float*> Store>
WICK_INLINE void move_batch(const Pass& pass, std::size_t columns, std::size_t slot, std::size_t to,
                            const Store& store) {
    float* from = pass.words + slot;
    const auto move = [&](std::size_t column) WICK_LAMBDA {
        if (column > 0) from += pass.stride;
        WICK_OPAQUE(from); // As in `Pass::at`.
        store(Uints::load(from), from - (slot - to));
    };
    [&]<std::size_t... Column>(std::index_sequence<Column...>)
        WICK_LAMBDA { (move(Column), ...); }(std::make_index_sequence<data_column>{});
    for (std::size_t column = data_column; column < columns; ++column) move(column);
}

WICK_KERNEL inline void compact_pool(const LayerRef& layer) {
    const Pass pass{layer};
    const std::size_t columns = layer.pool().shape().columns();
    const std::size_t end = layer.pool().end();
    const Floats now = layer.now();
    std::size_t slot = 0;
    while (slot < end && all(alive_at(pass, slot, now))) slot += lane_count;
    std::size_t kept = slot;
    // The stores would wait for it, so it is found a batch early.
    unsigned next_alive = lane_bits(alive_at(pass, slot, now));
    for (; slot < end; slot += lane_count) {
        const unsigned alive = std::exchange(next_alive, lane_bits(alive_at(pass, slot + lane_count, now)));
        if (alive == all_lanes)
            move_batch(pass, columns, slot, kept,
                       [](Uints words, float* to) WICK_LAMBDA { words.store(to); });
        else if (alive != 0)
            move_batch(pass, columns, slot, kept,
                       [packer = Packer{alive}](Uints words, float* to)
                           WICK_LAMBDA { packer.store(words, to); });
        kept += count_lanes(alive);
    }
    layer.pool().set_occupancy({.end = kept, .alive = kept});
    layer.pool().vacate_overhang();
}

} // namespace wick::detail::inline WICK_ISA
