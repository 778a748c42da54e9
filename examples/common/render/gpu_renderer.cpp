#include "gpu_renderer.hpp"

#include "gl_loader.hpp"

#include <cstdio>

namespace example {
namespace {

constexpr const char* gpu_vertex_shader = R"(
void main() {
    WickSprite sprite = wick_sprite();
    WickCorner corner = wick_corner(sprite, gl_VertexID);
    gl_Position = projection * view * vec4(corner.position, 1.0);
    int index = int(sprite.frame % uint(grid.x * grid.y));
    paint(ivec2(index % grid.x, index / grid.x), corner.uv, sprite.color);
}
)";

wick::GlShaders gpu_shaders() {
    return {.vertex = std::string{Pipeline::vertex_prelude} + gpu_vertex_shader,
            .fragment = std::string{Pipeline::fragment_prelude} + Softness::fragment_shader};
}

wick::GpuSettings gpu_settings(const wick::GlDriver& driver, bool every_layer) {
    wick::GpuSettings settings = driver.settings();
    settings.every_layer = every_layer;
    return settings;
}

} // namespace

GpuRenderer::GpuRenderer(SceneRenderer& scene, bool every_layer)
    : scene_{scene}, driver_{find_gl_function, gpu_shaders()}, gpu_{gpu_settings(driver_, every_layer)} {
    scene_.draw_gpu_run = [this](const auto&... arguments) { draw(arguments...); };
}

void GpuRenderer::run() {
    if (const std::optional<wick::Error> error = gpu_.run(driver_))
        std::fprintf(stderr, "error: %s\n", error->message.c_str());
    for (const wick::Warning& warning : gpu_.warnings().subspan(printed_warnings_))
        std::fprintf(stderr, "warning: %s\n", warning.message.c_str());
    printed_warnings_ = gpu_.warnings().size();
}

void GpuRenderer::draw(const wick::GpuDraw& layer, const Material& material, const View& view,
                       const Softness& softness) {
    run(); // Writing may have asked for more.
    const GLuint program = driver_.use(layer);
    if (program == 0) return;
    Pipeline::set_state(program, material, material.texture != nullptr ? *material.texture : white_, view);
    softness.set_state(program, view);
    driver_.draw(layer);
    Pipeline::end();
}

} // namespace example
