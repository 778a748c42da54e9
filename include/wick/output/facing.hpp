#pragma once

// From a batch of sprites to the shapes of their quads.

#include "../math/functions.hpp"
#include "material.hpp"
#include "sheet.hpp"
#include "view.hpp"

namespace wick::detail {

/// Whether a sprite's own billboard shows it exactly. Outside a world, a ribbon is drawn so too.
inline bool faces_camera(const Material& material) {
    return material.facing == Facing::camera || material.facing == Facing::ribbon;
}

inline namespace WICK_ISA {

/// A `Camera` in each lane.
struct Sight {
    Vec3s eye, right, up, forward;
    Floats turn, handedness;
    bool perspective;

    WICK_INLINE explicit Sight(const Camera& c)
        : eye{c.eye},
          right{c.right},
          up{c.up},
          forward{c.forward},
          turn{c.turn},
          handedness{c.handedness},
          perspective{c.perspective} {}

    /// Along the line of sight to a point, at any length.
    [[nodiscard]] WICK_INLINE Vec3s ray_to(const Vec3s& point) const {
        return perspective ? point - eye : forward;
    }
};

/// How vectors at a point look: each becomes the one parallel to the screen that looks the same.
class Projection {
public:
    WICK_INLINE Projection(const Sight& sight, const Vec3s& point) : right_{sight.right}, up_{sight.up} {
        if (!sight.perspective) return;
        constexpr float least_cosine = 1e-3f; // For points beside the camera, which are not seen anyway.
        const Vec3s ray = point - sight.eye;
        const Floats x = wick::dot(ray, sight.right);
        const Floats y = wick::dot(ray, sight.up);
        const Floats per_depth =
            1.0f / maximum(wick::dot(ray, sight.forward), (abs(x) + abs(y)) * least_cosine + tiny);
        right_ -= sight.forward * (x * per_depth);
        up_ -= sight.forward * (y * per_depth);
    }

    /// Its right and up parts.
    [[nodiscard]] WICK_INLINE Vec2s operator()(const Vec3s& v) const {
        return {wick::dot(v, right_), wick::dot(v, up_)};
    }

private:
    Vec3s right_, up_;
};

/// Where a squared length can be divided by: it is neither a denormal nor about to overflow.
WICK_INLINE Mask is_workable(Floats square) { return (square > 1e-34f) & (square < 1e36f); }

/// From a quad's centre to the middles of its right and top edges.
struct HalfAxes {
    Vec3s right;
    Vec3s up;
};

WICK_INLINE HalfAxes half_axes_at(const Sheet& sheet, std::size_t i) {
    return {load3(sheet.vectors(Sheet::half_right), i), load3(sheet.vectors(Sheet::half_up), i)};
}

/// Fills a sheet's half axes with what `find(sprite, half_size, i)` gives for each batch.
template <std::invocable<const BatchSprite&, const Vec2s&, std::size_t> Find>
WICK_INLINE void store_half_axes(Sheet& sheet, const Find& find) {
    edit_sprites(sheet, {}, [&](const BatchSprite& s, const Rows& /*rows*/, std::size_t i) WICK_LAMBDA {
        HalfAxes half = find(s, {s.size.x * 0.5f, s.size.y * 0.5f}, i);
        store3(sheet, Sheet::half_right, i, half.right);
        store3(sheet, Sheet::half_up, i, half.up);
    });
}

/// Lays quads in the plane of `right` and `up`. `turn` is 1 where a rotation takes the first toward the
/// second.
WICK_COLD WICK_KERNEL inline void face_plane(Sheet& sheet, Vec3 right, Vec3 up, float turn) {
    store_half_axes(sheet, [&](const BatchSprite& s, const Vec2s& half, std::size_t /*i*/) WICK_LAMBDA {
        if (all(s.rotation == 0.0f)) return HalfAxes{right * half.x, up * half.y};
        SinCos angle = sin_cos(s.rotation * turn);
        return HalfAxes{(right * angle.cos + up * angle.sin) * half.x,
                        (up * angle.cos - right * angle.sin) * half.y};
    });
}

WICK_COLD WICK_KERNEL inline void face_about_axis(Sheet& sheet, const Camera& camera, Vec3 axis) {
    Sight sight{camera};
    store_half_axes(sheet, [&](const BatchSprite& s, const Vec2s& half, std::size_t /*i*/) WICK_LAMBDA {
        Vec3s across = wick::cross(sight.ray_to(s.position), axis);
        const Floats square = wick::dot(across, across);
        return HalfAxes{select(is_workable(square), across * (sight.handedness / sqrt(square)), sight.right) *
                            half.x,
                        axis * half.y};
    });
}

/// The particle's own height stays across the line of sight, so that it never shrinks to a sliver.
WICK_COLD WICK_KERNEL inline void face_velocity(Sheet& sheet, const Camera& camera, float half_stretch) {
    // What is left of the velocity of a particle that has stopped is rounding, and points anywhere.
    constexpr float stopped_share = 1e-4f;
    Sight sight{camera};
    const VectorRows headings = sheet.rows.heading;
    store_half_axes(sheet, [&](const BatchSprite& s, const Vec2s& half, std::size_t i) WICK_LAMBDA {
        Vec3s way{s.velocity.x, s.velocity.y, s.velocity.z};
        if (headings.stride != 0) {
            Vec3s heading = load3(headings, i);
            way = select(longest_part(way) < longest_part(heading) * stopped_share, heading, way);
        }
        Vec3s ray = sight.ray_to(s.position);
        Vec3s across = wick::cross(ray, way);
        const Floats across_square = wick::dot(across, across);
        const Floats up_square = across_square * wick::dot(ray, ray);
        HalfAxes axes{across * (half.x * sight.handedness / sqrt(across_square)),
                      wick::cross(across, ray) * (half.y / sqrt(up_square)) + s.velocity * half_stretch};
        const Mask points = is_workable(across_square) & is_workable(up_square);
        if (any(shown_at(sheet, i) & ~points)) [[unlikely]] {
            axes.right = select(points, axes.right, sight.right * half.x);
            axes.up = select(points, axes.up, sight.up * half.y);
        }
        return axes;
    });
}

/// Turns the quads of a sheet as a material says, for one view.
inline void find_half_axes(Sheet& sheet, const Material& material, const Camera& camera) {
    if (faces_camera(material)) {
        face_plane(sheet, camera.right, camera.up, camera.turn);
    } else if (material.facing == Facing::velocity) {
        face_velocity(sheet, camera, is_usable(material.stretch) ? material.stretch / 2 : 0);
    } else if (material.facing == Facing::axis) {
        face_about_axis(sheet, camera, normalize(material.axis, {0, 1, 0}));
    } else {
        const Basis plane{normalize(material.axis, {0, 1, 0})};
        face_plane(sheet, plane.u, plane.v * camera.handedness, 1);
    }
}

/// The billboard that looks most like a quad, but for its angle.
struct Lookalike {
    Vec2s size;
    Vec2s up; ///< On the screen, at any length.

    WICK_INLINE Lookalike(const Sight& sight, const Vec3s& center, const HalfAxes& half, Mask wanted) {
        Projection on_screen{sight, center};
        Vec2s right = on_screen(half.right + half.right);
        up = on_screen(half.up + half.up);
        size.y = sqrt(up.x * up.x + up.y * up.y);
        size.x = abs(right.x * up.y - right.y * up.x) / size.y;
        if (const Mask has_height = size.y > 0.0f; any(wanted & ~has_height)) [[unlikely]]
            size.x = select(has_height, size.x, sqrt(right.x * right.x + right.y * right.y));
    }
};

WICK_INLINE Floats rotation_on_screen(const Vec2s& up, Floats turn) { return angle_of(up.y, -up.x) * turn; }

/// Gives each sprite the size and rotation with which it looks most like the quad of its half axes.
WICK_COLD WICK_KERNEL inline void flatten_to_screen(Sheet& sheet, const Camera& camera) {
    Sight sight{camera};
    float* up = sheet.row(Sheet::half_up);
    edit_sprites(sheet, {.size = true}, [&](BatchSprite& s, const Rows& /*rows*/, std::size_t i) WICK_LAMBDA {
        Lookalike like{sight, s.position, half_axes_at(sheet, i), shown_at(sheet, i)};
        s.size = {like.size.x, like.size.y};
        like.up.x.store(up + i);
        like.up.y.store(up + row_stride + i);
    });
    edit_sprites(
        sheet, {.rotation = true}, [&](BatchSprite& s, const Rows& /*rows*/, std::size_t i) WICK_LAMBDA {
            s.rotation =
                rotation_on_screen({Floats::load(up + i), Floats::load(up + row_stride + i)}, sight.turn);
        });
}

} // namespace WICK_ISA
} // namespace wick::detail
