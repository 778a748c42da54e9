#pragma once

#include "common/render/vertex_renderer.hpp"
#include "heightmap.hpp"

#include <span>
#include <vector>

namespace scenery {

/// Draws the backdrop of the rain: a night sky, and wet ground and posts that the torches light.
class Valley {
public:
    /// A post is put under each of `flames`.
    Valley(const Heightmap& heightmap, std::span<const glm::vec3> flames);

    /// Writes depth, so draw it before the particles. `seconds` makes the light flicker.
    void draw(const example::View& view, float seconds);

    struct Corner {
        glm::vec3 position;
        glm::vec3 normal;
        float off_road; ///< Metres.
    };

private:
    example::VertexRenderer sky_renderer_;
    example::Pipeline pipeline_;
    std::vector<wick::Vertex> sky_;
    std::vector<Corner> triangles_;
    std::vector<glm::vec3> flames_;
};

} // namespace scenery
