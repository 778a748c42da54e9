#pragma once

#include "pipeline.hpp"
#include "solid.hpp"

#include <cstdint>
#include <span>
#include <vector>

namespace example {

/// Each is about one unit across.
enum class Mesh : std::uint8_t {
    block, ///< A cube with bevelled edges.
    rock,
};

struct Light {
    glm::vec3 position{0};
    glm::vec3 color{1}; ///< At about half a unit from it.
};

struct Lighting {
    glm::vec3 sky{1};            ///< Falls on everything, and most on what faces up.
    std::vector<Light> lights{}; ///< The first 16 count.
};

/// Draws opaque, lit meshes with a stony grain, one draw call a batch. Needs a current OpenGL 3.3 context.
class MeshRenderer {
public:
    MeshRenderer();

    void draw(Mesh mesh, std::span<const Solid> solids, const Lighting& lighting, const View& view);

private:
    Pipeline pipeline_;
    GlObject corners_{glGenBuffers, glDeleteBuffers};
};

} // namespace example
