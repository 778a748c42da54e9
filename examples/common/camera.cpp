#include "camera.hpp"

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

#include <algorithm>
#include <cmath>

namespace example {

void OrbitCamera::steer(const Input& input) {
    constexpr float radians_per_height = 3.14159265f;
    constexpr float steepest_pitch = 1.55f; // Short of straight down, where "up" has no meaning.
    yaw -= input.left_drag.x * radians_per_height;
    pitch = std::clamp(pitch + (input.left_drag.y * radians_per_height), -steepest_pitch, steepest_pitch);

    // The scene follows the mouse exactly, at the target's depth.
    const glm::vec3 right{std::cos(yaw), 0, -std::sin(yaw)};
    const glm::vec3 up = glm::cross((eye() - target) / distance, right);
    const float visible_height = 2 * distance * std::tan(field_of_view / 2);
    target += (up * input.middle_drag.y - right * input.middle_drag.x) * visible_height;

    const float zoom_in = (0.1f * input.wheel) + (2 * (input.right_drag.x - input.right_drag.y));
    distance = std::clamp(distance * std::exp(-zoom_in), 0.1f, 10'000.0f);
}

glm::vec3 OrbitCamera::eye() const {
    const float level = std::cos(pitch);
    return target + distance * glm::vec3{level * std::sin(yaw), std::sin(pitch), level * std::cos(yaw)};
}

View OrbitCamera::view(glm::ivec2 framebuffer) const {
    const glm::vec2 size{framebuffer};
    const glm::mat4 look = glm::lookAt(eye(), target, glm::vec3{0, 1, 0});
    const glm::mat4 lens = glm::perspective(field_of_view, size.x / size.y, distance / 100, distance * 1000);
    return {wick::View{look, lens}, look, lens};
}

View PixelCamera::view() const {
    constexpr float depth = 10'000;
    const glm::vec2 corner{size};
    return {wick::View{glm::vec2{0}, corner}, glm::mat4{1},
            glm::ortho(0.0f, corner.x, corner.y, 0.0f, -depth, depth)};
}

Viewport PixelCamera::viewport(glm::ivec2 framebuffer) const {
    const glm::vec2 room = glm::vec2{framebuffer} / glm::vec2{size};
    const glm::ivec2 fitted{glm::max(glm::round(glm::vec2{size} * std::min(room.x, room.y)), 1.0f)};
    return {(framebuffer - fitted) / 2, fitted};
}

glm::vec2 PixelCamera::to_scene(glm::vec2 position, glm::ivec2 framebuffer) const {
    const Viewport area = viewport(framebuffer);
    return (position - glm::vec2{area.origin}) * glm::vec2{size} / glm::vec2{area.size};
}

} // namespace example
