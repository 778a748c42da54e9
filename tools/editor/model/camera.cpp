#include "camera.hpp"

#include "player/shot.hpp"

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

namespace editor {

Camera Camera::of(const wick::Effect& effect, const player::Preview& preview) {
    const player::Shot shot = player::frame(effect, preview);
    if (const auto* orbit = std::get_if<example::OrbitCamera>(&shot.camera)) return {.orbit = *orbit};
    const glm::vec2 size{std::get<example::PixelCamera>(shot.camera).size};
    return {.is_flat = true, .orbit = {.target = {shot.corner + size / 2.0f, 0}}, .span = size};
}

float Camera::units_per_pixel(glm::ivec2 pixels) const {
    const glm::vec2 size{pixels};
    if (!is_flat) return 2 * orbit.distance * std::tan(orbit.field_of_view / 2) / size.y;
    return zoom ? 1 / *zoom : std::max(span.x / size.x, span.y / size.y);
}

example::View Camera::view(glm::ivec2 pixels) const {
    constexpr float depth = 10'000;
    if (!is_flat) return orbit.view(pixels);
    const float unit = units_per_pixel(pixels);
    const glm::vec2 size = glm::vec2{pixels} * unit;
    // On a whole pixel, so that at true size a picture is not blurred.
    const glm::vec2 corner = glm::round((glm::vec2{orbit.target} - size / 2.0f) / unit) * unit;
    return {wick::View{corner, corner + size}, glm::translate(glm::mat4{1}, glm::vec3{-corner, 0}),
            glm::ortho(0.0f, size.x, size.y, 0.0f, -depth, depth)};
}

std::optional<glm::vec2> Camera::pixel_of(glm::vec3 point, glm::ivec2 pixels) const {
    const example::View seen = view(pixels);
    const glm::vec4 clip = seen.projection * seen.view * glm::vec4{point, 1};
    if (!is_flat && clip.w < orbit.distance / 100) return std::nullopt;
    return (glm::vec2{clip.x, -clip.y} / clip.w + 1.0f) * glm::vec2{pixels} / 2.0f;
}

glm::vec3 Camera::point_at(glm::vec2 pixel, glm::vec3 as_far_as, glm::ivec2 pixels) const {
    const example::View seen = view(pixels);
    const float unit = units_per_pixel(pixels) * (is_flat ? 1 : seen.depth(as_far_as) / orbit.distance);
    const glm::vec2 way = (pixel - pixel_of(as_far_as, pixels).value_or(pixel)) * unit;
    return as_far_as + seen.right() * way.x - seen.up() * way.y;
}

void Camera::pan(glm::vec2 moved, glm::ivec2 pixels) {
    const example::View seen = view(pixels);
    orbit.target += (seen.up() * moved.y - seen.right() * moved.x) * units_per_pixel(pixels);
}

void Camera::zoom_by(float factor, glm::vec2 pixel, glm::ivec2 pixels) {
    if (!is_flat) {
        orbit.distance = std::clamp(orbit.distance / factor, 0.1f, 1e4f);
        return;
    }
    const float before = units_per_pixel(pixels);
    zoom = std::clamp(factor / before, 1e-3f, 1e4f);
    orbit.target += glm::vec3{(pixel - glm::vec2{pixels} / 2.0f) * (before - units_per_pixel(pixels)), 0};
}

void Camera::hold(const wick::Bounds& bounds) {
    constexpr float margin = 1.1f;
    if (bounds.empty()) return;
    const glm::vec3 extent = glm::clamp(margin * (bounds.max - bounds.min), 0.01f, 1e6f);
    orbit.target = (bounds.min + bounds.max) / 2.0f;
    orbit.distance = std::clamp(
        std::max({extent.x, extent.y, extent.z}) / 2 / std::sin(orbit.field_of_view / 2), 0.1f, 1e4f);
    span = extent;
    zoom.reset();
}

Json Camera::as_preview(glm::ivec2 pixels) const {
    const double grain = tidy(static_cast<double>(units_per_pixel(pixels)), 1);
    const auto place = [&](int axis) {
        return tidy(std::round(static_cast<double>(orbit.target[axis]) / grain) * grain, 4);
    };
    Json changes{
        {"size", nullptr}, {"distance", nullptr}, {"yaw", nullptr}, {"pitch", nullptr}, {"flat", nullptr}};
    if (is_flat) {
        const glm::ivec2 size{glm::clamp(glm::round(zoom ? glm::vec2{pixels} / *zoom : span), 1.0f, 1e6f)};
        changes.update({{"size", {size.x, size.y}}, {"target", {place(0), place(1)}}});
    } else {
        changes.update({{"target", {place(0), place(1), place(2)}},
                        {"distance", tidy(static_cast<double>(orbit.distance))},
                        {"yaw", tidy(static_cast<double>(std::remainder(orbit.yaw, 2 * wick::pi)))},
                        {"pitch", tidy(static_cast<double>(orbit.pitch))}});
    }
    return changes;
}

} // namespace editor
