#pragma once

#include "vec3.hpp"

#include "../hide_macros.hpp"

namespace wick {

/// An axis-aligned box. It is empty by default.
struct Bounds {
    glm::vec3 min{forever, forever, forever};
    glm::vec3 max{-forever, -forever, -forever};

    [[nodiscard]] bool empty() const { return min.x > max.x; }

    /// Grows to hold `other`.
    void add(const Bounds& other) {
        using detail::least, detail::most;
        min = {least(min.x, other.min.x), least(min.y, other.min.y), least(min.z, other.min.z)};
        max = {most(max.x, other.max.x), most(max.y, other.max.y), most(max.z, other.max.z)};
    }
};

} // namespace wick

#include "../restore_macros.hpp"
