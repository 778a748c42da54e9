// Draws the PNGs in assets/textures: `make_textures assets/textures`.

#include "common/fail.hpp"
#include "common/image.hpp"

#include <glm/glm.hpp>
#include <stb_perlin.h>

#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <string>

namespace {

using glm::smoothstep;
using glm::vec2;
using glm::vec3;
using glm::vec4;

constexpr float pi = 3.14159265f;

/// The colour, with straight alpha, at a point of a frame: -1 to 1 on each axis, y up.
using Painter = vec4 (*)(vec2 point, int frame);

vec4 white(float alpha) { return {1, 1, 1, alpha}; }

float bell(float x, float width) { return std::exp(-(x * x) / (width * width)); }

/// 1 below `inner`, easing to 0 at `outer`.
float fade(float x, float inner, float outer) { return 1 - smoothstep(inner, outer, x); }

/// Cloudy noise, about -1 to 1. Each `slice` is another cloud, and near slices are alike.
float clouds(vec2 point, float slice) {
    return stb_perlin_fbm_noise3(point.x, point.y, slice, 2.1f, 0.55f, 5);
}

// Red saturates first when these add up, then green, then blue: red, orange, yellow, white.
vec4 candle_glow(vec2 point, int /*frame*/) {
    return {1, 0.32f, 0.115f, 0.18f * fade(glm::length(point), 0.25f, 1)};
}

vec4 glow(vec2 point, int /*frame*/) {
    const float radius = glm::length(point);
    return white(((0.55f * bell(radius, 0.25f)) + (0.45f * bell(radius, 0.58f))) * fade(radius, 0.6f, 1));
}

/// The signed distance to the nearest edge of a star, negative inside. Its first tip points up.
float star_distance(vec2 point, float tips, float outer, float inner) {
    const float wedge = pi / tips;
    const float angle = std::abs(glm::mod(std::atan2(point.x, point.y) + wedge, 2 * wedge) - wedge);
    const vec2 folded = glm::length(point) * vec2{std::sin(angle), std::cos(angle)};
    const vec2 tip{0, outer};
    const vec2 edge = glm::normalize(inner * vec2{std::sin(wedge), std::cos(wedge)} - tip);
    return glm::dot(folded - tip, vec2{-edge.y, edge.x});
}

vec4 confetti(vec2 point, int frame) {
    const std::array distance{glm::length(point) - 0.8f, star_distance(point, 5, 0.92f, 0.42f),
                              star_distance(point, 2, 0.92f, 0.62f)};
    return white(fade(distance.at(static_cast<std::size_t>(frame)), -0.025f, 0.025f));
}

vec4 tiles(vec2 point, int frame) {
    const std::array colors{vec3{0.9, 0.25, 0.2},  vec3{0.95, 0.6, 0.15}, vec3{0.95, 0.85, 0.25},
                            vec3{0.3, 0.75, 0.3},  vec3{0.2, 0.75, 0.75}, vec3{0.2, 0.48, 1},
                            vec3{0.6, 0.35, 0.85}, vec3{0.6, 0.6, 0.65}};
    const vec3 color = colors.at(static_cast<std::size_t>(frame));
    if (glm::max(std::abs(point.x), std::abs(point.y)) < 0.75f) return {color, 1};
    const bool lit = point.y > point.x; // A bevel, lit from the top left.
    return {lit ? glm::mix(color, vec3{1}, 0.3f) : color * 0.75f, 1};
}

vec4 smoke(vec2 point, int /*frame*/) {
    const vec2 swirled = point + 0.22f * vec2{clouds(point * 1.4f, 3.3f), clouds(point * 1.4f, 7.7f)};
    const float detail = clouds(swirled * 2.3f + 5.2f, 0.5f);
    const float body = fade(glm::length(swirled), 0.1f, 0.95f) * fade(glm::length(point), 0.7f, 1);
    return {vec3{0.88f + (0.2f * detail)}, body * (0.72f + (0.6f * detail))};
}

vec4 streak(vec2 point, int /*frame*/) {
    return white(bell(point.x, 0.5f) * fade(std::abs(point.x), 0.6f, 0.97f));
}

vec4 ring(vec2 point, int /*frame*/) {
    const float radius = glm::length(point);
    const float from_crest = radius - 0.8f;
    return white(((0.7f * bell(from_crest, 0.05f)) + (0.3f * bell(from_crest, 0.16f))) *
                 fade(radius, 0.88f, 1));
}

vec4 sparkle(vec2 point, int /*frame*/) {
    const auto ray = [](float along, float across) {
        const float left = glm::max(1 - std::abs(along), 0.0f);
        return left * bell(across, 0.015f + (0.09f * left * left));
    };
    const float radius = glm::length(point);
    const float light = ray(point.x, point.y) + ray(point.y, point.x) + (0.55f * bell(radius, 0.3f));
    return white(light * fade(radius, 0.8f, 1));
}

// A fireball that swells, cools from white through orange to soot, and tears apart.
vec4 explosion(vec2 point, int frame) {
    const float time = (static_cast<float>(frame) + 0.5f) / 16;
    const float reach = 0.3f + (0.55f * (1 - std::pow(1 - time, 3.0f)));
    const float billow =
        clouds(point / reach * 1.5f + vec2{3.7f, 1.3f - (0.7f * time)}, 0.4f + (0.9f * time));
    const float depth = 1 - (glm::length(point) / reach) + (0.42f * billow);
    const float heat = ((0.45f + depth) * 1.15f * std::pow(1 - time, 1.2f)) + (0.3f * billow * (1 - time));
    const vec3 fire{smoothstep(0.05f, 0.5f, heat), smoothstep(0.2f, 1.0f, heat),
                    smoothstep(0.65f, 1.35f, heat)};
    const vec3 soot{0.2f + (0.14f * billow)};
    const float holes = smoothstep(-0.5f, 0.3f, billow + 1.2f - (1.6f * time));
    const float cover = smoothstep(0.0f, 0.25f + (0.3f * time), depth) * holes * fade(time, 0.6f, 1.05f);
    return {glm::mix(soot, fire, fire.x), cover * fade(glm::length(point), 0.85f, 1)};
}

// A crescent that opens to the left. Its blade sweeps from top to bottom, and its tail fades.
vec4 slash(vec2 point, int frame) {
    const float time = static_cast<float>(frame) / 5;
    const float along = 0.5f - (std::atan2(point.y, point.x + 0.35f) / 3.1f);
    const float blade = glm::min(0.55f + (1.1f * time), 1.0f);
    const float tail = 0.8f * time * time;
    const float share = (along - tail) / (blade - tail);
    if (share <= 0 || share >= 1) return white(0);
    const float inside = 0.94f - glm::length((point + vec2{0.35f, 0}) * vec2{0.74f, 1});
    const float width = 0.4f * std::sin(pi * share * share) * (1 - (0.55f * time));
    const float edge = fade(inside, 0.2f * width, 0.7f * width + 0.001f);
    return {glm::mix(vec3{0.3f, 0.75f, 1}, vec3{1}, edge),
            smoothstep(0.0f, 0.025f, inside) * fade(inside, 0.5f * width, width + 0.001f)};
}

// Three tongues of flame from the middle of the left edge.
vec4 muzzle(vec2 point, int /*frame*/) {
    const vec2 from_gun = point + vec2{0.95f, 0};
    const float angle = std::abs(std::atan2(from_gun.y, from_gun.x));
    const float reach =
        0.25f + (1.6f * std::exp(-angle / 0.3f)) + (0.6f * std::exp(-std::abs(angle - 0.75f) / 0.16f));
    const float out = glm::length(from_gun) / reach;
    return {glm::mix(vec3{1, 0.55f, 0.12f}, vec3{1, 1, 0.9f}, fade(out, 0.45f, 0.85f)), fade(out, 0.85f, 1)};
}

// Half a turn of a gold coin.
vec4 coin(vec2 point, int frame) {
    const float width = 0.2f + (0.8f * std::abs(std::cos(pi * static_cast<float>(frame) / 6)));
    const vec2 face{point.x / width, point.y};
    const float radius = glm::length(face);
    const bool is_stamped = std::abs(face.x) < 0.13f && std::abs(face.y) < 0.38f;
    const vec3 gold =
        glm::mix(vec3{1, 0.72f, 0.12f}, vec3{1, 0.97f, 0.6f}, smoothstep(-0.2f, 0.8f, face.y - face.x));
    const vec3 color = is_stamped || radius > 0.72f ? vec3{0.72f, 0.4f, 0.06f} : gold;
    return {color, fade(radius, 0.86f, 0.92f)};
}

// Two strands that twist round a core. Its top meets its bottom, so it can repeat along a ribbon.
vec4 helix(vec2 point, int /*frame*/) {
    const float swing = 0.62f * std::sin(pi * point.y);
    const float near = 0.6f + (0.4f * std::cos(pi * point.y));
    const float strands =
        (near * bell(point.x - swing, 0.08f)) + ((1.2f - near) * bell(point.x + swing, 0.08f));
    return white(((0.6f * strands) + bell(point.x, 0.09f)) * fade(std::abs(point.x), 0.8f, 0.97f));
}

struct Sheet {
    const char* file;
    Painter painter;
    int frame_size; ///< Pixels a side.
    int columns = 1;
    int rows = 1;
};

constexpr std::array sheets{
    Sheet{"candle.png", candle_glow, 64},
    Sheet{"glow.png", glow, 64},
    Sheet{"confetti.png", confetti, 64, 3, 1},
    Sheet{"tiles.png", tiles, 16, 4, 2},
    Sheet{"smoke.png", smoke, 128},
    Sheet{"streak.png", streak, 32},
    Sheet{"ring.png", ring, 128},
    Sheet{"sparkle.png", sparkle, 64},
    Sheet{"explosion.png", explosion, 64, 4, 4},
    Sheet{"slash.png", slash, 128, 3, 2},
    Sheet{"muzzle.png", muzzle, 64},
    Sheet{"coin.png", coin, 32, 6, 1},
    Sheet{"helix.png", helix, 64},
};

std::uint8_t to_byte(float value) {
    return static_cast<std::uint8_t>(std::lround(glm::clamp(value, 0.0f, 1.0f) * 255));
}

example::Image paint(const Sheet& sheet) {
    const int size = sheet.frame_size;
    example::Image image{size * sheet.columns, size * sheet.rows};
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x) {
            const vec2 unit = (vec2{x % size, y % size} + 0.5f) / static_cast<float>(size);
            const int frame = ((y / size) * sheet.columns) + (x / size);
            const vec4 color = sheet.painter({(2 * unit.x) - 1, 1 - (2 * unit.y)}, frame);
            image.at(x, y) = {to_byte(color.x), to_byte(color.y), to_byte(color.z), to_byte(color.w)};
        }
    }
    return image;
}

} // namespace

int main(int argc, char** argv) {
    if (argc != 2 || argv[1][0] == '-') example::fail("usage: make_textures FOLDER");
    for (const Sheet& sheet : sheets)
        example::save_png(paint(sheet), std::string{argv[1]} + "/" + sheet.file);
}
