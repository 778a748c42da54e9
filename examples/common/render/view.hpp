#pragma once

#include <glm/mat4x4.hpp>

namespace example {

/// A camera, as a renderer needs it.
struct View {
    glm::mat4 view{1}; ///< World space to camera space.
    glm::mat4 projection{
        1}; ///< Camera space to OpenGL's clip space. One that flips y makes a y-down 2D view.
};

} // namespace example
