#pragma once

#include "scene_renderer.hpp"

#include <wick/gpu.hpp>

namespace example {

/// Lets a `SceneRenderer` draw the layers that run on the GPU, with the looks that it gives the others. Needs
/// a current OpenGL 3.3 context.
class GpuRenderer {
public:
    /// With `every_layer` it takes those that do not ask for the GPU too.
    explicit GpuRenderer(SceneRenderer& scene, bool every_layer = false);
    GpuRenderer(const GpuRenderer&) = delete;
    GpuRenderer& operator=(const GpuRenderer&) = delete;
    ~GpuRenderer() { scene_.draw_gpu_run = nullptr; }

    /// For `wick::World::set_gpu`.
    [[nodiscard]] wick::Gpu& gpu() { return gpu_; }

    /// Does what the worlds have asked for, and prints any new error or warning. Call it after each update.
    void run();

private:
    void draw(const wick::GpuDraw& layer, const Material& material, const View& view,
              const Softness& softness);

    SceneRenderer& scene_;
    wick::GlDriver driver_;
    wick::Gpu gpu_;
    Texture white_{Image{1, 1, {255, 255, 255, 255}}};
    std::size_t printed_warnings_ = 0;
};

} // namespace example
