#pragma once

#include "hdr_frame.hpp"
#include "hdr_renderer.hpp"
#include "mesh_renderer.hpp"

#include <wick/controls.hpp>

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <vector>

namespace example {

/// What surrounds the particles.
struct Stage {
    std::span<const Solid> blocks{};
    std::span<const Solid> rocks{};
    glm::vec3 sky{1}; ///< The light that meshes get from everywhere.
    /// Without it, colours go straight to the screen, and nothing is soft.
    std::optional<HdrFrame::Look> hdr{};
    std::function<void()> behind{}; ///< Draws first.
};

/// Draws a `wick::World` with all that a material can ask for. Needs a current OpenGL 3.3 context.
///
/// A material's data may hold `softness`, a distance. One that is `only_by_name` is drawn as its `mesh`,
/// which is "block" or "rock", and with a `light` it lights all meshes while its quads are in view.
class SceneRenderer {
public:
    void draw(wick::World& world, const View& view, const Stage& stage = {});

    std::map<std::uint32_t, Texture> textures; ///< By `wick::Material::id`. Any other id is plain white.

    /// Draws the layers that are on the GPU. `GpuRenderer` sets it.
    std::function<void(const wick::GpuDraw&, const Material&, const View&, const Softness&)> draw_gpu_run;

private:
    void draw_solids(wick::World& world, const View& view, const Stage& stage);
    void draw_quads(wick::World& world, const View& view, GLuint solid_depth);

    HdrFrame frame_;
    HdrRenderer quad_renderer_;
    MeshRenderer mesh_renderer_;
    Lighting lighting_;
    std::vector<Solid> solids_;
    std::vector<wick::Sprite> sprites_;
    std::vector<wick::HdrVertex> vertices_;
    std::vector<wick::Run> runs_;
};

} // namespace example
