#pragma once

// Colliders for geometry that the game keeps. They hold one of its functions, so they are in no effect file:
// add them to a world, or list them in a policy. That function may be called from several threads at once.

#include "../core/context.hpp"
#include "../core/sweep.hpp"

#include <optional>

namespace wick {

/// The game's own ray cast. `cast(from, to)` gives the first contact on that way, if any.
template <class Cast>
    requires std::is_invocable_r_v<std::optional<Contact>, const Cast&, glm::vec3, glm::vec3>
struct RayCastCollider {
    Cast cast;

    void collide(const Particle<>& /*p*/, Sweep& sweep, Context& /*c*/) const {
        if (const std::optional<Contact> contact = cast(sweep.from, sweep.to)) sweep.hit(*contact);
    }
};

template <class Cast>
RayCastCollider(Cast) -> RayCastCollider<Cast>;

struct TileSettings {
    float size = 1; ///< Of a tile. Tile (0, 0) reaches from the origin to (size, size).
    float restitution = 0.5f;
    float friction = 0;
    bool kill = false;
    int tag = 0;
};

/// Square tiles in the xy plane. `is_solid(column, row)` must answer for any tile. A particle with a radius
/// is a square. One that starts inside solid tiles passes through them until it is in the open.
template <std::predicate<int, int> IsSolid>
struct TileMapCollider {
    IsSolid is_solid;
    TileSettings tiles{};

    void collide(const Particle<>& /*p*/, Sweep& sweep, Context& c) const {
        if (!(tiles.size > 0)) return;
        const Vec3 from = (Vec3{sweep.from} - c.origin()) / tiles.size;
        const Vec3 way = (Vec3{sweep.to} - sweep.from) / tiles.size;
        const float radius = detail::least(c.particle_radius() / tiles.size, 16.0f);
        const auto report = [&](Crossing crossing, Vec3 axis) {
            if (crossing.fraction > 1) return;
            const Vec3 at = sweep.from + (Vec3{sweep.to} - sweep.from) * crossing.fraction;
            sweep.hit({crossing.fraction, at, axis * crossing.side, tiles.restitution, tiles.friction,
                       tiles.kill, static_cast<std::uint32_t>(tiles.tag)});
        };
        report(
            cross({from.x, from.y}, {way.x, way.y}, radius, [this](int x, int y) { return is_solid(x, y); }),
            {1, 0});
        report(
            cross({from.y, from.x}, {way.y, way.x}, radius, [this](int y, int x) { return is_solid(x, y); }),
            {0, 1});
    }

private:
    struct Crossing {
        float fraction = 2;
        float side = 0;
    };

    static int tile_at(float place) {
        return static_cast<int>(std::floor(detail::limit(place, -1e9f, 1e9f)));
    }

    /// The first edge across x at which the front of a particle goes from an open tile into a solid one. All
    /// is in tiles.
    template <std::predicate<int, int> Solid>
    static Crossing cross(Vec3 from, Vec3 way, float radius, const Solid& solid) {
        constexpr int most_tiles = 4096;
        // Rounding must neither let a particle slip past an edge that it lies on, nor through a corner.
        const float slack = detail::mul(std::abs(from.x) + std::abs(from.y) + 8, 0x1p-21f);
        if (way.x == 0) return {};
        const int step = way.x > 0 ? 1 : -1;
        const auto ahead = static_cast<float>(step);
        const float front = from.x + detail::mul(ahead, radius);
        int x = tile_at(front - detail::mul(ahead, slack));
        for (int crossed = 0; crossed < most_tiles; ++crossed, x += step) {
            const float fraction = (static_cast<float>(step > 0 ? x + 1 : x) - front) / way.x;
            if (!(fraction <= 1)) break;
            const float middle = from.y + detail::mul(way.y, detail::most(fraction, 0.0f));
            const int low = tile_at(middle - radius - slack);
            const int high = tile_at(middle + radius + slack);
            for (int y = low; y <= high; ++y)
                if (solid(x + step, y) && !solid(x, y)) return {detail::most(fraction, 0.0f), -ahead};
        }
        return {};
    }
};

template <class IsSolid>
TileMapCollider(IsSolid, TileSettings = {}) -> TileMapCollider<IsSolid>;

} // namespace wick
