#pragma once

#include "common/camera.hpp"
#include "metadata.hpp"

namespace editor {

/// A 2D or a 3D view of an effect, on a picture of any size.
struct Camera {
    bool is_flat = false;
    example::OrbitCamera orbit{}; ///< Its target is the middle of a flat view too.
    glm::vec2 span{800, 600};     ///< What a flat view holds at least, with y down.
    std::optional<float> zoom{};  ///< Pixels for each unit, in place of the span.

    /// As the player would look at it.
    static Camera of(const wick::Effect& effect, const player::Preview& preview);

    [[nodiscard]] example::View view(glm::ivec2 pixels) const;
    /// At the target.
    [[nodiscard]] float units_per_pixel(glm::ivec2 pixels) const;

    /// From the top left. A point behind the camera has none.
    [[nodiscard]] std::optional<glm::vec2> pixel_of(glm::vec3 point, glm::ivec2 pixels) const;
    /// The point that is seen at a pixel, and is as far away as another.
    [[nodiscard]] glm::vec3 point_at(glm::vec2 pixel, glm::vec3 as_far_as, glm::ivec2 pixels) const;

    void pan(glm::vec2 moved, glm::ivec2 pixels);
    /// In a flat view, what is at the pixel stays there.
    void zoom_by(float factor, glm::vec2 pixel, glm::ivec2 pixels);
    void hold(const wick::Bounds& bounds);

    /// The changes to a preview that make it this view.
    [[nodiscard]] Json as_preview(glm::ivec2 pixels) const;
};

} // namespace editor
