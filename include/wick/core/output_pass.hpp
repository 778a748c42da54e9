#pragma once

#include "../math/bounds.hpp"
#include "billboard.hpp"
#include "closed_form.hpp"

namespace wick::detail::inline WICK_ISA {

WICK_INLINE BatchSprite plain_sprite(const Batch<>& p) {
    return {p.position, p.velocity, {1.0f, 1.0f}, {1.0f, 1.0f, 1.0f, 1.0f}, 0.0f, 0U};
}

/// Applies the tints and scales of the emitter and of each particle's burst.
WICK_INLINE void apply_looks(BatchSprite& sprite, const Stage& stage, std::size_t slot) {
    sprite.color *= stage.sim.controls.tint;
    sprite.size *= stage.sim.size_scale();
    if (const PoolShape& shape = stage.sim.pool.shape(); shape.has_looks) {
        const Vec3s tint = load3(stage, shape.looks_column(), slot);
        sprite.color *= {tint.x, tint.y, tint.z, load(stage, shape.looks_column() + 3, slot)};
        sprite.size *= load(stage, shape.looks_column() + 4, slot);
    }
}

/// The moment to show: `blend` of the way through the last step.
struct Moment {
    float lag = 0;
    Transform place;

    Moment(const Simulation& sim, float blend) : place{sim.controls.reached} {
        if (!is_finite(blend) || blend >= 1) return;
        lag = mul(1 - most(blend, 0.0f), sim.progress.dt);
        place = between(sim.controls.previous, sim.controls.reached, most(blend, 0.0f));
    }
};

template <class Hooks>
WICK_INLINE void go_back(Work& work, const Stage& stage, float lag) {
    Batch<>& p = work.particle;
    const PoolShape& shape = stage.sim.pool.shape();
    if (shape.has_previous) {
        const Floats share = lag / clamp(p.age, lag, stage.sim.progress.dt);
        p.position += (load3(stage, shape.previous_column(), work.slot) - p.position) * share;
    } else {
        // The formula for drag cannot run backwards, so before the anchor closed form does this too.
        const Progress& progress = stage.sim.progress;
        const float solved =
            is_closed_form<Hooks>(stage.sim) ? least(progress.now - progress.anchor, lag) : 0;
        p.position -= p.velocity * (lag - solved);
    }
    work.active = work.active & (p.age >= lag);
    p.age -= lag;
}

/// Calls `sink(work, sprite)` with each batch of the slots from `first`, a multiple of `padding`, up to
/// `last`, as it is drawn. Stops when the sink returns false.
template <class Hooks, class Sink>
WICK_INLINE void for_each_sprite(const Hooks& hooks, const Simulation& sim, float blend, std::size_t first,
                                 std::size_t last, Sink& sink) {
    const Stage stage{sim};
    const Moment moment{sim, blend};
    const float now = sim.progress.now;
    const float since_anchor = most(now - moment.lag - sim.progress.anchor, 0.0f);
    const bool local = sim.space == Space::local;
    const bool tinted =
        sim.pool.shape().has_looks || sim.size_scale() != 1 || sim.controls.tint != glm::vec4{1, 1, 1, 1};

    for (std::size_t slot = first; slot < last; slot += Hooks::chunk * lane_count) {
        std::array<Work, Hooks::chunk> work;
        std::array<BatchSprite, Hooks::chunk> sprites;
        const std::size_t count = batches_in<Hooks::chunk>(slot, last);
        for (std::size_t k = 0; k < count; ++k) {
            load_work(work[k], stage, slot + k * lane_count, now);
            if (moment.lag > 0) [[unlikely]]
                go_back<Hooks>(work[k], stage, moment.lag);
        }
        if (is_closed_form<Hooks>(sim)) {
            for (std::size_t k = 0; k < count; ++k)
                work[k].dt = keep(work[k].active, minimum(work[k].particle.age, since_anchor));
            solve(hooks, stage, work.data(), count);
        }
        for (std::size_t k = 0; k < count; ++k) sprites[k] = plain_sprite(work[k].particle);
        hooks.template run<Hook::shade>(stage, work.data(), sprites.data(), count);
        for (std::size_t k = 0; k < count; ++k) {
            BatchSprite& sprite = sprites[k];
            if (tinted) apply_looks(sprite, stage, work[k].slot);
            if (local) [[unlikely]] {
                const Rotations turn{moment.place.rotation};
                const Vec3s scale{Vec3{moment.place.scale}};
                sprite.position = turn(sprite.position * scale) + Vec3{moment.place.position};
                sprite.velocity = turn(sprite.velocity * scale);
            }
            if (!sink(work[k], sprite)) return;
        }
    }
}

/// For each set of lanes, the byte at which each lane's billboard goes. An unwanted lane's is overwritten by
/// the next lane's.
inline constexpr auto billboard_offsets = [] {
    std::array<std::array<std::uint8_t, lane_count>, all_lanes + 1> offsets{};
    for (unsigned bits = 0; bits <= all_lanes; ++bits)
        for (unsigned i = 1; i < lane_count; ++i)
            offsets[bits][i] =
                static_cast<std::uint8_t>(offsets[bits][i - 1] + (bits >> (i - 1) & 1U) * sizeof(Billboard));
    return offsets;
}();

struct BillboardSink {
    Billboard* next;
    Billboard* end;

    WICK_INLINE bool operator()(const Work& work, const BatchSprite& s) {
        const auto byte = [](Floats channel) { return truncate(minimum(255.0f, channel * 255.0f + 0.5f)); };
        const Uints color = pack_bytes(byte(s.color.r), byte(s.color.g), byte(s.color.b), byte(s.color.a));
        const unsigned bits = lane_bits(work.active);
        const auto room = static_cast<std::size_t>(end - next);

        std::array<Billboard, lane_count> spare;
        auto* to = reinterpret_cast<std::byte*>(room >= lane_count ? next : spare.data());
        store_rows(s.position.x, s.position.y, s.position.z, s.rotation, to, billboard_offsets[bits].data());
        store_rows(s.size.x, s.size.y, from_bits(color), from_bits(s.frame), to + 16,
                   billboard_offsets[bits].data());
        if (room >= lane_count) [[likely]] {
            next += count_lanes(bits);
            return true;
        }
        for (std::size_t i = 0; i < least(count_lanes(bits), room); ++i) *next++ = spare[i];
        return next != end;
    }
};

struct SpriteSink {
    Sprite* next;
    Sprite* end;
    const float* strand_column = nullptr;
    std::uint32_t* strands = nullptr; ///< If given, receives the strand of each sprite.

    bool operator()(const Work& work, const BatchSprite& sprites) {
        const BatchSprite copy = sprites;
        const Floats age = work.particle.age;
        const Uints id = work.particle.id;
        for_each_lane(work.active, [&, slot = work.slot](std::size_t i) {
            if (next == end) return;
            *next++ = as_plain(copy, i, {.age = lane(age, i), .id = lane(id, i)});
            if (strands != nullptr) *strands++ = read<std::uint32_t>(strand_column + slot + i);
        });
        return next != end;
    }
};

struct BoundsSink {
    float stretch;
    Vec3s low{Vec3{forever, forever, forever}};
    Vec3s high{Vec3{-forever, -forever, -forever}};

    WICK_INLINE bool operator()(const Work& work, const BatchSprite& s) {
        // Half the diagonal holds a quad however it is turned.
        const Floats height = stretch > 0 ? abs(s.size.y) + length(s.velocity) * stretch : s.size.y;
        const Floats reach =
            select(work.active, sqrt(s.size.x * s.size.x + height * height) * 0.500001f, -forever);
        const Vec3s at = select(work.active, s.position, Vec3{});
        low = {minimum(at.x - reach, low.x), minimum(at.y - reach, low.y), minimum(at.z - reach, low.z)};
        high = {maximum(at.x + reach, high.x), maximum(at.y + reach, high.y), maximum(at.z + reach, high.z)};
        return true;
    }
};

/// How many of the living were already born `lag` seconds ago.
inline std::size_t count_shown(const Simulation& sim, float lag) {
    if (!(lag > 0)) return sim.pool.alive;
    const Stage stage{sim};
    const Floats now = sim.progress.now;
    std::size_t count = 0;
    for (std::size_t slot = 0; slot < sim.pool.end(); slot += lane_count)
        count += count_lanes(
            lane_bits(alive_at(stage, slot, now) & (now - load(stage, birth_column, slot) >= lag)));
    return count;
}

template <class Hooks>
WICK_KERNEL std::size_t write_billboards(const Hooks& hooks, const Simulation& sim, float blend,
                                         std::span<Billboard> out) {
    // The sink scribbles ahead of itself, so it must know exactly where it will end.
    const std::size_t count = least(out.size(), count_shown(sim, Moment{sim, blend}.lag));
    BillboardSink sink{out.data(), out.data() + count};
    for_each_sprite(hooks, sim, blend, 0, sim.pool.end(), sink);
    return static_cast<std::size_t>(sink.next - out.data());
}

/// Writes the particles in the slots from `first` up to `last`.
template <class Hooks>
WICK_KERNEL std::size_t write_sprites(const Hooks& hooks, const Simulation& sim, float blend,
                                      std::size_t first, std::size_t last, std::span<Sprite> out,
                                      std::uint32_t* strands = nullptr) {
    SpriteSink sink{out.data(), out.data() + out.size(), sim.pool.column(sim.pool.shape().strand_column()),
                    strands};
    for_each_sprite(hooks, sim, blend, first, last, sink);
    return static_cast<std::size_t>(sink.next - out.data());
}

template <class Hooks>
WICK_KERNEL Bounds find_bounds(const Hooks& hooks, const Simulation& sim, float blend, float stretch) {
    BoundsSink sink{is_usable(stretch) ? stretch : 0};
    for_each_sprite(hooks, sim, blend, 0, sim.pool.end(), sink);
    const Vec3s low = sink.low;
    const Vec3s high = sink.high;
    Bounds bounds;
    for (std::size_t i = 0; i < lane_count; ++i) bounds.add({lane(low, i), lane(high, i)});
    return bounds;
}

} // namespace wick::detail::inline WICK_ISA
