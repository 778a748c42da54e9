#pragma once

#include <wick/output/view.hpp>

#include <glm/mat4x4.hpp>

namespace example {

/// A camera as wick needs it, to face, sort and cull, with the matrices that the shaders need.
struct View : wick::View {
    glm::mat4 view{1};       ///< World space to camera space.
    glm::mat4 projection{1}; ///< Camera space to OpenGL's clip space. In 2D it flips y.
};

} // namespace example
