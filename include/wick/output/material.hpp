#pragma once

#include "../core/fields.hpp"
#include "material_data.hpp"

#include <array>
#include <cstdint>

namespace wick {

/// How a particle combines with what is behind it. The game's renderer does the blending.
enum class Blend : std::uint8_t {
    alpha,         ///< It covers that.
    additive,      ///< It adds light.
    premultiplied, ///< It adds its colour, and covers by its alpha: one particle can go from fire to smoke.
    multiply,      ///< It darkens, by as much as its alpha says.
    screen,        ///< It lightens, but never past white.
};

/// What a particle's quad or mesh is upright to.
enum class Align : std::uint8_t {
    world,
    emitter, ///< It turns with its emitter, and flips when that is mirrored. In world space it stays as it
             ///< was born.
};

/// How a particle's quad is turned.
enum class Facing : std::uint8_t {
    camera,   ///< Parallel to the screen, turned by the particle's rotation.
    velocity, ///< Its top points along the velocity, and `stretch` lengthens it. At rest it faces the camera.
    axis,     ///< Its top points along `axis`, and it turns about that to face the camera.
    plane,    ///< Flat, with its front toward `axis`, turned by the particle's rotation.
    ribbon, ///< In a `World`, particles are joined into strips, as wide as they are. Elsewhere, as `camera`.
};

namespace detail {

inline constexpr std::array<std::string_view, 5> blend_names{"alpha", "additive", "premultiplied", "multiply",
                                                             "screen"};
inline constexpr std::array<std::string_view, 2> align_names{"world", "emitter"};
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
    Align align = Align::world;
    Vec3 pivot{};
    int order = 0;
    bool newest_behind = false;
    bool only_by_name = false;
    float texture_length = 0;
    float texture_scroll = 0;
    /// An effect fills it from the layer's `LayerSettings::material_data`.
    MaterialData data{};

    /// Whether its texture coordinates leave 0 to 1, so that the texture must be sampled as repeating.
    [[nodiscard]] bool repeats() const {
        return facing == Facing::ribbon && (texture_length > 0 || texture_scroll != 0);
    }

    void describe(Fields& f) {
        f(blend, {.name = "blend",
                  .about = "How particles combine with what is behind them.",
                  .choices = detail::blend_names});
        f(facing, {.name = "facing", .about = "How each quad is turned.", .choices = detail::facing_names});
        f(axis, {.name = "axis", .is_direction = true, .about = "For the facings axis and plane."});
        f(stretch, {.name = "stretch",
                    .unit = "s",
                    .min = 0,
                    .max = 1000,
                    .about = "For the facing velocity: the travel that is added to the height."});
        f(align, {.name = "align",
                  .about = "Whether quads and meshes turn and flip with the emitter.",
                  .choices = detail::align_names});
        f(pivot, {.name = "pivot",
                  .min = -100,
                  .max = 100,
                  .about = "The point of the quad that is at the particle: [0, 0] is the middle, and [0, "
                           "0.5] the middle of the top edge."});
        f(order, {.name = "order", .about = "A lower one is drawn first, whatever its blend or depth."});
        f(newest_behind,
          {.name = "newest_behind", .about = "Draws a layer's particles from the newest to the oldest."});
        f(only_by_name,
          {.name = "only_by_name",
           .about = "A write leaves the layer out unless it names it, as meshes and lights need."});
        f(texture_length, {.name = "texture_length",
                           .unit = "units",
                           .min = 0,
                           .about = "For ribbons: the distance after which the texture repeats. With 0 it is "
                                    "stretched over the strip."});
        f(texture_scroll,
          {.name = "texture_scroll",
           .unit = "1/s",
           .min = -1000,
           .max = 1000,
           .about = "For ribbons: how many times a second the texture runs toward the tail."});
    }
};

namespace detail {

/// Whether it covers what is behind it, so that particles must be drawn from far to near.
inline bool covers(const Material& material) {
    return material.blend == Blend::alpha || material.blend == Blend::premultiplied;
}

} // namespace detail
} // namespace wick
