#include "vertex_renderer.hpp"

#include <array>

namespace example {
namespace {

constexpr const char* vertex_shader = R"(
layout(location = 0) in vec3 position;
layout(location = 1) in vec2 uv;
layout(location = 2) in vec4 color;

void main() {
    gl_Position = projection * view * vec4(position, 1.0);
    // The nudge keeps a rounded top-left corner out of the frame before it.
    paint(clamp(ivec2(uv * vec2(grid) + 0.001), ivec2(0), grid - 1), uv, color);
}
)";

constexpr std::array vertex_attributes{
    Attribute{GL_FLOAT, 3, offsetof(wick::Vertex, x)},
    Attribute{GL_FLOAT, 2, offsetof(wick::Vertex, u)},
    Attribute{GL_UNSIGNED_BYTE, 4, offsetof(wick::Vertex, r)},
};

} // namespace

VertexRenderer::VertexRenderer() : pipeline_(vertex_shader, vertex_attributes, sizeof(wick::Vertex), 0) {}

void VertexRenderer::draw_quads(std::span<const wick::Vertex> vertices, const Material& material,
                                const View& view) {
    const std::size_t quads = vertices.size() / 4;
    if (quads == 0) return;
    pipeline_.begin(std::as_bytes(vertices), material, view);
    indices_.draw(quads);
    Pipeline::end();
}

void VertexRenderer::draw_lines(std::span<const wick::Vertex> vertices, const Material& material,
                                const View& view) {
    if (vertices.empty()) return;
    pipeline_.begin(std::as_bytes(vertices), material, view);
    glDrawArrays(GL_LINES, 0, static_cast<GLsizei>(vertices.size()));
    Pipeline::end();
}

} // namespace example
