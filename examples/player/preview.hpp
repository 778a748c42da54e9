#pragma once

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <optional>
#include <string>

namespace player {

/// The "preview" object of an effect file. assets/effects/README.md describes the keys.
struct Preview {
    std::optional<glm::ivec2> size{}; ///< Of a 2D view, in pixels with y down.
    std::optional<float> distance{};  ///< Of a 3D camera from its target.
    std::optional<glm::vec3> target{};
    float yaw = 0;
    float pitch = 0.25f;
    glm::vec3 background{0};
    glm::vec3 sway{0};
    std::optional<float> bloom{}; ///< With it, colours are linear light in an HDR frame.
    bool flat = false;            ///< A view that is fitted to the effect is 2D, however small that is.

    bool operator==(const Preview&) const = default;
};

/// Reads it from `wick::Effect::metadata`. On failure `error` names the key and what it may hold.
std::optional<Preview> read_preview(const std::string& metadata, std::string& error);

} // namespace player
