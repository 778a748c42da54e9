#pragma once

// From a batch of sprites to the shapes of their quads.

#include "../core/batch.hpp"
#include "../math/functions.hpp"
#include "material.hpp"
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

/// Turns quads as a material says, for one view.
class Facer {
public:
    WICK_INLINE Facer(const Material& material, const View& view)
        : sight{Camera{view}},
          facing_{material.facing},
          right_{sight.right},
          up_{sight.up},
          turn_{sight.turn} {
        if (facing_ == Facing::velocity)
            half_stretch_ = is_usable(material.stretch) ? material.stretch / 2 : 0;
        if (facing_ == Facing::axis) up_ = normalize(material.axis, {0, 1, 0});
        if (facing_ != Facing::plane) return;
        const Basis plane{normalize(material.axis, {0, 1, 0})};
        right_ = plane.u;
        up_ = Vec3s{plane.v} * sight.handedness;
        turn_ = 1.0f;
    }

    /// `heading` may be null.
    [[nodiscard]] WICK_INLINE HalfAxes half_axes(const BatchSprite& s, const Vec3s* heading,
                                                 Mask active) const {
        const Vec2s half{s.size.x * 0.5f, s.size.y * 0.5f};
        if (facing_ == Facing::velocity) return along_velocity(s, half, heading, active);
        const HalfAxes unit = facing_ == Facing::axis ? along_axis(s) : turned(s);
        return {unit.right * half.x, unit.up * half.y};
    }

    Sight sight;

private:
    [[nodiscard]] WICK_INLINE HalfAxes turned(const BatchSprite& s) const {
        const SinCos turn = all(s.rotation == 0.0f) ? SinCos{0.0f, 1.0f} : sin_cos(s.rotation * turn_);
        return {right_ * turn.cos + up_ * turn.sin, up_ * turn.cos - right_ * turn.sin};
    }

    [[nodiscard]] WICK_INLINE HalfAxes along_axis(const BatchSprite& s) const {
        const Vec3s across = wick::cross(sight.ray_to(s.position), up_);
        const Floats square = wick::dot(across, across);
        return {select(is_workable(square), across * (sight.handedness / sqrt(square)), right_), up_};
    }

    /// The particle's own height stays across the line of sight, so that it never shrinks to a sliver.
    [[nodiscard]] WICK_INLINE HalfAxes along_velocity(const BatchSprite& s, const Vec2s& half,
                                                      const Vec3s* heading, Mask active) const {
        // What is left of the velocity of a particle that has stopped is rounding, and points anywhere.
        constexpr float stopped_share = 1e-4f;
        Vec3s way = s.velocity;
        if (heading != nullptr)
            way = select(longest_part(way) < longest_part(*heading) * stopped_share, *heading, way);
        const Vec3s ray = sight.ray_to(s.position);
        const Vec3s across = wick::cross(ray, way);
        const Floats across_square = wick::dot(across, across);
        const Floats up_square = across_square * wick::dot(ray, ray);
        const HalfAxes axes{across * (half.x * sight.handedness / sqrt(across_square)),
                            wick::cross(across, ray) * (half.y / sqrt(up_square)) +
                                s.velocity * half_stretch_};
        const Mask points = is_workable(across_square) & is_workable(up_square);
        if (!any(active & ~points)) [[likely]]
            return axes;
        return {select(points, axes.right, right_ * half.x), select(points, axes.up, up_ * half.y)};
    }

    Facing facing_;
    Vec3s right_, up_; ///< Of a quad that is not rotated, in the plane that it turns in.
    Floats turn_;
    Floats half_stretch_ = 0.0f;
};

} // namespace WICK_ISA
} // namespace wick::detail
