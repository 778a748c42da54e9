#include "mesh_renderer.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>

namespace example {
namespace {

constexpr std::size_t most_mesh_lights = 16; // As in the shader.

constexpr const char* mesh_vertex_shader = R"(
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 size;
layout(location = 2) in vec3 color;
layout(location = 3) in vec4 turn;
layout(location = 4) in vec3 corner;
out vec3 place;
out vec3 grain_place;
out vec3 albedo;

void main() {
    vec3 own = corner * size, twice = 2.0 * cross(turn.xyz, own);
    place = position + own + turn.w * twice + cross(turn.xyz, twice);
    grain_place = own + float(gl_InstanceID % 64) * 1.7;
    albedo = color;
    gl_Position = projection * view * vec4(place, 1.0);
}
)";

constexpr const char* mesh_fragment_shader = R"(
uniform vec3 sky;
uniform vec3 lights[32]; // Pairs of a place and a colour.
uniform int light_count;
in vec3 place;
in vec3 grain_place;
in vec3 albedo;

float lumps(vec3 at) {
    vec3 cell = floor(at), t = smoothstep(0.0, 1.0, at - cell);
    vec4 keys = dot(cell, vec3(1.0, 57.0, 113.0)) + vec4(0.0, 57.0, 113.0, 170.0);
    vec4 row = mix(fract(sin(keys) * 437.585), fract(sin(keys + 1.0) * 437.585), t.x);
    return mix(mix(row.x, row.y, t.y), mix(row.z, row.w, t.y), t.z);
}

void main() {
    vec3 normal = normalize(cross(dFdx(place), dFdy(place)));
    vec3 light = sky * (0.65 + 0.35 * normal.y + 0.15 * normal.x);
    for (int i = 0; i < light_count; ++i) {
        vec3 way = lights[2 * i] - place;
        float squared = dot(way, way);
        // A little reaches what faces away, in place of light that has bounced.
        float facing = 0.04 + max(dot(normal, way) * inversesqrt(squared), 0.0);
        light += lights[2 * i + 1] * facing / (0.7 + squared + 0.08 * squared * squared);
    }
    float grain = 0.45 + 0.4 * lumps(grain_place * 4.0) + 0.25 * lumps(grain_place * 17.0);
    color = vec4(min(albedo, 1.0) * grain * light + max(albedo - 1.0, 0.0) * (0.55 + 0.45 * normal.x * normal.y + 0.3 * normal.x), 1.0);
}
)";

constexpr std::array solid_attributes{
    Attribute{GL_FLOAT, 3, offsetof(Solid, position)},
    Attribute{GL_FLOAT, 3, offsetof(Solid, size)},
    Attribute{GL_FLOAT, 3, offsetof(Solid, color)},
    Attribute{GL_FLOAT, 4, offsetof(Solid, orientation)},
};

// Both meshes are a cube with three by three squares on each face, whose points are then moved.
constexpr int corners_per_mesh = 6 * 9 * 6;

glm::vec3 shaped(Mesh mesh, glm::vec3 point) {
    if (mesh == Mesh::rock) {
        const float bump = std::sin(glm::dot(point, glm::vec3{12.9f, 78.2f, 37.7f}));
        return glm::mix(point / 3.0f, glm::normalize(point) * 0.55f, 0.6f) * (1 + 0.16f * bump);
    }
    const glm::vec3 core = glm::sign(point) * 0.45f;
    return core + 0.05f * glm::normalize(glm::trunc(point));
}

void add_triangles(Mesh mesh, std::vector<glm::vec3>& corners) {
    constexpr std::array<std::array<int, 2>, 6> square{{{0, 0}, {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}}};
    for (int face = 0; face < 6; ++face) {
        const float side = face < 3 ? 1.0f : -1.0f;
        for (int cell = 0; cell < 9; ++cell) {
            for (const auto& [across, up] : square) {
                const glm::ivec2 knot{cell % 3 + across, cell / 3 + up};
                glm::vec3 point{0};
                point[face % 3] = 1.5f * side;
                point[(face + 1) % 3] = (static_cast<float>(knot.x) - 1.5f) * side;
                point[(face + 2) % 3] = static_cast<float>(knot.y) - 1.5f;
                corners.push_back(shaped(mesh, point));
            }
        }
    }
}

} // namespace

MeshRenderer::MeshRenderer()
    : pipeline_(mesh_vertex_shader, solid_attributes, sizeof(Solid), 1, mesh_fragment_shader) {
    std::vector<glm::vec3> corners;
    for (const Mesh mesh : {Mesh::block, Mesh::rock}) add_triangles(mesh, corners);
    // The pipeline has left its vertex array bound.
    glBindBuffer(GL_ARRAY_BUFFER, corners_.id());
    glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(corners.size() * sizeof(glm::vec3)), corners.data(),
                 GL_STATIC_DRAW);
    glVertexAttribPointer(solid_attributes.size(), 3, GL_FLOAT, GL_FALSE, sizeof(glm::vec3), nullptr);
    glEnableVertexAttribArray(solid_attributes.size());
}

void MeshRenderer::draw(Mesh mesh, std::span<const Solid> solids, const Lighting& lighting,
                        const View& view) {
    if (solids.empty()) return;
    pipeline_.begin(std::as_bytes(solids), {.depth = Depth::write}, view);
    const auto lights = static_cast<GLsizei>(std::min(lighting.lights.size(), most_mesh_lights));
    glUniform3fv(pipeline_.uniform("sky"), 1, &lighting.sky.x);
    glUniform1i(pipeline_.uniform("light_count"), lights);
    if (lights > 0) glUniform3fv(pipeline_.uniform("lights"), 2 * lights, &lighting.lights[0].position.x);
    glDrawArraysInstanced(GL_TRIANGLES, static_cast<int>(mesh) * corners_per_mesh, corners_per_mesh,
                          static_cast<GLsizei>(solids.size()));
    Pipeline::end();
}

} // namespace example
