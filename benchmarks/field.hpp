#pragma once

#include "contender.hpp"

#include <wick/wick.hpp>

#include <glm/gtc/matrix_transform.hpp>

namespace bench {

/// The ground that worlds play on: 80 by 80, with a camera that sees all of it.
class Field {
public:
    /// Places spread evenly, however many are taken.
    glm::vec3 next_place() {
        last_ = glm::fract(last_ + glm::vec2{0.7548777f, 0.5698403f});
        return {last_.x * 80 - 40, 0, last_.y * 80 - 40};
    }

    static wick::View view() {
        return {glm::lookAt(glm::vec3{20, 50, 110}, glm::vec3{0, 0, 0}, glm::vec3{0, 1, 0}),
                glm::perspective(1.0f, 1.8f, 0.1f, 500.0f)};
    }

private:
    glm::vec2 last_{0, 0};
};

} // namespace bench
