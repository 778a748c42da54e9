#include "pipeline.hpp"

#include "../fail.hpp"

#include <algorithm>
#include <array>

namespace example {
namespace {

#ifdef __EMSCRIPTEN__
constexpr const char* version =
    "#version 300 es\nprecision highp float; precision highp int; precision highp sampler2D;";
#else
constexpr const char* version = "#version 330 core";
#endif

constexpr const char* plain_fragment_shader = "void main() { color = painted(texel); }";

/// Every shader gives premultiplied colour, so a faint particle has a faint effect in each blend.
void set_blend(wick::Blend blend) {
    glEnable(GL_BLEND);
    glBlendEquation(GL_FUNC_ADD);
    switch (blend) {
    case wick::Blend::alpha:
    case wick::Blend::premultiplied: glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA); break;
    case wick::Blend::additive: glBlendFunc(GL_ONE, GL_ONE); break;
    case wick::Blend::multiply: glBlendFunc(GL_DST_COLOR, GL_ONE_MINUS_SRC_ALPHA); break;
    case wick::Blend::screen: glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_COLOR); break;
    }
}

void require(GLuint object, GLenum status, PFNGLGETSHADERIVPROC query, PFNGLGETSHADERINFOLOGPROC read_log) {
    GLint succeeded = GL_FALSE;
    query(object, status, &succeeded);
    if (succeeded == GL_TRUE) return;
    std::array<char, 2048> log{};
    read_log(object, static_cast<GLsizei>(log.size()), nullptr, log.data());
    fail(std::string{"the driver refused a shader: "} + log.data());
}

void attach(GLuint program, GLenum stage, std::span<const char* const> sources) {
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, static_cast<GLsizei>(sources.size()), sources.data(), nullptr);
    glCompileShader(shader);
    require(shader, GL_COMPILE_STATUS, glGetShaderiv, glGetShaderInfoLog);
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

GLuint make_program(const char* vertex_shader, const char* fragment_shader) {
    const GLuint program = glCreateProgram();
    attach(program, GL_VERTEX_SHADER, std::array{version, Pipeline::vertex_prelude, vertex_shader});
    attach(program, GL_FRAGMENT_SHADER, std::array{version, Pipeline::fragment_prelude, fragment_shader});
    glLinkProgram(program);
    require(program, GL_LINK_STATUS, glGetProgramiv, glGetProgramInfoLog);
    return program;
}

} // namespace

const char* const Pipeline::vertex_prelude = R"(
uniform mat4 view;
uniform mat4 projection;
uniform ivec2 grid;
uniform bool premultiplied;
uniform sampler2D image;

out vec2 texel;
out vec4 tint;
flat out vec4 frame_bounds;
flat out float coarsest_level;

void paint(ivec2 cell, vec2 uv, vec4 color) {
    ivec2 size = textureSize(image, 0);
    texel = uv * vec2(size);
    tint = premultiplied ? color : vec4(color.rgb * color.a, color.a);
    frame_bounds = vec4((cell * size + grid - 1) / grid, (cell + 1) * size / grid);

    // A mipmap level keeps frames apart only while the frame size still halves evenly.
    ivec2 frame_size = size / grid;
    int bits = frame_size * grid == size ? frame_size.x | frame_size.y : 1;
    coarsest_level = grid == ivec2(1) ? 16.0 : round(log2(float(bits & -bits)));
}
)";

const char* const Pipeline::fragment_prelude = R"(
uniform sampler2D image;

in vec2 texel;
in vec4 tint;
flat in vec4 frame_bounds;
flat in float coarsest_level;
out vec4 color;

vec4 painted(vec2 at) {
    // Stay half a texel inside the frame, at the coarser level that is read, so that neighbours never bleed in.
    float footprint = max(length(dFdx(texel)), length(dFdy(texel)));
    float level = min(log2(max(footprint, 1.0)), coarsest_level);
    vec2 inset = min(vec2(exp2(ceil(level))), frame_bounds.zw - frame_bounds.xy) / 2.0;
    vec2 inside = clamp(at, frame_bounds.xy + inset, frame_bounds.zw - inset);
    return tint * textureLod(image, inside / vec2(textureSize(image, 0)), level);
}
)";

Pipeline::Pipeline(const char* vertex_shader, std::span<const Attribute> attributes, int stride,
                   GLuint divisor, const char* fragment_shader)
    : program_(
          make_program(vertex_shader, fragment_shader != nullptr ? fragment_shader : plain_fragment_shader)) {
    glBindVertexArray(layout_.id());
    glBindBuffer(GL_ARRAY_BUFFER, records_.id());
    GLuint location = 0;
    for (const Attribute& attribute : attributes) {
        // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes a buffer offset as a pointer.
        const auto* const offset = reinterpret_cast<const void*>(attribute.offset);
        if (attribute.type == GL_UNSIGNED_INT) {
            glVertexAttribIPointer(location, attribute.count, attribute.type, stride, offset);
        } else {
            glVertexAttribPointer(location, attribute.count, attribute.type, GL_TRUE, stride, offset);
        }
        glVertexAttribDivisor(location, divisor);
        glEnableVertexAttribArray(location++);
    }
}

Pipeline::~Pipeline() { glDeleteProgram(program_); }

void Pipeline::begin(std::span<const std::byte> records, const Material& material, const View& view) {
    glBindVertexArray(layout_.id());
    glBindBuffer(GL_ARRAY_BUFFER, records_.id());
    // New storage for each batch: the driver need not wait for the last one to be drawn.
    glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(records.size()), records.data(), GL_STREAM_DRAW);

    glUseProgram(program_);
    set_state(program_, material, material.texture != nullptr ? *material.texture : white_, view);
}

void Pipeline::set_state(GLuint program, const Material& material, const Texture& texture, const View& view) {
    const auto uniform = [&](const char* name) { return glGetUniformLocation(program, name); };
    glUniformMatrix4fv(uniform("view"), 1, GL_FALSE, &view.view[0][0]);
    glUniformMatrix4fv(uniform("projection"), 1, GL_FALSE, &view.projection[0][0]);
    glUniform2i(uniform("grid"), std::max(material.atlas.columns, 1), std::max(material.atlas.rows, 1));
    glActiveTexture(GL_TEXTURE0);
    glBindTexture(GL_TEXTURE_2D, texture.id());

    glUniform1i(uniform("premultiplied"), material.blend == wick::Blend::premultiplied ? 1 : 0);
    set_blend(material.blend);
    glDisable(GL_CULL_FACE);
    (material.depth == Depth::ignore ? glDisable : glEnable)(GL_DEPTH_TEST);
    glDepthMask(material.depth == Depth::write ? GL_TRUE : GL_FALSE);
}

void Pipeline::end() { glDepthMask(GL_TRUE); }

} // namespace example
