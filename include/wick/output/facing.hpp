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

/// The geometry of looking at a point in each lane.
struct Sight {
    const Camera& camera;
    Vec3s ray; ///< From the camera to the point, at unit length.

    WICK_INLINE Sight(const Camera& from, const Vec3s& point)
        : camera{from}, ray{from.perspective ? direction_of(point - from.eye, from.forward) : from.forward} {}

    /// At right angles to `up` and to the ray, on the right of `up` on screen. It is as long as `up` looks.
    [[nodiscard]] WICK_INLINE Vec3s right_of(const Vec3s& up) const {
        return wick::cross(ray, up) * camera.handedness;
    }

    /// The vector parallel to the screen that looks the same as `v`, as its right and up parts.
    [[nodiscard]] WICK_INLINE Vec2s on_screen(const Vec3s& v) const {
        constexpr float least_cosine = 1e-3f; // For points beside the camera, which are not seen anyway.
        const Floats along =
            wick::dot(v, camera.forward) / maximum(wick::dot(ray, camera.forward), least_cosine);
        const Vec3s flat = v - ray * along;
        return {wick::dot(flat, camera.right), wick::dot(flat, camera.up)};
    }
};

/// From a quad's centre to the middles of its right and top edges.
struct HalfAxes {
    Vec3s right;
    Vec3s up;
};

/// Turns quads as a material says, for one view.
class Facer {
public:
    Facer(const Material& material, const View& view)
        : camera{view},
          facing_{material.facing},
          axis_{normalize(material.axis, {0, 1, 0})},
          half_stretch_{is_usable(material.stretch) ? material.stretch / 2 : 0},
          right_{camera.right},
          up_{camera.up},
          turn_{camera.turn} {
        if (facing_ != Facing::plane) return;
        const Basis plane{axis_};
        right_ = plane.u;
        up_ = plane.v * camera.handedness;
        turn_ = 1;
    }

    [[nodiscard]] WICK_INLINE HalfAxes half_axes(const BatchSprite& s, const Vec3s* heading) const {
        if (facing_ == Facing::velocity) return along_velocity(s, heading);
        return sized(facing_ == Facing::axis ? along_axis(s) : turned(s), s);
    }

    Camera camera;

private:
    WICK_INLINE static HalfAxes sized(const HalfAxes& unit, const BatchSprite& s) {
        return {unit.right * (s.size.x * 0.5f), unit.up * (s.size.y * 0.5f)};
    }

    [[nodiscard]] WICK_INLINE HalfAxes turned(const BatchSprite& s) const {
        if (all(s.rotation == 0.0f)) return {right_, up_};
        const SinCos turn = sin_cos(s.rotation * turn_);
        return {Vec3s{right_} * turn.cos + Vec3s{up_} * turn.sin,
                Vec3s{up_} * turn.cos - Vec3s{right_} * turn.sin};
    }

    [[nodiscard]] WICK_INLINE HalfAxes along_axis(const BatchSprite& s) const {
        return {direction_of(Sight{camera, s.position}.right_of(axis_), right_), axis_};
    }

    /// The particle's own height stays across the line of sight, so that it never shrinks to a sliver.
    [[nodiscard]] WICK_INLINE HalfAxes along_velocity(const BatchSprite& s, const Vec3s* heading) const {
        // What is left of the velocity of a particle that has stopped is rounding, and points anywhere.
        constexpr float stopped_share = 1e-4f;
        Vec3s way = s.velocity;
        if (heading != nullptr)
            way = select(longest_part(way) < longest_part(*heading) * stopped_share, *heading, way);
        const Sight sight{camera, s.position};
        const Vec3s across = sight.right_of(way);
        const Vec3s right = direction_of(across, right_);
        const Mask points = has_direction(across);
        HalfAxes half = sized({right, select(points, Vec3s{Vec3{}} - sight.right_of(right), up_)}, s);
        half.up += s.velocity * keep(points, half_stretch_);
        return half;
    }

    Facing facing_;
    Vec3 axis_;
    float half_stretch_;
    Vec3 right_, up_; ///< Of a quad that is not rotated, in the plane that it turns in.
    float turn_;
};

} // namespace WICK_ISA
} // namespace wick::detail
