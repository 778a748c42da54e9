#pragma once

#include "input.hpp"
#include "render/view.hpp"

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

namespace example {

/// The part of a framebuffer that a camera draws on, in pixels from the top left.
struct Viewport {
    glm::ivec2 origin{0};
    glm::ivec2 size{1};
};

/// A perspective camera that circles a target, y up. It fills the framebuffer.
struct OrbitCamera {
    glm::vec3 target{0};
    float distance = 10;
    float yaw = 0;                   ///< Radians about y; at 0 the camera looks along -z.
    float pitch = 0;                 ///< Radians above the horizon.
    float field_of_view = 0.785398f; ///< Radians from top to bottom: 45 degrees.

    /// Left drag orbits, middle drag pans, right drag or the wheel zooms.
    void steer(const Input& input);

    [[nodiscard]] glm::vec3 eye() const;
    [[nodiscard]] View view(glm::ivec2 framebuffer) const;
};

/// A 2D camera in pixels, y down, with (0, 0) at the top left. The scene keeps its shape in any window, with
/// black bars on two sides.
struct PixelCamera {
    glm::ivec2 size{800, 480}; ///< Of the scene.

    [[nodiscard]] View view() const;
    [[nodiscard]] Viewport viewport(glm::ivec2 framebuffer) const;

    /// The point of the scene that is drawn at a framebuffer position.
    [[nodiscard]] glm::vec2 to_scene(glm::vec2 position, glm::ivec2 framebuffer) const;
};

} // namespace example
