#include "valley.hpp"

#include "rectangle.hpp"

#include <wick/math/color.hpp>

#include <algorithm>
#include <array>
#include <cstddef>

namespace scenery {
namespace {

using Corner = Valley::Corner;

constexpr std::size_t most_lights = 48; // As in the shader.

constexpr const char* ground_vertex_shader = R"(
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in float off_road;
out vec3 place;
out vec3 to_eye;
out vec3 slope;
out float verge;

void main() {
    vec4 seen = view * vec4(position, 1.0);
    gl_Position = projection * seen;
    place = position;
    to_eye = -seen.xyz * mat3(view);
    slope = normal;
    verge = off_road;
}
)";

constexpr const char* ground_fragment_shader = R"(
uniform vec4 lights[48]; // A place and a brightness.
uniform int light_count;
in vec3 place;
in vec3 to_eye;
in vec3 slope;
in float verge;

vec2 scatter(vec2 cell) {
    uvec2 bits = uvec2(ivec2(cell) + 4096);
    uint mixed = (bits.x * 2654435761u) ^ (bits.y * 2246822519u);
    mixed = (mixed ^ (mixed >> 15)) * 3266489917u;
    return vec2((mixed >> 8) & 4095u, mixed >> 20) / 4096.0;
}

vec2 lumps(vec2 at) {
    vec2 cell = floor(at), t = smoothstep(0.0, 1.0, at - cell);
    return mix(mix(scatter(cell), scatter(cell + vec2(1, 0)), t.x),
               mix(scatter(cell + vec2(0, 1)), scatter(cell + 1.0), t.x), t.y);
}

// The offset from the middle of the nearest cobble, the distance from its edge, and its shade.
vec4 cobble(vec2 at) {
    vec4 stone;
    float nearest = 9.0, second = 9.0;
    for (int i = 0; i < 9; ++i) {
        vec2 cell = floor(at) + vec2(i % 3 - 1, i / 3 - 1);
        vec2 shift = scatter(cell), offset = at - cell - 0.15 - 0.7 * shift;
        float away = length(offset);
        second = min(second, max(away, nearest));
        if (away < nearest) stone = vec4(offset, 0.0, fract(shift.x * 37.0));
        nearest = min(nearest, away);
    }
    stone.z = second - nearest;
    return stone;
}

void main() {
    float range = length(to_eye);
    vec3 eye = to_eye / range;
    float detail = exp(-range / 22.0); // Further off, it would only shimmer.
    vec4 stone = cobble(place.xz * 3.4);
    vec2 tufts = lumps(place.xz * 9.0) + lumps(place.xz * 2.3) - 1.0;
    float road = 1.0 - smoothstep(1.9, 2.15, verge + 0.3 * tufts.x);
    float puddle = road * smoothstep(0.42, 0.54, lumps(place.xz * 0.7).x + 0.1 * tufts.y - 0.25 * stone.z);
    float raised = mix(1.0, smoothstep(0.0, 0.2, stone.z), detail);

    vec2 tilt = mix(0.45 * tufts, mix(0.5 * stone.xy + 0.08 * tufts, 0.05 * tufts, puddle), road) * detail;
    vec3 normal = normalize(normalize(slope) + vec3(tilt.x, 0.0, tilt.y));
    vec3 grass = vec3(0.04, 0.1, 0.07) * (1.0 + detail * (0.7 * tufts.y + 1.1 * lumps(place.xz * 31.0).x - 0.55));
    vec3 paving = vec3(0.1, 0.11, 0.11) * (0.6 + 0.7 * stone.w) * (0.15 + 0.85 * raised);
    vec3 albedo = mix(grass, paving, road) * (1.0 - 0.75 * puddle);
    float gloss = mix(0.008, mix(0.75 * raised, 6.0, puddle), road);
    float sharpness = mix(mix(20.0, 380.0, road), 1800.0, puddle);

    float diffuse = 0.0, shine = 0.0;
    for (int i = 0; i < light_count; ++i) {
        vec3 way = lights[i].xyz - place;
        float squared = dot(way, way);
        way *= inversesqrt(squared);
        diffuse += lights[i].w * max(dot(normal, way), 0.0) / (0.3 + squared + 0.08 * squared * squared);
        shine += lights[i].w * pow(max(dot(normal, normalize(way + eye)), 0.0), sharpness) / (1.0 + 0.02 * squared);
    }
    float grazing = pow(1.0 - max(dot(normal, eye), 0.0), 4.0);
    vec3 light = vec3(1.0, 0.36, 0.09) * (2.2 * diffuse * albedo + 1.3 * shine * gloss) +
                 vec3(0.015, 0.035, 0.09) * (albedo * normal.y + 0.4 * min(gloss, 1.0) * grazing);
    vec3 mist = vec3(0.085, 0.12, 0.19);
    color = vec4(mix(mist, sqrt(1.0 - exp(-light)), exp(-range / 45.0)), 1.0);
}
)";

constexpr std::array ground_attributes{
    example::Attribute{GL_FLOAT, 3, offsetof(Corner, position)},
    example::Attribute{GL_FLOAT, 3, offsetof(Corner, normal)},
    example::Attribute{GL_FLOAT, 1, offsetof(Corner, off_road)},
};

void add_face(std::vector<Corner>& triangles, const std::array<Corner, 4>& corners) {
    for (const std::size_t i : {0U, 1U, 2U, 0U, 2U, 3U}) triangles.push_back(corners.at(i));
}

void add_ground(std::vector<Corner>& triangles, const Heightmap& heightmap) {
    constexpr int half = Heightmap::half_side;
    std::vector<Corner> last_row;
    for (int z = -half; z <= half; ++z) {
        std::vector<Corner> row;
        for (int x = -half; x <= half; ++x) {
            const glm::vec3 at{x, 0, z};
            row.push_back({heightmap.ground(at), heightmap.normal(at), off_road(at)});
        }
        for (std::size_t i = 1; i < last_row.size(); ++i)
            add_face(triangles, {last_row[i - 1], last_row[i], row[i], row[i - 1]});
        last_row = row;
    }
}

/// A pole that widens into a bowl under the flame.
void add_post(std::vector<Corner>& triangles, glm::vec3 flame) {
    constexpr std::array<glm::vec2, 4> profile{
        {{0.045f, -2}, {0.03f, -0.26f}, {0.1f, -0.16f}, {0.13f, -0.05f}}};
    constexpr int sides = 6;
    const auto corner = [&](std::size_t ring, int side) {
        const float angle = 2 * wick::pi * static_cast<float>(side) / sides;
        const glm::vec3 outward{std::cos(angle), 0, std::sin(angle)};
        return Corner{flame + outward * profile.at(ring).x + glm::vec3{0, profile.at(ring).y, 0}, outward,
                      10};
    };
    for (std::size_t ring = 1; ring < profile.size(); ++ring) {
        for (int side = 0; side < sides; ++side)
            add_face(triangles, {corner(ring - 1, side), corner(ring - 1, side + 1), corner(ring, side + 1),
                                 corner(ring, side)});
    }
}

} // namespace

Valley::Valley(const Heightmap& heightmap, std::span<const glm::vec3> flames)
    : pipeline_(ground_vertex_shader, ground_attributes, sizeof(Corner), 0, ground_fragment_shader),
      flames_(flames.begin(), flames.end()) {
    add_rectangle(sky_, {-1, 1}, {1, 0.2f}, wick::rgb(0x0c1222), wick::rgb(0x26344e));
    add_rectangle(sky_, {-1, 0.2f}, {1, -1}, wick::rgb(0x26344e), wick::rgb(0x161f30));
    add_ground(triangles_, heightmap);
    for (const glm::vec3 flame : flames) add_post(triangles_, flame);
}

void Valley::draw(const example::View& view, float seconds) {
    sky_renderer_.draw_quads(sky_, {}, {});

    std::vector<glm::vec4> lights;
    for (const glm::vec3 flame : flames_) {
        const float flicker = std::sin(11 * seconds + 5 * flame.x) * std::sin(7.3f * seconds + 3 * flame.z);
        if (view.sees(flame, 6)) lights.emplace_back(flame + glm::vec3{0, 0.15f, 0}, 1 + 0.15f * flicker);
    }
    std::sort(lights.begin(), lights.end(),
              [&](glm::vec4 a, glm::vec4 b) { return view.depth(glm::vec3{a}) < view.depth(glm::vec3{b}); });
    const auto count = static_cast<GLsizei>(std::min(lights.size(), most_lights));

    pipeline_.begin(std::as_bytes(std::span{triangles_}), {.depth = example::Depth::write}, view);
    if (count > 0) glUniform4fv(pipeline_.uniform("lights"), count, &lights[0].x);
    glUniform1i(pipeline_.uniform("light_count"), count);
    glDrawArrays(GL_TRIANGLES, 0, static_cast<GLsizei>(triangles_.size()));
    example::Pipeline::end();
}

} // namespace scenery
