#pragma once

#include "pipeline.hpp"
#include "quad_indices.hpp"

#include <wick/output/vertex.hpp>

#include <span>

namespace example {

/// Fades particles out as they near what is solid, so that no edge shows where they cut into it.
struct Softness {
    float distance = 0; ///< Over which they fade. With 0 they do not.
    /// A depth texture as large as the viewport, from `HdrFrame`. With 0 they do not.
    GLuint solid_depth = 0;

    /// Follows `Pipeline::fragment_prelude`.
    static const char* const fragment_shader;
    /// Sets the uniforms of the current program, which has that shader.
    void set_state(GLuint program, const View& view) const;
};

/// Draws quads whose colours may exceed 1. Needs a current OpenGL 3.3 context.
class HdrRenderer {
public:
    HdrRenderer();

    /// Four vertices a quad. Where v runs past the image, as along a ribbon, the image repeats.
    void draw(std::span<const wick::HdrVertex> vertices, const Material& material, const View& view,
              const Softness& softness = {});

private:
    Pipeline pipeline_;
    QuadIndices indices_;
};

} // namespace example
