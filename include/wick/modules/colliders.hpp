#pragma once

// Solid shapes. Each tests a particle's whole path through the step, so nothing tunnels, and a particle that
// starts inside one is put on its surface, unless it is already leaving. Where two would put it back and
// forth, the one with the nearer other way out uses that. One that is attached to a moving emitter pushes
// what it meets.

#include "../core/sweep.hpp"
#include "placement.hpp"

#include "../hide_macros.hpp"

namespace wick {
namespace detail {

/// The least that a product of two lengths is taken to be before it divides.
inline constexpr float tiny_square = 1e-30f;

/// Two normals of a sphere whose cosine is above this, about 8 degrees, belong to the same contact.
inline constexpr float same_spot = 0.99f;

/// How far rounding can move a stored place, as a share of its coordinates: two steps of a float.
inline constexpr float place_rounding = 0x1p-22f;

/// How far rounding can move a point that is worked out along a path, as a share of the path's length.
inline constexpr float path_rounding = 4e-7f;

template <class Collider>
void describe_surface(Fields& f, Collider& collider) {
    f(collider.restitution,
      {.name = "restitution",
       .min = 0,
       .max = 2,
       .about = "The share of the approach speed that comes back, drawn for each bounce."});
    f(collider.friction, {.name = "friction",
                          .min = 0,
                          .max = 1000,
                          .about = "Coulomb's coefficient, for bounces and for sliding."});
    f(collider.kill, {.name = "kill", .about = "Particles die on contact."});
    f(collider.tag, {.name = "tag", .min = 0, .about = "Given to its collision events."});
    describe_attached(f, collider.attached);
    describe_particle_radius(f, collider.particle_radius);
}

inline namespace WICK_ISA {

/// Where a collider is. If it moves with the emitter, the sweep becomes the one that is seen from it.
WICK_INLINE Vec3 follow(Vec3 point, bool attached, BatchSweep& sweep, const BatchContext& c) {
    if (attached) sweep.move_with(c.emitter_velocity());
    return placed(point, attached, c);
}

template <class Collider>
WICK_INLINE BatchContact contact_with(const Collider& collider, Floats fraction, const Vec3s& point,
                                      const Vec3s& normal, Floats restitution) {
    return {fraction,
            point,
            normal,
            restitution,
            collider.friction,
            collider.kill,
            static_cast<std::uint32_t>(collider.tag)};
}

/// The u at which `height + lead * u + bend * u^2` falls through 0, or `no_contact` if it never does. It may
/// be negative.
WICK_INLINE Floats falls_through(Floats height, Floats lead, Floats bend) {
    const Floats discriminant = lead * lead - bend * height * 4.0f;
    const Floats root = sqrt(maximum(discriminant, 0.0f));
    // Of the two forms of the root, each case takes the one that does not cancel.
    const Mask falling = lead < 0.0f;
    const Floats below = select(falling, root - lead, -(bend + bend));
    return select((discriminant >= 0.0f) & (below > 0.0f),
                  select(falling, height + height, lead + root) / maximum(below, tiny_square), no_contact);
}

/// One face of a box, as a batch's paths meet it.
struct BoxFace {
    Floats Vec3s::* axis;
    float side; ///< 1 or -1.
    Floats level;
    Floats slack;  ///< How far off the face rounding can leave a point that is on it.
    Floats flush;  ///< How far off the face a surface can be that was meant to be level with it.
    Floats height; ///< Of the path's start.
    Mask leaving;  ///< The path starts from a contact with the face, or with a surface level with it.
    Mask covered;  ///< The path starts from a contact with a surface that lies against the face.
    Mask barred;   ///< The path starts deep behind the face, on a solid that lies beyond it.

    [[nodiscard]] WICK_INLINE Floats height_of(const Vec3s& point) const {
        return (point.*axis - level) * side;
    }
};

inline std::array<BoxFace, 6> faces_of(const Vec3s& low, const Vec3s& high, const Vec3s& slack, Vec3 skin,
                                       const BatchSweep& sweep) {
    const auto face = [&](Floats Vec3s::* axis, Vec3 normal) {
        const float side = normal.x + normal.y + normal.z;
        const Floats level = (side > 0 ? high : low).*axis;
        const Floats height = (sweep.from.*axis - level) * side;
        const Floats flush = slack.*axis + Vec3s{skin}.*axis;
        const Mask on_it = abs(height) <= flush;
        const Mask opposed = sweep.touches(Vec3{} - normal);
        return BoxFace{axis,
                       side,
                       level,
                       slack.*axis,
                       flush,
                       height,
                       on_it & sweep.touches(normal),
                       on_it & opposed,
                       opposed & (height < -flush)};
    };
    return {face(&Vec3s::y, {0, 1, 0}),  face(&Vec3s::y, {0, -1, 0}), face(&Vec3s::x, {1, 0, 0}),
            face(&Vec3s::x, {-1, 0, 0}), face(&Vec3s::z, {0, 0, 1}),  face(&Vec3s::z, {0, 0, -1})};
}

/// Whether a point in a face's plane is within its edges. An edge counts, unless it is shared with a face
/// that the path is leaving, as at the seam of two boxes, or the face is covered, as under a wall.
inline Mask is_within(const BoxFace& face, const std::array<BoxFace, 6>& faces, const Vec3s& point) {
    Mask within = uniform_mask(true);
    for (const BoxFace& other : faces)
        if (other.axis != face.axis)
            within = within & (other.height_of(point) <=
                               select(other.leaving | face.covered, -other.flush, other.slack));
    return within;
}

} // namespace WICK_ISA
} // namespace detail

/// Everything behind a plane.
struct PlaneCollider {
    Vec3 point{};
    Vec3 normal{0, 1, 0};
    Range restitution = 0.5f;
    float friction = 0;
    bool kill = false;
    int tag = 0;
    bool attached = false;
    float particle_radius = 0;

    void describe(Fields& f) {
        f(point, {.name = "point", .unit = "units", .about = "A point on the plane."});
        f(normal, {.name = "normal", .is_direction = true, .about = "Toward the open side."});
        detail::describe_surface(f, *this);
    }

    void collide(const Batch<>& /*b*/, BatchSweep& sweep, BatchContext& c) const {
        const Vec3 origin =
            detail::follow(point, attached, sweep, c) + normal * (particle_radius + c.particle_radius());
        const Floats height = dot(sweep.from - origin, normal);
        const Floats lead = dot(sweep.lead, normal);
        const Floats bend = dot(sweep.bend, normal);
        const Mask near_it = height + lead + minimum(bend, 0.0f) < 0.0f;
        const Mask ends_behind = height + lead + bend < 0.0f;
        if (!any(near_it | ends_behind)) [[likely]]
            return;

        const Floats crossing = detail::falls_through(maximum(height, 0.0f), lead, bend);
        const Mask crosses = crossing <= 1.0f;
        const Floats fraction = select(crosses, crossing, select(height < 0.0f, 0.0f, 1.0f));
        const Vec3s at = sweep.at(fraction);
        hit_exactly(sweep, (near_it & crosses) | ends_behind,
                    detail::contact_with(*this, fraction, at - normal * dot(at - origin, normal), normal,
                                         c.random(restitution)),
                    {.extent = detail::length(origin)});
    }
};

/// A ball, or in 2D a disc. Whether a step's path meets it is judged by the straight line between its ends.
struct SphereCollider {
    Vec3 center{};
    float radius = 1;
    Range restitution = 0.5f;
    float friction = 0;
    bool kill = false;
    int tag = 0;
    bool attached = false;
    float particle_radius = 0;

    void describe(Fields& f) {
        detail::describe_sphere(f, center, radius);
        detail::describe_surface(f, *this);
    }

    void collide(const Batch<>& /*b*/, BatchSweep& sweep, BatchContext& c) const {
        const Vec3 middle = detail::follow(center, attached, sweep, c);
        const float reach = radius + (particle_radius + c.particle_radius());
        const Vec3s from = sweep.from - middle;
        const Vec3s chord = sweep.lead + sweep.bend;
        const Floats squared_length = maximum(dot(chord, chord), detail::tiny_square);
        const Floats closest = -dot(from, chord) / squared_length;
        const Floats squared_radius = detail::mul(reach, reach);
        const auto depth_at = [&](Floats u) {
            return squared_radius - dot(from + chord * u, from + chord * u);
        };
        const Mask enters =
            ((closest > 0.0f) & (depth_at(minimum(closest, 1.0f)) > 0.0f)) | (depth_at(1.0f) > 0.0f);
        if (!any(enters)) [[likely]]
            return;

        const Floats straight =
            clamp(closest - sqrt(maximum(depth_at(closest), 0.0f) / squared_length), 0.0f, 1.0f);
        const Vec3s offset = from + chord * straight;
        const float extent = detail::length(middle) + reach;
        Vec3s outward = select(dot(offset, offset) > detail::tiny_square, normalize(offset), Vec3{0, 1, 0});
        const float rounding = detail::mul(extent + detail::least_extent, detail::slide_rounding);
        const Floats distance = length(from);
        const Floats detour = distance + reach;
        const Mask barred =
            comes_against(sweep, outward) & (distance < reach - rounding) & gives_way(sweep, detour);
        outward = select(barred, Vec3s{Vec3{}} - outward, outward);

        // The curved path meets the tangent plane there at a truer moment, unless it strays far from the
        // spot.
        const Floats curved = detail::falls_through(maximum(dot(from, outward) - reach, 0.0f),
                                                    dot(sweep.lead, outward), dot(sweep.bend, outward));
        const Vec3s refined = normalize(sweep.at(curved) - middle);
        const Mask truer = (curved <= 1.0f) & (dot(refined, outward) > detail::same_spot);
        const Floats fraction = select(truer, curved, straight);
        const Vec3s normal = select(truer, refined, outward);
        // The straight line can cut the ball where the curved path flies over it and away.
        const Mask clears = truer & (dot(sweep.lead + sweep.bend * (curved + curved), refined) > 0.0f) &
                            (depth_at(1.0f) <= 0.0f);
        // A slide along the tangent plane cannot enter, though rounding makes it seem to.
        const Vec3s up = normalize(from);
        hit_exactly(
            sweep, enters & ~clears & ~slides_on(sweep, middle + up * reach, up, extent),
            detail::contact_with(*this, fraction, middle + normal * reach, normal, c.random(restitution)),
            {extent, detour});
    }
};

/// An axis-aligned box, or in 2D a rectangle. A width or height of 0 makes a thin wall. It has a skin of
/// about a millionth of its coordinates, so that no crack is left where it touches another collider.
struct BoxCollider {
    Vec3 center{};
    Vec3 size{1, 1, 1};
    Range restitution = 0.5f;
    float friction = 0;
    bool kill = false;
    int tag = 0;
    bool attached = false;
    float particle_radius = 0;

    void describe(Fields& f) {
        detail::describe_box(f, center, size);
        detail::describe_surface(f, *this);
    }

    void collide(const Batch<>& /*b*/, BatchSweep& sweep, BatchContext& c) const {
        const Vec3 middle = detail::follow(center, attached, sweep, c);
        const float margin = 2 * (particle_radius + c.particle_radius());
        const Vec3 grown = size + Vec3{margin, margin, size.z > 0 ? margin : 0};
        const Vec3 far_corner =
            Vec3{std::abs(middle.x), std::abs(middle.y), std::abs(middle.z)} + grown * 0.5f;
        const Vec3 rounding = (far_corner + Vec3{1, 1, 1}) * detail::place_rounding;
        const Vec3 skin = rounding * 3;
        const Vec3 half = detail::half_extents(grown) + skin;

        const auto travel = [&](Floats Vec3s::* axis) {
            return abs(sweep.lead.*axis) + abs(sweep.bend.*axis);
        };
        const Vec3s reach{travel(&Vec3s::x), travel(&Vec3s::y), travel(&Vec3s::z)};
        const Vec3s offset = sweep.from - middle;
        const Vec3s range = reach + (half + rounding);
        const Mask near_it =
            (abs(offset.x) <= range.x) & (abs(offset.y) <= range.y) & (abs(offset.z) <= range.z);
        if (!any(near_it)) [[likely]]
            return;

        const Vec3s error = reach * detail::path_rounding + rounding;
        const Vec3s slack{minimum(error.x, half.x / 2), minimum(error.y, half.y / 2),
                          minimum(error.z, half.z / 2)};
        const std::array<detail::BoxFace, 6> faces =
            detail::faces_of(middle - half, middle + half, slack, skin, sweep);
        Mask inside = near_it;
        Floats nearest = -forever;
        Floats next_nearest = -forever;
        for (const detail::BoxFace& face : faces) {
            inside = inside & (face.height < -face.slack);
            next_nearest = maximum(minimum(face.height, nearest), next_nearest);
            nearest = maximum(face.height, nearest);
        }
        const Mask goes_round = inside & gives_way(sweep, -next_nearest);
        if (any(goes_round))
            for (const detail::BoxFace& face : faces)
                nearest = select(goes_round & face.barred & (face.height == nearest), next_nearest, nearest);

        const Floats bounce = c.random(restitution);
        for (const detail::BoxFace& face : faces) {
            const Floats crossing =
                detail::falls_through(maximum(face.height, 0.0f), sweep.lead.*face.axis * face.side,
                                      sweep.bend.*face.axis * face.side);
            const Mask way_out = inside & ~(goes_round & face.barred) & (face.height == nearest);
            const Mask crosses = (way_out | (near_it & (face.height >= -face.slack))) & (crossing <= 1.0f);
            const Mask pushed_out = way_out & (face.height < -face.flush);
            if (!any(crosses | pushed_out)) continue;

            const Floats fraction = select(pushed_out, 0.0f, crossing);
            Vec3s at = sweep.at(fraction);
            at.*face.axis = face.level;
            Vec3s normal{Vec3{}};
            normal.*face.axis = face.side;
            hit_exactly(sweep, pushed_out | (crosses & detail::is_within(face, faces, at)),
                        detail::contact_with(*this, fraction, at, normal, bounce),
                        {detail::length(far_corner), -next_nearest});
        }
    }
};

} // namespace wick

#include "../restore_macros.hpp"
