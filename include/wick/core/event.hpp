#pragma once

#include "../math/vec3.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace wick {

enum class EventType : std::uint8_t { birth, collision, custom, death };

/// Something that happened to a particle during an update. Vectors are in world space.
struct Event {
    EventType type = EventType::custom;
    std::uint32_t tag = 0; ///< What a hook passed to `raise`, or a collider's tag.
    std::uint32_t id = 0;  ///< The particle's.
    double time = 0;       ///< The exact moment, on the clock of the emitter or world that reports it.
    glm::vec3 position{0, 0, 0};
    glm::vec3 velocity{0, 0,
                       0};     ///< For a collision, just before it. It includes being carried by the emitter.
    glm::vec3 normal{0, 0, 0}; ///< The surface's, for a collision; otherwise zero.
    glm::vec4 color{1, 1, 1, 1}; ///< As the particle would be drawn then.
    float age = 0;               ///< The particle's, in seconds.
    std::uint32_t value = 0;     ///< What the game gave the particle in a burst.
};

} // namespace wick
