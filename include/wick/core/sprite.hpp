#pragma once

#include "../math/transform.hpp"

#include <glm/glm.hpp>

#include <cstdint>

namespace wick {

/// How one particle looks, in full precision. `shade` edits it, and every other output is made from it.
/// Multiply `size` and `color`, and add to `rotation` and `frame`, so that modules combine.
struct Sprite {
    glm::vec3 position{0, 0, 0};
    glm::vec3 velocity{0, 0, 0};
    glm::vec2 size{1, 1};        ///< Full width and height.
    glm::vec4 color{1, 1, 1, 1}; ///< Straight alpha. It may exceed 1; the packed outputs clamp it.
    float rotation = 0;          ///< Radians: counter-clockwise on screen in 3D, clockwise in 2D.
    std::uint32_t frame = 0;     ///< The atlas cell.
    float age = 0;               ///< The particle's, in seconds. Read-only.
    std::uint32_t id = 0;        ///< The particle's. Read-only.
    /// For a particle that has all but stopped, the last velocity that pointed somewhere, if that is kept.
    /// Otherwise zero. A quad that faces its velocity falls back on it. `shade` does not see it.
    glm::vec3 heading{0, 0, 0};
    /// How a mesh is turned, and a quad that faces a plane or an axis. If the
    /// particle is aligned with its emitter, that turn is added after `shade`.
    Rotation orientation{};
    /// -1 for each of its own axes that is flipped, because it is aligned with a mirrored emitter. It comes
    /// before the orientation. `shade` does not see it.
    glm::vec3 mirror{1, 1, 1};
};

} // namespace wick
