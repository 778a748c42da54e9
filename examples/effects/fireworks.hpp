#pragma once

#include "textures.hpp"

#include <wick/wick.hpp>

#include <cmath>

namespace effects {

/// Reaches the point that parameters 0 and 1 give, at the top of its climb, and dies there.
struct Rocket {
    static constexpr float gravity = 240;
    static constexpr float climb_seconds = 1.3f;

    void spawn(wick::Particle<>& p, wick::Context& c) const {
        const glm::vec3 way = glm::vec3{c.parameter(0), c.parameter(1), 0} - c.emitter_position();
        p.velocity = way / climb_seconds - glm::vec3{0, gravity * climb_seconds / 2, 0};
        p.lifespan = climb_seconds;
    }
};

/// Makes each particle flicker at a pace of its own.
struct Twinkle {
    float depth = 0; ///< The share of the alpha that comes and goes, 0 to 1.

    void shade(const wick::Batch<>& b, wick::BatchSprite& s, wick::BatchContext& c) const {
        const wick::Floats wave = sin_cos(b.age * c.random(25, 55) + c.random(0, 2 * wick::pi)).sin;
        s.color.a *= 1.0f - (wave + 1.0f) * (depth / 2);
    }
};

/// Anything that a rocket throws off. Speeds are in three dimensions, so that a burst looks like a globe.
struct Ember {
    wick::Range seconds = 1;
    wick::Range speed = 0;
    float drag = 2;
    float gravity = 0;
    wick::Range size = 1;
    wick::Curve shrink{1, 0.4f};
    wick::Gradient color{};
    float twinkle = 0;

    [[nodiscard]] wick::Layer layer(std::uint32_t texture, wick::LayerSettings settings) const {
        const wick::Facing facing = texture == textures::streak ? wick::Facing::ribbon : wick::Facing::camera;
        return wick::layer(
            wick::Modules{wick::Lifespan{seconds.min, seconds.max},
                          wick::Velocity{.speed = speed, .spread = wick::pi}, wick::Drag{drag},
                          wick::ConstantForce{{0, gravity}}, wick::Size{size.min, size.max},
                          wick::SizeOverLife{shrink}, wick::ColorOverLife{color}, Twinkle{twinkle}},
            {.id = texture, .blend = wick::Blend::additive, .facing = facing}, std::move(settings));
    }
};

/// What sets one kind of firework apart from the others. Lengths are in pixels, y down.
struct Shell {
    std::uint32_t color = 0xffffff;      ///< Of the stars, as 0xRRGGBB.
    std::uint32_t late_color = 0xffffff; ///< What they burn down to.
    std::uint32_t heart_color = 0xffffff;
    float radius = 120;
    float seconds = 2; ///< How long the stars burn.
    float trail_seconds = 0.9f;
    float gravity = 50;
    int crackle = 0; ///< The sparks that each star ends in.
};

/// A rocket with a tail, which bursts into a flash, a heart, and stars with trails of their own. Play it at
/// the launch site, and set parameters 0 and 1 to the x and y of the burst.
inline wick::Effect firework(const Shell& shell) {
    using wick::rgb;
    const glm::vec4 hot = rgb(0xfff6e0);
    // Dim at first, or the crowd of newborns would add up to a white disc.
    const auto burning = [&](std::uint32_t first, std::uint32_t last) {
        return wick::Gradient{{0, rgb(first, 0.03f)}, {0.05f, rgb(first, 0.3f)}, {0.18f, rgb(first)},
                              {0.45f, rgb(first)},    {0.82f, rgb(last)},        {1, rgb(last, 0)}};
    };
    const wick::Modules rocket{wick::Burst{1}, Rocket{}, wick::ConstantForce{{0, Rocket::gravity}},
                               wick::Size{15}, wick::Color{hot}};
    const Ember tail{.seconds = 0.7f, .size = 4.5f, .color = {rgb(0xffd9a0, 0.9f), rgb(0xff6a20, 0)}};
    const Ember dust{.seconds = {0.4f, 1.2f},
                     .speed = {4, 26},
                     .gravity = 40,
                     .size = {4, 7},
                     .color = {rgb(0xffd080), rgb(0xff7020, 0)},
                     .twinkle = 0.7f};
    const Ember flash{.seconds = shell.seconds,
                      .size = 5 * shell.radius,
                      .shrink = {{0, 0.3f}, {0.1f, 0.8f}, {1, 1}},
                      .color = {{0, rgb(0xfff6e0, 0.6f)},
                                {0.04f, rgb(shell.color, 0.5f)},
                                {0.2f, rgb(shell.color, 0.28f)},
                                {1, rgb(shell.late_color, 0)}}};
    const Ember star{.seconds = {0.8f * shell.seconds, shell.seconds},
                     .speed = {1.85f * shell.radius, 2.1f * shell.radius},
                     .drag = 1.8f,
                     .gravity = shell.gravity,
                     .size = {13, 18},
                     .shrink = {{0, 0.4f}, {0.2f, 1}, {1, 0.5f}},
                     .color = burning(shell.color, shell.late_color)};
    const Ember heart{.seconds = {1, 1.7f},
                      .speed = {0.85f * shell.radius, 1.15f * shell.radius},
                      .drag = 2.4f,
                      .gravity = shell.gravity,
                      .size = {9, 13},
                      .color = burning(shell.heart_color, shell.heart_color),
                      .twinkle = 0.5f};
    const Ember trail{.seconds = shell.trail_seconds,
                      .gravity = 3,
                      .size = 3.8f,
                      .shrink = {1, 0.3f},
                      .color = {rgb(0xffffff, 0.9f), rgb(0xffe0d0, 0)}};
    const Ember glitter{.seconds = {0.6f * shell.seconds, shell.seconds},
                        .speed = {0.5f * shell.radius, 2.1f * shell.radius},
                        .drag = 1.8f,
                        .gravity = shell.gravity,
                        .size = {4, 7},
                        .color = burning(0xffe8c0, shell.late_color),
                        .twinkle = 1};
    const Ember crackle{.seconds = {0.2f, 0.7f},
                        .speed = {15, 55},
                        .drag = 4,
                        .gravity = 30,
                        .size = {6, 13},
                        .color = {hot, rgb(0xffb050, 0.3f)},
                        .twinkle = 0.9f};
    return {
        wick::layer(rocket, {.id = textures::glow, .blend = wick::Blend::additive},
                    {.name = "rocket",
                     .capacity = 1,
                     .sub_emitters = {{.layer = "flash"},
                                      {.layer = "star", .count = 150},
                                      {.layer = "heart", .count = 90},
                                      {.layer = "glitter", .count = 200}},
                     .trails = {{"tail", 40}, {"dust", 110}}}),
        tail.layer(textures::streak, {.name = "tail", .capacity = 32}),
        dust.layer(textures::glow, {.name = "dust", .capacity = 150}),
        flash.layer(textures::glow, {.name = "flash", .capacity = 1}),
        heart.layer(textures::glow, {.name = "heart", .capacity = 90}),
        glitter.layer(textures::glow, {.name = "glitter", .capacity = 200}),
        star.layer(textures::glow, {.name = "star",
                                    .capacity = 150,
                                    .sub_emitters = {{.layer = "crackle", .count = shell.crackle}},
                                    .trails = {{.layer = "trail", .per_second = 16, .inherit_color = true}}}),
        trail.layer(textures::streak, {.name = "trail", .capacity = 5000}),
        crackle.layer(textures::sparkle, {.name = "crackle", .capacity = 750}),
    };
}

inline constexpr std::array shells{
    Shell{.color = 0xff4a78, .late_color = 0xb050ff, .heart_color = 0x80e0ff, .radius = 115},
    Shell{.color = 0xffb048,
          .late_color = 0xff8030,
          .heart_color = 0xff5070,
          .radius = 150,
          .seconds = 2.6f,
          .trail_seconds = 1.7f,
          .gravity = 60},
    Shell{.color = 0x48a0ff,
          .late_color = 0x60ffe0,
          .heart_color = 0xffd060,
          .radius = 125,
          .seconds = 1.8f,
          .crackle = 4},
    Shell{.color = 0xff6030,
          .late_color = 0xffd060,
          .heart_color = 0xffffff,
          .radius = 85,
          .seconds = 1.5f,
          .crackle = 5},
    Shell{.color = 0x60ff90,
          .late_color = 0xe0ff60,
          .heart_color = 0xd070ff,
          .radius = 100,
          .trail_seconds = 1.1f},
    Shell{.color = 0xa070ff,
          .late_color = 0xff70d0,
          .heart_color = 0xffe0a0,
          .radius = 135,
          .seconds = 2.4f,
          .trail_seconds = 1.2f},
};

} // namespace effects
