#pragma once

#include <wick/math/transform.hpp>

namespace example {

/// One copy of a mesh. It is scaled, then turned, then moved.
struct Solid {
    glm::vec3 position{0};
    glm::vec3 size{1};
    glm::vec3 color{1}; ///< What there is above 1 glows.
    wick::Rotation orientation{};
};

} // namespace example
