#pragma once

#include "../scenery/heightmap.hpp"
#include "textures.hpp"

#include <wick/wick.hpp>

#include <cmath>

namespace effects {

/// Ends a drop where it meets the game's heightmap. wick raises the event and starts the splash.
struct HitGround {
    const scenery::Heightmap* heightmap; ///< Not owned.

    void collide(const wick::Particle<>& /*p*/, wick::Sweep& sweep, wick::Context& /*c*/) const {
        const float after = sweep.to.y - heightmap->ground(sweep.to).y;
        if (after > 0) return;
        const float before = sweep.from.y - heightmap->ground(sweep.from).y;
        const float fraction = before > 0 ? before / (before - after) : 0;
        const glm::vec3 point = heightmap->ground(glm::mix(sweep.from, sweep.to, fraction));
        sweep.hit({.fraction = fraction, .point = point, .normal = heightmap->normal(point), .kill = true});
    }
};

/// Rain is a cold grey, and catches the light of the torches low over the road.
struct Torchlight {
    const scenery::Heightmap* heightmap; ///< Not owned.

    void shade(const wick::Particle<>& p, wick::Sprite& s, wick::Context& c) const {
        const glm::vec2 from_flames{scenery::off_road(p.position) - 1.5f,
                                    p.position.y - heightmap->ground(p.position).y - 1.2f};
        const float lit = std::exp(-glm::dot(from_flames, from_flames) / 5);
        s.color *= glm::mix(glm::vec4{0.6f, 0.75f, 1, 0.5f}, glm::vec4{1, 0.78f, 0.55f, 0.8f}, lit);
        s.color.a *= c.random(0.3f, 1);
    }
};

/// The plain kind of particle that splashes and torches are made of. Lengths are in metres.
struct Mote {
    float per_second = 0;
    wick::Range seconds = 1;
    wick::Sphere start{.radius = 0};
    wick::Velocity velocity{.speed = 0};
    wick::Vec3 force{};
    wick::Range size = 1;
    wick::Curve growth{};
    wick::Gradient color{};

    [[nodiscard]] wick::Layer layer(const wick::Material& material, wick::LayerSettings settings) const {
        return wick::layer(wick::Modules{wick::Rate{per_second}, wick::Lifespan{seconds.min, seconds.max},
                                         start, velocity, wick::ConstantForce{force},
                                         wick::Size{size.min, size.max}, wick::SizeOverLife{growth},
                                         wick::ColorOverLife{color}, wick::Spin{{0, 2 * wick::pi}, {-1, 1}}},
                           material, std::move(settings));
    }
};

/// Rain over a square of 22 metres, from 7 metres above the emitter. `heightmap` must outlive it.
inline wick::Effect rain(const scenery::Heightmap& heightmap) {
    using wick::rgb;
    constexpr wick::Blend light = wick::Blend::additive;
    const wick::Modules drops{
        wick::Rate{6000},
        wick::Lifespan{2},
        wick::Box{.size = {22, 0, 22}, .center = {-1, 7, 0}},
        wick::Velocity{.direction = {0.16f, -1, 0}, .speed = {9, 12}, .spread = 0.02f},
        HitGround{&heightmap},
        wick::Size{0.012f, 0.02f},
        Torchlight{&heightmap},
    };
    const Mote spray{.seconds = {0.2f, 0.32f},
                     .velocity = {.speed = {0.8f, 1.7f}, .spread = 0.8f},
                     .force = {0, -9.8f, 0},
                     .size = {0.02f, 0.035f},
                     .color = {glm::vec4{1, 1, 1, 0.9f}, rgb(0xffffff, 0.2f)}};
    const Mote ripple{.seconds = {0.3f, 0.5f},
                      .start = {.radius = 0, .center = {0, 0.03f, 0}},
                      .size = {0.14f, 0.28f},
                      .growth = {0.1f, 1, wick::Ease::out_quad},
                      .color = {rgb(0xffffff, 0.55f), rgb(0xffffff, 0)}};
    return {
        wick::layer(
            drops,
            {.id = textures::glow, .blend = light, .facing = wick::Facing::velocity, .stretch = 0.055f},
            {.name = "drops",
             .capacity = 8000,
             .sub_emitters =
                 {{.layer = "spray", .on = wick::EventType::collision, .count = 3, .inherit_color = true},
                  {.layer = "ripple", .on = wick::EventType::collision, .inherit_color = true}}}),
        spray.layer({.id = textures::glow, .blend = light}, {.name = "spray", .capacity = 8000}),
        ripple.layer({.id = textures::ring, .blend = light, .facing = wick::Facing::plane},
                     {.name = "ripple", .capacity = 4000}),
    };
}

/// How far a torch's particles get from it, in metres.
inline constexpr float torch_reach = 4;

/// A flame with a halo, embers, and smoke that is sorted by depth with that of all the other torches.
inline wick::Effect torch() {
    using wick::rgb;
    const wick::Material light{.id = textures::glow, .blend = wick::Blend::additive};
    const Mote smoke{.per_second = 11,
                     .seconds = {2, 3},
                     .start = {.radius = 0.05f, .center = {0, 0.35f, 0}},
                     .velocity = {.speed = {0.6f, 0.9f}, .spread = 0.18f},
                     .force = {0.3f, 0, 0},
                     .size = {1.1f, 1.7f},
                     .growth = {0.15f, 1},
                     .color = {{0, rgb(0xff9040, 0)},
                               {0.1f, rgb(0xc07040, 0.4f)},
                               {0.4f, rgb(0x5a5560, 0.3f)},
                               {1, rgb(0x465068, 0)}}};
    const Mote flame{.per_second = 100,
                     .seconds = {0.3f, 0.55f},
                     .start = {.radius = 0.09f},
                     .velocity = {.speed = {0.3f, 0.7f}, .spread = 0.25f},
                     .force = {0.7f, 2.4f, 0},
                     .size = {0.2f, 0.32f},
                     .growth = {{0, 0.7f}, {0.2f, 1}, {1, 0.25f}},
                     .color = {{0, rgb(0xffb060, 0.3f)},
                               {0.2f, rgb(0xff8a30, 0.7f)},
                               {0.6f, rgb(0xff5a14, 0.7f)},
                               {1, rgb(0xe02808, 0)}}};
    const Mote halo{.per_second = 8,
                    .seconds = 0.5f,
                    .start = {.radius = 0, .center = {0, 0.15f, 0}},
                    .size = {1.8f, 2.8f},
                    .color = {{0, rgb(0xff7028, 0)}, {0.5f, rgb(0xff7028, 0.14f)}, {1, rgb(0xff7028, 0)}}};
    const Mote embers{.per_second = 7,
                      .seconds = {0.8f, 1.7f},
                      .start = {.radius = 0.08f},
                      .velocity = {.speed = {0.7f, 1.5f}, .spread = 0.45f},
                      .force = {0.6f, 0, 0},
                      .size = {0.04f, 0.07f},
                      .color = {rgb(0xffe090), rgb(0xff5010, 0), wick::Ease::in_quad}};
    return {
        smoke.layer({.id = textures::smoke}, {.name = "smoke", .capacity = 40}),
        halo.layer(light, {.name = "halo", .capacity = 8}),
        flame.layer(light, {.name = "flame", .capacity = 64}),
        embers.layer(light, {.name = "embers", .capacity = 16}),
    };
}

} // namespace effects
