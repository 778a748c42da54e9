#pragma once

#include "gl_object.hpp"
#include "material.hpp"
#include "texture.hpp"
#include "view.hpp"

#include <cstddef>
#include <span>

namespace example {

/// One input of a vertex shader: `count` floats, `count` bytes scaled to 0 to 1, or `count` unsigned
/// integers.
struct Attribute {
    GLenum type; ///< `GL_FLOAT`, `GL_UNSIGNED_BYTE` or `GL_UNSIGNED_INT`.
    int count;
    std::size_t offset; ///< Bytes from the start of a record.
};

/// What the renderers share: a streamed buffer of records, the fragment shader, and blend and depth state.
class Pipeline {
public:
    /// `vertex_shader` gets the uniforms `view`, `projection` and `grid`, and ends by calling
    /// `paint(ivec2 cell, vec2 uv, vec4 color)`. `divisor` is 1 for a record an instance, 0 for one a vertex.
    /// A `fragment_shader` of its own sets `color`. It gets `image`, and may call `painted(texel)`; if it
    /// does not, the vertex shader need not call `paint`.
    Pipeline(const char* vertex_shader, std::span<const Attribute> attributes, int stride, GLuint divisor,
             const char* fragment_shader = nullptr);
    Pipeline(const Pipeline&) = delete;
    Pipeline& operator=(const Pipeline&) = delete;
    ~Pipeline();

    /// Uploads `records` and sets the state for a draw call. Leaves blending on, culling off, and its
    /// program, vertex array and texture bound; `end` turns depth writes back on, which `glClear` needs.
    void begin(std::span<const std::byte> records, const Material& material, const View& view);
    static void end();

    /// What `begin` does for its own program, for another that is current and starts with the two preludes.
    static void set_state(GLuint program, const Material& material, const Texture& texture, const View& view);
    static const char* const vertex_prelude;
    static const char* const fragment_prelude;

    [[nodiscard]] GLuint program() const { return program_; }

    /// The location of a uniform, to set between `begin` and the draw call.
    [[nodiscard]] GLint uniform(const char* name) const { return glGetUniformLocation(program_, name); }

private:
    GLuint program_;
    GlObject layout_{glGenVertexArrays, glDeleteVertexArrays};
    GlObject records_{glGenBuffers, glDeleteBuffers};
    Texture white_{Image{1, 1, {255, 255, 255, 255}}};
};

} // namespace example
