#pragma once

// What the output pass makes of its sprites.

#include "../math/bounds.hpp"
#include "output_pass.hpp"

namespace wick::detail::inline WICK_ISA {

struct SpriteSink final : Sink {
    Sprite* next;
    Sprite* end;
    const float* strand_column;
    std::uint32_t* strands; ///< If not null, receives the strand of each sprite.

    SpriteSink(std::span<Sprite> out, const Pool& pool, std::uint32_t* strands_out)
        : next{out.data()},
          end{out.data() + out.size()},
          strand_column{pool.column(pool.shape().strand_column())},
          strands{strands_out} {}

    WICK_KERNEL bool take(const Work& work, const BatchSprite& sprite) override {
        for_each_lane(work.active, [&](std::size_t i) {
            if (next == end) return;
            *next++ =
                as_plain(sprite, i, {.age = lane(work.particle.age, i), .id = lane(work.particle.id, i)});
            if (strands != nullptr) *strands++ = read<std::uint32_t>(strand_column + work.slot + i);
        });
        return next != end;
    }
};

struct BoundsSink final : Sink {
    float stretch;
    Vec3s low{Vec3{forever, forever, forever}};
    Vec3s high{Vec3{-forever, -forever, -forever}};

    explicit BoundsSink(float seconds) : stretch{is_usable(seconds) ? seconds : 0} {}

    bool take(const Work& work, const BatchSprite& s) override {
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

/// Writes the particles in the slots from `first` up to `last`.
template <class Hooks>
std::size_t write_sprites(const Hooks& hooks, const Simulation& sim, float blend, std::size_t first,
                          std::size_t last, std::span<Sprite> out, std::uint32_t* strands = nullptr) {
    SpriteSink sink{out, sim.pool, strands};
    for_each_sprite(hooks, sim, blend, first, last, sink);
    return static_cast<std::size_t>(sink.next - out.data());
}

template <class Hooks>
Bounds find_bounds(const Hooks& hooks, const Simulation& sim, float blend, float stretch) {
    BoundsSink sink{stretch};
    for_each_sprite(hooks, sim, blend, 0, sim.pool.end(), sink);
    Bounds bounds;
    for (std::size_t i = 0; i < lane_count; ++i) bounds.add({lane(sink.low, i), lane(sink.high, i)});
    return bounds;
}

} // namespace wick::detail::inline WICK_ISA
