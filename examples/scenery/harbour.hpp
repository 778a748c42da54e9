#pragma once

#include "common/render/vertex_renderer.hpp"

#include <glm/vec2.hpp>

#include <functional>
#include <vector>

namespace scenery {

/// The backdrop of the fireworks: a town at night, across still water.
class Harbour {
public:
    static constexpr glm::ivec2 size{960, 480}; ///< Pixels.
    static constexpr float waterline = 395;

    Harbour();

    /// Calls `draw_sky` twice: for what is above the town, and for its reflection.
    void draw(const example::View& view, const std::function<void(const example::View&)>& draw_sky);

private:
    example::VertexRenderer renderer_;
    std::vector<wick::Vertex> night_;
    std::vector<wick::Vertex> town_;
    std::vector<wick::Vertex> water_;
};

} // namespace scenery
