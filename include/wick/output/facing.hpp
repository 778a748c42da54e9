#pragma once

// From a batch of sprites to the shapes of their quads.

#include "../math/functions.hpp"
#include "material.hpp"
#include "sheet.hpp"
#include "view.hpp"

namespace wick::detail {

/// Outside a world, a ribbon is drawn so too.
inline bool faces_camera(const Material& material) {
    return material.facing == Facing::camera || material.facing == Facing::ribbon;
}

inline bool has_pivot(const Material& material) {
    return (magnitude_bits(material.pivot.x) | magnitude_bits(material.pivot.y)) != 0;
}

/// Whether a sprite's own billboard shows it exactly.
inline bool is_plain(const Material& material) {
    return WICK_LIKELY(faces_camera(material) && material.align == Align::world && !has_pivot(material));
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
        return choose(perspective, point - eye, forward);
    }
};

/// How vectors at a point look: each becomes the one parallel to the screen that looks the same.
class Projection {
public:
    WICK_INLINE Projection(const Sight& sight, const Vec3s& point) : right_{sight.right}, up_{sight.up} {
        if (!may_hold(sight.perspective)) return;
        constexpr float least_cosine = 1e-3f; // For points beside the camera, which are not seen anyway.
        const Vec3s ray = point - sight.eye;
        const Floats x = wick::dot(ray, sight.right);
        const Floats y = wick::dot(ray, sight.up);
        const Floats per_depth =
            1.0f / maximum(wick::dot(ray, sight.forward), (abs(x) + abs(y)) * least_cosine + tiny);
        right_ = choose(sight.perspective, right_ - sight.forward * (x * per_depth), right_);
        up_ = choose(sight.perspective, up_ - sight.forward * (y * per_depth), up_);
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

/// A direction in the frame of each sprite, in the world.
WICK_INLINE Vec3s oriented(const Rows& rows, std::size_t i, Vec3 direction) {
    return orientation_at(rows, i)(load3(rows.mirror, i) * Vec3s{direction});
}

/// -1 where a sprite is a mirror image, and otherwise 1. Depth does not count in 2D.
WICK_INLINE Floats side_at(const Rows& rows, std::size_t i, const Camera& camera) {
    Vec3s mirror = load3(rows.mirror, i);
    return choose(camera.is_2d, mirror.x * mirror.y, mirror.x * mirror.y * mirror.z);
}

/// Lays each quad in the plane of the unit axes that `plane_at(sprite, i)` gives. `turn` is 1 where a
/// rotation takes the right one toward the other.
template <std::invocable<const BatchSprite&, std::size_t> PlaneAt>
WICK_INLINE void turn_in_planes(Sheet& sheet, float turn, const PlaneAt& plane_at) {
    store_half_axes(sheet, [&](const BatchSprite& s, const Vec2s& half, std::size_t i) WICK_LAMBDA {
        HalfAxes unit = plane_at(s, i);
        if (all(s.rotation == 0.0f)) return HalfAxes{unit.right * half.x, unit.up * half.y};
        SinCos angle = sin_cos(s.rotation * turn);
        return HalfAxes{(unit.right * angle.cos + unit.up * angle.sin) * half.x,
                        (unit.up * angle.cos - unit.right * angle.sin) * half.y};
    });
}

WICK_COLD WICK_KERNEL inline void face_plane(Sheet& sheet, Vec3 right, Vec3 up, float turn) {
    turn_in_planes(sheet, turn, [&](const BatchSprite& /*s*/, std::size_t /*i*/) WICK_LAMBDA {
        return HalfAxes{right, up};
    });
}

WICK_COLD WICK_KERNEL inline void face_oriented_plane(Sheet& sheet, Vec3 right, Vec3 up) {
    Rows rows = sheet.rows;
    turn_in_planes(sheet, 1, [&](const BatchSprite& /*s*/, std::size_t i) WICK_LAMBDA {
        return HalfAxes{oriented(rows, i, right), oriented(rows, i, up)};
    });
}

/// A quad's top points the way that its own up looks on the screen: +y, or in 2D the view's up.
WICK_COLD WICK_KERNEL inline void face_camera_oriented(Sheet& sheet, const Camera& camera) {
    constexpr float least_square = 1e-8f; // Any shorter, and it points at the camera.
    Sight sight{camera};
    Rows rows = sheet.rows;
    turn_in_planes(sheet, camera.turn, [&](const BatchSprite& s, std::size_t i) WICK_LAMBDA {
        Projection on_screen{sight, s.position};
        Vec2s up = on_screen(oriented(rows, i, camera.is_2d ? camera.up : Vec3{0, 1, 0}));
        const Floats square = up.x * up.x + up.y * up.y;
        const Floats to_unit = 1.0f / sqrt(maximum(square, least_square));
        const Floats x = keep(square > least_square, up.x * to_unit);
        const Floats y = select(square > least_square, up.y * to_unit, 1.0f);
        Vec3s right = sight.right * y - sight.up * x;
        // A 2D game may also face left by half a turn about y.
        Floats side = side_at(rows, i, camera);
        if (may_hold(camera.is_2d)) {
            const Mask faces_left = wick::dot(oriented(rows, i, camera.right), right) < 0.0f;
            side = choose(camera.is_2d, select(faces_left, -1.0f, 1.0f), side);
        }
        return HalfAxes{right * side, sight.right * x + sight.up * y};
    });
}

WICK_COLD WICK_KERNEL inline void face_about_axis(Sheet& sheet, const Camera& camera, Vec3 axis) {
    Sight sight{camera};
    Rows rows = sheet.rows;
    store_half_axes(sheet, [&](const BatchSprite& s, const Vec2s& half, std::size_t i) WICK_LAMBDA {
        Vec3s up = rows.orientation.is_constant() ? axis : oriented(rows, i, axis);
        Vec3s across = wick::cross(sight.ray_to(s.position), up);
        const Floats square = wick::dot(across, across);
        return HalfAxes{select(is_workable(square), across * (sight.handedness / sqrt(square)), sight.right) *
                            half.x,
                        up * half.y};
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
        if (!headings.is_constant()) {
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

/// Flips the images of mirrored sprites, for the facings that find their own right.
WICK_COLD WICK_KERNEL inline void flip_mirrored(Sheet& sheet, const Camera& camera) {
    Rows rows = sheet.rows;
    for (std::size_t i = 0; i < rows.count; i += lane_count)
        store3(sheet, Sheet::half_right, i, half_axes_at(sheet, i).right * side_at(rows, i, camera));
}

/// Makes each position the middle of its quad.
WICK_COLD WICK_KERNEL inline void move_off_pivot(Sheet& sheet, Vec3 pivot) {
    Rows rows = sheet.rows;
    for (std::size_t i = 0; i < rows.count; i += lane_count) {
        HalfAxes half = half_axes_at(sheet, i);
        store3(sheet, Sheet::position, i,
               load3(rows.position, i) - (half.right * (2 * pivot.x) + half.up * (2 * pivot.y)));
    }
    sheet.rows.position = sheet.vectors(Sheet::position);
}

/// Turns and places the quads of a sheet as a material says, for one view.
inline void find_half_axes(Sheet& sheet, const Material& material, const Camera& camera) {
    const bool is_oriented = !sheet.rows.orientation.is_constant();
    if (faces_camera(material)) {
        if (is_oriented && material.align == Align::emitter)
            face_camera_oriented(sheet, camera);
        else
            face_plane(sheet, camera.right, camera.up, camera.turn);
    } else if (material.facing == Facing::velocity || material.facing == Facing::axis) {
        if (material.facing == Facing::axis)
            face_about_axis(sheet, camera, normalize(material.axis, {0, 1, 0}));
        else
            face_velocity(sheet, camera, is_usable(material.stretch) ? material.stretch / 2 : 0);
        if (!sheet.rows.mirror.is_constant()) flip_mirrored(sheet, camera);
    } else {
        const Basis plane{normalize(material.axis, {0, 1, 0})};
        if (is_oriented)
            face_oriented_plane(sheet, plane.u, plane.v * camera.handedness);
        else
            face_plane(sheet, plane.u, plane.v * camera.handedness, 1);
    }
    if (may_hold(has_pivot(material)) && is_usable(material.pivot)) move_off_pivot(sheet, material.pivot);
}

/// The billboard that looks most like a quad, but for its angle.
struct Lookalike {
    Vec2s size; ///< The width is negative where the quad shows its back.
    Vec2s up;   ///< On the screen, at any length.

    WICK_INLINE Lookalike(const Sight& sight, const Vec3s& center, const HalfAxes& half, Mask wanted) {
        Projection on_screen{sight, center};
        Vec2s right = on_screen(half.right + half.right);
        up = on_screen(half.up + half.up);
        size.y = sqrt(up.x * up.x + up.y * up.y);
        size.x = (right.x * up.y - right.y * up.x) / size.y;
        if (const Mask has_height = size.y > 0.0f; any(wanted & ~has_height)) [[unlikely]]
            size.x = select(has_height, size.x, sqrt(right.x * right.x + right.y * right.y));
    }
};

WICK_INLINE Floats rotation_on_screen(const Vec2s& up, Floats turn) { return angle_of(up.y, -up.x) * turn; }

/// Gives each sprite the size and rotation with which it looks most like the quad of its half axes. With
/// `flips`, one that is seen from behind gets a negative width.
WICK_COLD WICK_KERNEL inline void flatten_to_screen(Sheet& sheet, const Camera& camera, bool flips) {
    Sight sight{camera};
    float* up = sheet.row(Sheet::half_up);
    edit_sprites(sheet, {.size = true}, [&](BatchSprite& s, const Rows& /*rows*/, std::size_t i) WICK_LAMBDA {
        Lookalike like{sight, s.position, half_axes_at(sheet, i), shown_at(sheet, i)};
        s.size = {flips ? like.size.x : abs(like.size.x), like.size.y};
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
