#pragma once

#include "../model/camera.hpp"
#include "../model/textures.hpp"
#include "../model/transport.hpp"
#include "canvas.hpp"
#include "common/render/scene_renderer.hpp"

namespace editor {

/// All of a picture but the particles.
struct Scenery {
    glm::vec3 background{0};
    std::optional<float> bloom{};
    bool has_grid = false;
    bool is_filtered = true;
    /// In 2D it lies around the origin, with a pixel for each unit. In 3D it has a pixel for each of the
    /// canvas.
    std::shared_ptr<const example::Image> backdrop{};

    bool operator==(const Scenery&) const = default;
};

/// The distance between the lines of the grid: a power of ten.
float grid_spacing(const Camera& camera, glm::ivec2 pixels);

/// Draws effects with the renderer of the player. Needs a current OpenGL context.
class Scene {
public:
    Scene();

    void draw(Canvas& canvas, glm::ivec2 size, Playing& playing, Textures& textures, const Camera& camera,
              const Scenery& scenery);

private:
    /// An image that is already on the GPU.
    struct Uploaded {
        std::shared_ptr<const example::Image> image;
        bool is_filtered = true;
    };

    void upload(std::uint32_t id, const std::shared_ptr<const example::Image>& image, bool is_filtered);
    void draw_behind(const Camera& camera, glm::ivec2 size, const Scenery& scenery);

    example::SceneRenderer renderer_;
    example::Pipeline behind_;
    std::map<std::uint32_t, Uploaded> uploaded_;
};

} // namespace editor
