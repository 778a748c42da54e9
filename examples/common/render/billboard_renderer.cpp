#include "billboard_renderer.hpp"

#include <array>
#include <cstddef>

namespace example {
namespace {

constexpr const char* billboard_shader = R"(
layout(location = 0) in vec3 centre;
layout(location = 1) in float rotation;
layout(location = 2) in vec2 size;
layout(location = 3) in vec4 color;
layout(location = 4) in uint frame;

void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1); // (0, 0) is the image's top left.

    // Camera space has y up in 3D and y down in 2D; the image is upright in both.
    float down = projection[1][1] < 0.0 ? 1.0 : -1.0;
    vec2 offset = (corner - 0.5) * size * vec2(1.0, down);
    float c = cos(rotation), s = sin(rotation);
    gl_Position = projection * (view * vec4(centre, 1.0) + vec4(mat2(c, s, -s, c) * offset, 0.0, 0.0));

    int index = int(frame % uint(grid.x * grid.y));
    ivec2 cell = ivec2(index % grid.x, index / grid.x);
    paint(cell, (vec2(cell) + corner) / vec2(grid), color);
}
)";

constexpr std::array billboard_attributes{
    Attribute{GL_FLOAT, 3, offsetof(wick::Billboard, x)},
    Attribute{GL_FLOAT, 1, offsetof(wick::Billboard, rotation)},
    Attribute{GL_FLOAT, 2, offsetof(wick::Billboard, width)},
    Attribute{GL_UNSIGNED_BYTE, 4, offsetof(wick::Billboard, r)},
    Attribute{GL_UNSIGNED_INT, 1, offsetof(wick::Billboard, frame)},
};

} // namespace

BillboardRenderer::BillboardRenderer()
    : pipeline_(billboard_shader, billboard_attributes, sizeof(wick::Billboard), 1) {}

void BillboardRenderer::draw(std::span<const wick::Billboard> billboards, const Material& material,
                             const View& view) {
    if (billboards.empty()) return;
    pipeline_.begin(std::as_bytes(billboards), material, view);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, static_cast<GLsizei>(billboards.size()));
    Pipeline::end();
}

} // namespace example
