#include "hdr_renderer.hpp"

#include <glm/matrix.hpp>

#include <array>
#include <cstddef>

namespace example {
namespace {

constexpr const char* hdr_vertex_shader = R"(
layout(location = 0) in vec3 position;
layout(location = 1) in vec2 uv;
layout(location = 2) in vec4 color;
layout(location = 3) in uint frame;

void main() {
    gl_Position = projection * view * vec4(position, 1.0);
    int index = int(frame % uint(grid.x * grid.y));
    paint(ivec2(index % grid.x, index / grid.x), uv, color);
}
)";

constexpr std::array hdr_attributes{
    Attribute{GL_FLOAT, 3, offsetof(wick::HdrVertex, x)},
    Attribute{GL_FLOAT, 2, offsetof(wick::HdrVertex, u)},
    Attribute{GL_FLOAT, 4, offsetof(wick::HdrVertex, r)},
    Attribute{GL_UNSIGNED_INT, 1, offsetof(wick::HdrVertex, frame)},
};

} // namespace

const char* const Softness::fragment_shader = R"(
uniform sampler2D solid_depth;
uniform mat4 unproject;
uniform float softness;

float distance_at(float depth) {
    vec4 seen = unproject * vec4(0.0, 0.0, 2.0 * depth - 1.0, 1.0);
    return abs(seen.z / seen.w);
}

void main() {
    float height = float(textureSize(image, 0).y);
    bool is_past = abs(texel.y - height / 2.0) > height / 2.0 + 0.01; // Rounding alone must not wrap an edge.
    color = painted(vec2(texel.x, is_past ? mod(texel.y, height) : texel.y));
    if (softness > 0.0) {
        float solid = texelFetch(solid_depth, ivec2(gl_FragCoord.xy), 0).r;
        color *= smoothstep(0.0, softness, distance_at(solid) - distance_at(gl_FragCoord.z));
    }
}
)";

void Softness::set_state(GLuint program, const View& view) const {
    glActiveTexture(GL_TEXTURE1);
    glBindTexture(GL_TEXTURE_2D, solid_depth);
    glActiveTexture(GL_TEXTURE0);
    const glm::mat4 unproject = glm::inverse(view.projection);
    glUniformMatrix4fv(glGetUniformLocation(program, "unproject"), 1, GL_FALSE, &unproject[0][0]);
    glUniform1i(glGetUniformLocation(program, "solid_depth"), 1);
    glUniform1f(glGetUniformLocation(program, "softness"), solid_depth != 0 ? distance : 0);
}

HdrRenderer::HdrRenderer()
    : pipeline_(hdr_vertex_shader, hdr_attributes, sizeof(wick::HdrVertex), 0, Softness::fragment_shader) {}

void HdrRenderer::draw(std::span<const wick::HdrVertex> vertices, const Material& material, const View& view,
                       const Softness& softness) {
    const std::size_t quads = vertices.size() / wick::vertices_per_quad;
    if (quads == 0) return;
    pipeline_.begin(std::as_bytes(vertices), material, view);
    softness.set_state(pipeline_.program(), view);
    indices_.draw(quads);
    Pipeline::end();
}

} // namespace example
