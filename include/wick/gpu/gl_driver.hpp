#pragma once

#include "driver.hpp"

#include <memory>

namespace wick {

/// How a `GlDriver` draws. Both texts go without a `#version` line. The stock ones take a premultiplied
/// texture, and give premultiplied colour.
struct GlShaders {
    /// The `main` of the vertex shader, which can call `wick_sprite()` and `wick_corner(sprite,
    /// gl_VertexID)`.
    std::string vertex = R"(
uniform mat4 view_projection;
uniform bool premultiplied;
out vec2 uv;
out vec4 tint;
void main() {
    WickSprite sprite = wick_sprite();
    WickCorner corner = wick_corner(sprite, gl_VertexID);
    gl_Position = view_projection * vec4(corner.position, 1.0);
    uv = corner.uv;
    tint = premultiplied ? sprite.color : vec4(sprite.color.rgb * sprite.color.a, sprite.color.a);
})";
    std::string fragment = R"(
uniform sampler2D image;
in vec2 uv;
in vec4 tint;
out vec4 color;
void main() { color = tint * texture(image, uv); })";
    std::uint32_t uniform_binding = 0; ///< The binding point that its uniform block may use.
};

/// Runs a `Gpu` on OpenGL 3.3, OpenGL ES 3.0 or WebGL 2, or anything later. It finds the functions itself,
/// and so goes with any loader. Its context must be current in every call.
///
/// It changes the program, the vertex array, and the buffers that are bound for arrays, uniforms, feedback
/// and storage. Textures, blending and depth are the game's.
class GlDriver final : public GpuDriver {
public:
    using Function = void (*)();

    /// `find` is `glfwGetProcAddress` or the like. Without `compute`, it keeps to what OpenGL 3.3 or ES 3.0
    /// has.
    explicit GlDriver(Function (*find)(const char* name), GlShaders shaders = {}, bool compute = true);
    GlDriver(const GlDriver&) = delete;
    GlDriver& operator=(const GlDriver&) = delete;
    ~GlDriver() override;

    /// What this context can do, for the `Gpu`.
    [[nodiscard]] GpuSettings settings() const;

    /// Makes the program of a run current, and returns it so that the game can set its own uniforms. It is 0
    /// if that failed to compile, and then `draw` does nothing.
    std::uint32_t use(const GpuDraw& draw);

    /// Draws each particle as a strip of four vertices, with the program that `use` has made current.
    void draw(const GpuDraw& draw);

    [[nodiscard]] std::optional<Error> make_shader(const GpuShader& shader) override;
    [[nodiscard]] bool make_buffer(std::uint32_t id, std::size_t bytes) override;
    void free_buffer(std::uint32_t id) override;
    void upload(std::uint32_t buffer, std::size_t offset, std::span<const std::byte> bytes) override;
    void run(const GpuPass& pass) override;
    [[nodiscard]] bool is_lost() override;

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace wick
