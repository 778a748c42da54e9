#pragma once

// What lets a layer feel the forces and colliders that the game has added to its world. Outside a world they
// do nothing.

#include "../core/fields.hpp"
#include "../core/surroundings.hpp"
#include "../core/sweep.hpp"
#include "placement.hpp"

namespace wick {
namespace detail {

inline void describe_channel(Fields& f, int& channel) {
    f(channel, {.name = "channel", .min = 0, .about = "Only what was added with this channel counts."});
}

} // namespace detail

/// Feels the forces of the world, such as wind and blasts.
struct WorldForces {
    Range scale = 1;
    int channel = 0;

    void describe(Fields& f) {
        f(scale, {.name = "scale",
                  .min = 0,
                  .max = 1000,
                  .is_main = true,
                  .about = "Multiplies them, for each particle on its own."});
        detail::describe_channel(f, channel);
    }

    void accelerate(const Batch<>& b, BatchForces& f, BatchContext& c) const {
        constexpr auto hook = &detail::ErasedInfluence::accelerate;
        if (!detail::has_influence(c, hook, channel)) return;
        const bool is_local = inputs_of(c).space == Space::local;
        const Transform& place = c.transform();
        Batch<> seen = b;
        if (is_local) {
            seen.position =
                Rotations{place.rotation}(b.position * Vec3s{Vec3{place.scale}}) + Vec3{place.position};
            seen.velocity = Rotations{place.rotation}(b.velocity * Vec3s{Vec3{place.scale}});
        }
        BatchForces found{Vec3{}, 0.0f};
        detail::run_influences<sizeof found>(c, hook, channel, seen, &found, {});
        if (is_local)
            found.acceleration = Rotations{detail::inverse(place.rotation)}(found.acceleration) *
                                 Vec3s{detail::to_local_vector({.scale = place.scale}, {1, 1, 1})};
        const Floats share = c.random(scale);
        f.acceleration += found.acceleration * share;
        f.drag += found.drag * share;
    }
};

/// Meets the colliders of the world, such as a tile map. The layer must be in world space.
struct WorldColliders {
    float particle_radius = 0;
    int channel = 0;

    static constexpr bool needs_world_space = true;

    void describe(Fields& f) {
        detail::describe_particle_radius(f, particle_radius);
        detail::describe_channel(f, channel);
    }

    void collide(const Batch<>& b, BatchSweep& sweep, BatchContext& c) const {
        constexpr auto hook = &detail::ErasedInfluence::collide;
        if (!detail::has_influence(c, hook, channel)) return;
        detail::Path path = path_of(sweep);
        detail::run_influences<detail::path_lane_bytes>(
            c, hook, channel, b, &path,
            {.particle_radius = particle_radius, .has_rebounded = path.contacts.has_rebounded});
        take_contacts(sweep, path);
    }
};

} // namespace wick
