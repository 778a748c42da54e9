#pragma once

#include <glm/vec2.hpp>

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

namespace example {

enum class Key : std::uint8_t { escape, space, r, tab, left, right, up, down };

/// What the user did since the last frame.
///
/// Positions are in scene pixels, y down: those of the `PixelCamera` if there is one, or else the
/// framebuffer's. Drags are in window heights, so they feel the same at any size and pixel density.
struct Input {
    std::vector<Key> keys;         ///< Pressed, in order; a held arrow key repeats.
    glm::vec2 mouse{0};            ///< The middle of the scene until the mouse first moves.
    std::vector<glm::vec2> clicks; ///< Where the left button was released without a drag.
    glm::vec2 left_drag{0};
    glm::vec2 middle_drag{0};
    glm::vec2 right_drag{0};
    float wheel = 0;                        ///< Notches, positive away from the user.
    std::vector<std::string> dropped_files; ///< UTF-8 paths.

    [[nodiscard]] bool pressed(Key key) const {
        return std::find(keys.begin(), keys.end(), key) != keys.end();
    }
};

} // namespace example
