#pragma once

#include "../core/fields.hpp"

#include <array>
#include <cstdint>

namespace wick {

/// How a particle combines with what is behind it: covering it, or adding light to it.
enum class Blend : std::uint8_t { alpha, additive };

/// How a particle's quad is turned.
enum class Facing : std::uint8_t {
    camera,   ///< Parallel to the screen, turned by the particle's rotation.
    velocity, ///< Its top points along the velocity, and `stretch` lengthens it. At rest it faces the camera.
    axis,     ///< Its top points along `axis`, and it turns about that to face the camera.
    plane,    ///< Flat, with its front toward `axis`, turned by the particle's rotation.
    ribbon, ///< In a `World`, particles are joined into strips, as wide as they are. Elsewhere, as `camera`.
};

namespace detail {

inline constexpr std::array<std::string_view, 2> blend_names{"alpha", "additive"};
inline constexpr std::array<std::string_view, 5> facing_names{"camera", "velocity", "axis", "plane",
                                                              "ribbon"};

} // namespace detail

/// An image cut into a grid of equal frames, counted row by row from the top left.
struct Atlas {
    int columns = 1;
    int rows = 1;
    /// Keeps filtering from reaching a neighbouring frame. It must be half a texel or more: the default
    /// suits frames of 32 texels and up.
    float inset = 1.0f / 64;

    void describe(Fields& f) {
        f(columns, {.name = "columns", .min = 1, .max = 4096, .about = "Frames across the image."});
        f(rows, {.name = "rows", .min = 1, .max = 4096, .about = "Frames down the image."});
        f(inset, {.name = "inset",
                  .min = 0,
                  .max = 0.5f,
                  .about = "The share of a frame left out at each edge, where there are several frames."});
    }

    friend bool operator==(const Atlas&, const Atlas&) = default;
};

/// How to draw a set of particles.
struct Material {
    std::uint32_t id = 0; ///< The game's own: a texture, a shader, an index. wick only compares it.
    Blend blend = Blend::alpha;
    Atlas atlas{};
    Facing facing = Facing::camera;
    Vec3 axis{0, 1, 0};
    float stretch = 0;

    void describe(Fields& f) {
        f(blend, {.name = "blend",
                  .about = "Whether particles cover what is behind them, or add light to it.",
                  .choices = detail::blend_names});
        f(facing, {.name = "facing", .about = "How each quad is turned.", .choices = detail::facing_names});
        f(axis, {.name = "axis", .is_direction = true, .about = "For the facings axis and plane."});
        f(stretch, {.name = "stretch",
                    .unit = "s",
                    .min = 0,
                    .max = 1000,
                    .about = "For the facing velocity: the travel that is added to the height."});
    }
};

} // namespace wick
