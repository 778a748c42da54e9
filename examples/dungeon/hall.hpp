#pragma once

#include "common/render/solid.hpp"

#include <array>
#include <vector>

namespace dungeon {

// In metres, with the floor at y = 0.
inline constexpr float back_wall = -4.5f;             ///< Its z.
inline constexpr float right_wall = 6;                ///< Its x.
inline constexpr glm::vec3 altar{-2.9f, 1.2f, -2.2f}; ///< The middle of its top.
inline constexpr std::array sconces{glm::vec3{-0.9f, 2.5f, -3.45f},
                                    glm::vec3{4.1f, 2.5f, -3.45f}}; ///< Their flames.

/// What never moves.
struct Hall {
    std::vector<example::Solid> blocks;
    std::vector<example::Solid> rubble;
};

Hall build_hall();

} // namespace dungeon
