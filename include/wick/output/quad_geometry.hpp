#pragma once

// From a sprite to the corners of its quad, and from those to packed records.

#include "../core/billboard.hpp"
#include "../core/sprite.hpp"
#include "../math/color.hpp"
#include "../math/functions.hpp"
#include "material.hpp"
#include "vertex.hpp"
#include "view.hpp"

namespace wick::detail {

using Quad = std::array<Vertex, 4>;

/// A quad before packing. A ribbon's segment has a colour at each end, and a slice of the image.
struct Patch {
    std::array<Vec3, 4> corners; ///< In the order of a quad's vertices.
    Vec3 center; ///< Exact, as the corners' mean is not: rounding must not break a tie in depth.
    glm::vec4 top_color;
    glm::vec4 bottom_color;
    std::uint32_t frame;
    float top_v = 0;
    float bottom_v = 1;
};

/// From a quad's centre to the middles of its right and top edges.
struct HalfAxes {
    Vec3 right;
    Vec3 up;
};

inline HalfAxes turned_axes(Vec3 right, Vec3 up, float angle, const glm::vec2& size) {
    const Turn turn{angle};
    return {(right * turn.cos + up * turn.sin) * (size.x / 2),
            (up * turn.cos - right * turn.sin) * (size.y / 2)};
}

inline HalfAxes half_axes(const Sprite& s, const Material& material, const View& view) {
    if (material.facing == Facing::plane) {
        const Basis plane{normalize(material.axis, {0, 1, 0})};
        return turned_axes(plane.u, plane.v * Sight::handedness(view), s.rotation, s.size);
    }
    if (material.facing == Facing::axis) {
        const Vec3 up = normalize(material.axis, {0, 1, 0});
        return {normalize(Sight{view, s.position}.right_of(up), view.right()) * (s.size.x / 2),
                up * (s.size.y / 2)};
    }
    if (material.facing == Facing::velocity) {
        // The particle's own height stays across the line of sight, so that it never shrinks to a sliver.
        const Sight sight{view, s.position};
        const Vec3 right = normalize(sight.right_of(s.velocity), {});
        const Vec3 stretch = Vec3{s.velocity} * (is_usable(material.stretch) ? material.stretch / 2 : 0);
        if (right == Vec3{}) return turned_axes(view.right(), view.up(), 0, s.size);
        return {right * (s.size.x / 2), sight.right_of(right) * (-s.size.y / 2) + stretch};
    }
    return turned_axes(view.right(), view.up(), s.rotation * Sight::turn(view), s.size);
}

inline Patch patch_of(const Sprite& s, const Material& material, const View& view) {
    const HalfAxes half = half_axes(s, material, view);
    const Vec3 top = half.up + s.position;
    const Vec3 bottom = Vec3{s.position} - half.up;
    return {{top - half.right, top + half.right, bottom + half.right, bottom - half.right},
            s.position,
            s.color,
            s.color,
            s.frame};
}

inline Vertex vertex_at(Vec3 p, float u, float v, const glm::vec4& color) {
    return {p.x, p.y, p.z, u, v, to_byte(color.x), to_byte(color.y), to_byte(color.z), to_byte(color.w)};
}

inline Quad quad_of(const Patch& patch, const Atlas& atlas) {
    float left = 0;
    float right = 1;
    float top = patch.top_v;
    float bottom = patch.bottom_v;
    if (atlas.columns > 1 || atlas.rows > 1) {
        const auto columns = static_cast<std::uint32_t>(most(atlas.columns, 1));
        const auto rows = static_cast<std::uint32_t>(most(atlas.rows, 1));
        const float inset = limit(atlas.inset, 0.0f, 0.5f);
        const auto place = [inset](float share, std::uint32_t cell, std::uint32_t cells) {
            return (static_cast<float>(cell % cells) + inset + mul(share, 1 - (inset + inset))) /
                   static_cast<float>(cells);
        };
        left = place(0, patch.frame, columns);
        right = place(1, patch.frame, columns);
        top = place(top, patch.frame / columns, rows);
        bottom = place(bottom, patch.frame / columns, rows);
    }
    return {vertex_at(patch.corners[0], left, top, patch.top_color),
            vertex_at(patch.corners[1], right, top, patch.top_color),
            vertex_at(patch.corners[2], right, bottom, patch.bottom_color),
            vertex_at(patch.corners[3], left, bottom, patch.bottom_color)};
}

inline Billboard billboard_at(Vec3 p, float rotation, float width, float height, const glm::vec4& color,
                              std::uint32_t frame) {
    return {p.x,
            p.y,
            p.z,
            rotation,
            width,
            height,
            to_byte(color.x),
            to_byte(color.y),
            to_byte(color.z),
            to_byte(color.w),
            frame};
}

/// The billboard that looks most like a patch from this view.
inline Billboard billboard_of(const Patch& patch, const View& view) {
    const std::array<Vec3, 4>& c = patch.corners;
    const Sight sight{view, patch.center};
    const Vec3 up = sight.on_screen(((c[0] - c[3]) + (c[1] - c[2])) * 0.5f);
    const Vec3 right = sight.on_screen(((c[1] - c[0]) + (c[2] - c[3])) * 0.5f);
    const float height = length(up);
    const float width = height > 0 ? std::abs(cross(right, up).z) / height : length(right);
    return billboard_at(patch.center, angle_of(up.y, -up.x) * Sight::turn(view), width, height,
                        (patch.top_color + patch.bottom_color) * 0.5f, patch.frame);
}

} // namespace wick::detail
