#pragma once

// Particles that go between given places. Bind those to parameters, and the game can move them.

#include "../core/batch.hpp"
#include "../core/emit_context.hpp"
#include "../core/fields.hpp"
#include "../core/shading.hpp"
#include "placement.hpp"

#include <utility>

#include "../hide_macros.hpp"

namespace wick {

/// Steers each particle to a target, however that moves. It arrives just at the end of its life, and raises a
/// custom event there.
struct Homing {
    Vec3 target{};
    float delay = 0;
    int tag = 0;
    bool attached = false;

    void describe(Fields& f) {
        f(target, {.name = "target", .unit = "units", .is_main = true, .about = "Where they go."});
        f(delay, {.name = "delay",
                  .unit = "s",
                  .min = 0,
                  .about = "How long each flies freely first, up to nine tenths of its life. After that, "
                           "forces and colliders no longer count."});
        f(tag, {.name = "tag", .min = 0, .about = "Given to the events."});
        detail::describe_attached(f, attached);
    }

    /// Takes the one steady acceleration that gets it there, so the path to a target at rest is the same at
    /// any frame rate.
    void update(Batch<>& b, BatchContext& c) const {
        // Over less time than this, the rounding of a position would pass for speed.
        constexpr float shortest = 1e-3f;
        const Floats steered = clamp(b.age - minimum(delay, b.lifespan * 0.9f), 0.0f, c.dt());
        const Floats free_share = 1.0f - steered / maximum(c.dt(), detail::tiny);
        const Vec3s velocity = c.start_velocity + (b.velocity - c.start_velocity) * free_share;
        const Vec3s from = b.position + (c.start_position - b.position) * (1.0f - free_share) -
                           (b.velocity - c.start_velocity) * (steered * free_share * 0.5f);
        const Floats left = b.lifespan - b.age + steered;
        const Vec3s goal = detail::placed_now(target, attached, c);
        const Vec3s miss = goal - from - velocity * left;
        const Floats share = steered / maximum(left, detail::tiny);
        const Mask homes = (steered > 0.0f) & (b.lifespan < detail::largest);
        const Mask arrives = ~(b.age < b.lifespan);
        b.position = select(arrives, goal,
                            select(homes, from + velocity * steered + miss * (share * share), b.position));
        b.velocity = select(homes, velocity + miss * ((share + share) / maximum(left, shortest)), b.velocity);
        c.raise(arrives, static_cast<std::uint32_t>(tag));
    }
};

/// The points of a ray or a bolt of lightning, for a layer whose facing is `ribbon`. It needs no other
/// emission. Without a `Lifespan` after it, it lasts while the layer is on and the instance has not been
/// stopped.
struct Beam {
    Vec3 to{0, 1, 0};
    Vec3 from{};
    int points = 16;
    bool to_attached = true;
    bool from_attached = true;
    float jitter = 0;
    float jitter_rate = 20;
    bool planar = false;
    bool once = false;

    struct Data {
        float share = 0; ///< Of the way from `from` to `to`.
    };

    void describe(Fields& f) {
        f(to, {.name = "to", .unit = "units", .is_main = true, .about = "Its tail."});
        f(from, {.name = "from", .unit = "units", .about = "Its head."});
        f(points, {.name = "points", .min = 2, .max = 4096, .about = "How many particles it is made of."});
        f(to_attached,
          {.name = "to_attached", .about = "Its tail is in the emitter's frame, and not a fixed place."});
        f(from_attached, {.name = "from_attached", .about = "The same for its head."});
        f(jitter, {.name = "jitter",
                   .unit = "units",
                   .min = 0,
                   .about = "How far it strays to each side. The ends stay."});
        f(jitter_rate, {.name = "jitter_rate",
                        .unit = "1/s",
                        .min = 0,
                        .max = 1000,
                        .about = "How often it takes a new shape."});
        f(planar, {.name = "planar", .about = "It strays only in the xy plane, as 2D needs."});
        f(once,
          {.name = "once", .about = "It strikes at the start only, and not again whenever it has ended."});
    }

    void emit(EmitContext& c) const {
        if (once) c.ends_at(0);
        if (c.size() > 0 || !(c.rate_scale() > 0) || (once && c.time() > 0)) return;
        c.flows(c.time(), c.time()); // A new strip, whose head is not drawn on to the emitter.
        spawn_whole(c, points, c.time());
    }

    /// A strip's newest point is its head.
    void spawn(Batch<Data>& b, BatchContext& /*c*/) const {
        const auto count = static_cast<std::uint32_t>(points);
        b.set(&Data::share, 1.0f - to_floats(detail::remainder(b.id, count)) / static_cast<float>(count - 1));
        b.lifespan = forever;
    }

    void update(Batch<Data>& b, BatchContext& c) const {
        b.position = place_at(b.get(&Data::share), c);
        b.velocity = Vec3{};
        b.kill(detail::uniform_mask(inputs_of(c).is_off) & (b.lifespan >= forever));
    }

    void shade(const Batch<Data>& b, BatchSprite& s, BatchContext& c) const {
        s.position = place_at(b.get(&Data::share), c);
    }

private:
    static Vec3s end_at(Vec3 point, bool attached, const BatchContext& c) {
        const bool is_turned = attached && inputs_of(c).space == Space::world;
        return detail::placed_now(is_turned ? detail::to_world_vector(c.transform(), point) : point, attached,
                                  c);
    }

    /// From -1 to 1: straight pieces between random heights, in three sizes.
    static Floats zigzag(Floats share, std::uint32_t key) {
        Floats sum = 0.0f;
        for (const auto& [pieces, height] : {std::pair{3.0f, 0.55f}, {8.0f, 0.3f}, {21.0f, 0.15f}}) {
            const Floats piece = floor(share * pieces);
            const auto at = [&](Floats corner) {
                return detail::to_unit(detail::mix(truncate(corner) + key));
            };
            sum += (lerp(at(piece), at(piece + 1.0f), share * pieces - piece) * 2.0f - 1.0f) * height;
            key = detail::mix(key);
        }
        return sum;
    }

    [[nodiscard]] Vec3s place_at(Floats share, const BatchContext& c) const {
        const Vec3s head = end_at(from, from_attached, c);
        const Vec3s way = end_at(to, to_attached, c) - head;
        const Vec3s straight = head + way * share;
        if (jitter == 0) return straight;
        const auto shape = static_cast<std::uint64_t>(
            detail::least(detail::mul(c.time(), static_cast<double>(jitter_rate)), 1e18));
        const std::uint32_t key =
            detail::mix(inputs_of(c).seed.for_stream + static_cast<std::uint32_t>(shape));
        const Vec3s along = normalize(way);
        const Vec3s side = normalize(cross(along, select(abs(along.z) < 0.9f, Vec3{0, 0, 1}, Vec3{0, 1, 0})));
        Vec3s stray = side * zigzag(share, key);
        if (!planar) stray += cross(along, side) * zigzag(share, ~key);
        return straight + stray * (minimum(minimum(share, 1.0f - share) * 5.0f, 1.0f) * jitter);
    }
};

template <>
inline constexpr detail::Shading detail::shading_of<Beam>{.motion = true, .reads_velocity = true};

} // namespace wick

#include "../restore_macros.hpp"
