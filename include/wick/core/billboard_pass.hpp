#pragma once

// Writes billboards. This is most of a frame's work, so the usual case has a loop of its own.

#include "billboard.hpp"
#include "output_pass.hpp"

namespace wick::detail::inline WICK_ISA {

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

/// Packs batches into a buffer that ends where the last billboard will, for it scribbles ahead of itself.
struct BillboardWriter {
    Billboard* next;
    Billboard* end;

    /// `scale` takes a colour to bytes. Returns whether there is room left.
    WICK_INLINE bool put(Mask active, const BatchSprite& s, const Colors& scale) {
        const Uints color = pack_bytes(to_channel(s.color.r, scale.r), to_channel(s.color.g, scale.g),
                                       to_channel(s.color.b, scale.b), to_channel(s.color.a, scale.a));
        const unsigned bits = lane_bits(active);
        const auto store = [&](Billboard* first) WICK_LAMBDA {
            store_records({s.position.x, s.position.y, s.position.z, s.rotation, s.size.x, s.size.y,
                           from_bits(color), from_bits(s.frame)},
                          reinterpret_cast<std::byte*>(first), billboard_offsets[bits].data());
        };
        if (end - next > static_cast<std::ptrdiff_t>(lane_count)) [[likely]] {
            store(next);
            next += count_lanes(bits);
            return true;
        }
        std::array<Billboard, lane_count> last;
        store(last.data());
        for (std::size_t i = 0; i < count_lanes(bits) && next != end; ++i) *next++ = last[i];
        return next != end;
    }
};

struct BillboardSink final : Sink {
    BillboardWriter writer;

    explicit BillboardSink(BillboardWriter to) : writer{to} {}
    bool take(const Work& work, const BatchSprite& sprite) override {
        return writer.put(work.active, sprite, {255.0f, 255.0f, 255.0f, 255.0f});
    }
};

/// The present moment of a world-space emitter whose particles have no looks of their own.
template <class Hooks>
WICK_KERNEL Billboard* write_usual_billboards(const Hooks& hooks, const Simulation& sim,
                                              BillboardWriter writer) {
    const Stage stage{sim};
    const std::size_t end = sim.pool.end();

    const Floats now = sim.progress.now;
    const Floats since_anchor = sim.progress.now - sim.progress.anchor;
    const Floats size = sim.size_scale();
    const Colors scale{mul(sim.controls.tint, {255, 255, 255, 255})};
    const bool solved = is_closed_form<Hooks>(sim);
    BatchForces forces{Vec3{}, 0.0f};
    const bool common =
        solved && find_common_forces(hooks, stage, forces) && all(forces.drag < CommonMotion::most_drag);
    const CommonMotion motion{forces};

    std::array<Work, Hooks::chunk> work;
    bool wanted = true;
    for (std::size_t slot = 0; slot < end && wanted; slot += Hooks::chunk * lane_count) {
        std::array<BatchSprite, Hooks::chunk> sprites;
        const std::size_t count = batches_in<Hooks::chunk>(slot, end);
        for_batches<Hooks::chunk>(count, [&](std::size_t k) WICK_LAMBDA {
            // A longer chunk is in memory, where what no batch changes is worth storing only once.
            load_particles(work[k], stage, slot + k * lane_count, now);
            if (Hooks::chunk == 1 || slot == 0) begin_work(work[k], work[k].slot);
            const Floats t = minimum(work[k].particle.age, since_anchor);
            if (common) [[likely]]
                motion.move(work[k].particle, t, work[k].active);
            else if (solved)
                work[k].dt = keep(work[k].active, t);
            sprites[k] = plain_sprite(work[k].particle);
        });
        if (solved && !common) {
            solve(hooks, stage, work.data(), count);
            for_batches<Hooks::chunk>(
                count, [&](std::size_t k) WICK_LAMBDA { sprites[k] = plain_sprite(work[k].particle); });
        }
        hooks.template run<Hook::shade>(stage, work.data(), sprites.data(), count);
        for_batches<Hooks::chunk>(count, [&](std::size_t k) WICK_LAMBDA {
            BatchSprite sprite = sprites[k];
            sprite.size *= size;
            wanted = writer.put(work[k].active, sprite, scale);
        });
    }
    return writer.next;
}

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
std::size_t write_billboards(const Hooks& hooks, const Simulation& sim, float blend,
                             std::span<Billboard> out) {
    const float lag = Moment::lag_at(sim, blend);
    BillboardSink sink{{out.data(), out.data() + least(out.size(), count_shown(sim, lag))}};
    if (lag == 0 && sim.space == Space::world && !sim.progress.has_looks)
        sink.writer.next = write_usual_billboards(hooks, sim, sink.writer);
    else
        for_each_sprite(hooks, sim, blend, 0, sim.pool.end(), sink);
    return static_cast<std::size_t>(sink.writer.next - out.data());
}

} // namespace wick::detail::inline WICK_ISA
