#pragma once

#include "pipeline.hpp"
#include "quad_indices.hpp"

#include <wick/output/vertex.hpp>

#include <span>

namespace example {

/// Draws quads and lines that are already in world space, one draw call a batch. Needs a current OpenGL 3.3
/// context.
class VertexRenderer {
public:
    VertexRenderer();

    /// Four vertices a quad. Each quad keeps to the atlas frame that holds its first vertex.
    void draw_quads(std::span<const wick::Vertex> vertices, const Material& material, const View& view);

    /// Two vertices a line, one pixel wide.
    void draw_lines(std::span<const wick::Vertex> vertices, const Material& material, const View& view);

private:
    Pipeline pipeline_;
    QuadIndices indices_;
};

} // namespace example
