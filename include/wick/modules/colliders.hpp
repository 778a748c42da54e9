#pragma once

// Solid shapes. Each tests a particle's whole path through the step, so nothing tunnels, and a particle that
// starts inside one is put on its surface.

#include "../core/sweep.hpp"
#include "placement.hpp"

namespace wick {
namespace detail {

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
}

inline namespace WICK_ISA {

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

/// The u at which `height + lead * u + bend * u^2` falls through 0, or 2 if it never does. It may be
/// negative.
WICK_INLINE Floats falls_through(Floats height, Floats lead, Floats bend) {
    const Floats discriminant = lead * lead - bend * height * 4.0f;
    const Floats root = sqrt(maximum(discriminant, 0.0f));
    // Of the two forms of the root, each case takes the one that does not cancel.
    const Mask falling = lead < 0.0f;
    const Floats below = select(falling, root - lead, -(bend + bend));
    return select((discriminant >= 0.0f) & (below > 0.0f),
                  select(falling, height + height, lead + root) / maximum(below, 1e-30f), 2.0f);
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

    void describe(Fields& f) {
        f(point, {.name = "point", .unit = "units", .about = "A point on the plane."});
        f(normal, {.name = "normal", .is_direction = true, .about = "Toward the open side."});
        detail::describe_surface(f, *this);
    }

    void collide(const Batch<>& /*b*/, BatchSweep& sweep, BatchContext& c) const {
        const Vec3 origin = detail::placed(point, attached, c);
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
        sweep.hit((near_it & crosses) | ends_behind,
                  detail::contact_with(*this, fraction, at - normal * dot(at - origin, normal), normal,
                                       c.random(restitution)));
    }
};

/// A ball, or in 2D a disc. It takes each step's path as straight.
struct SphereCollider {
    Vec3 center{};
    float radius = 1;
    Range restitution = 0.5f;
    float friction = 0;
    bool kill = false;
    int tag = 0;
    bool attached = false;

    void describe(Fields& f) {
        detail::describe_sphere(f, center, radius);
        detail::describe_surface(f, *this);
    }

    void collide(const Batch<>& /*b*/, BatchSweep& sweep, BatchContext& c) const {
        const Vec3 middle = detail::placed(center, attached, c);
        const Vec3s from = sweep.from - middle;
        const Vec3s chord = sweep.lead + sweep.bend;
        const Floats squared_length = maximum(dot(chord, chord), 1e-30f);
        const Floats closest = -dot(from, chord) / squared_length;
        const Floats squared_radius = detail::mul(radius, radius);
        const auto depth_at = [&](Floats u) {
            return squared_radius - dot(from + chord * u, from + chord * u);
        };
        const Mask enters =
            ((closest > 0.0f) & (depth_at(minimum(closest, 1.0f)) > 0.0f)) | (depth_at(1.0f) > 0.0f);
        if (!any(enters)) [[likely]]
            return;

        const Floats fraction =
            clamp(closest - sqrt(maximum(depth_at(closest), 0.0f) / squared_length), 0.0f, 1.0f);
        const Vec3s offset = from + chord * fraction;
        const Vec3s normal = select(dot(offset, offset) > 1e-30f, normalize(offset), Vec3{0, 1, 0});
        sweep.hit(enters, detail::contact_with(*this, fraction, middle + normal * radius, normal,
                                               c.random(restitution)));
    }
};

/// An axis-aligned box, or in 2D a rectangle.
struct BoxCollider {
    Vec3 center{};
    Vec3 size{1, 1, 1};
    Range restitution = 0.5f;
    float friction = 0;
    bool kill = false;
    int tag = 0;
    bool attached = false;

    void describe(Fields& f) {
        detail::describe_box(f, center, size);
        detail::describe_surface(f, *this);
    }

    void collide(const Batch<>& /*b*/, BatchSweep& sweep, BatchContext& c) const {
        const Vec3 middle = detail::placed(center, attached, c);
        const Vec3s low = middle - detail::half_extents(size);
        const Vec3s high = middle + detail::half_extents(size);
        // How far a point is outside the box along its worst axis; negative inside.
        const auto outside = [&](const Vec3s& least, const Vec3s& most) {
            const Vec3s under = low - most;
            const Vec3s over = least - high;
            return maximum(maximum(maximum(under.x, over.x), maximum(under.y, over.y)),
                           maximum(under.z, over.z));
        };
        const auto travel = [&](Floats Vec3s::* axis) {
            return abs(sweep.lead.*axis) + abs(sweep.bend.*axis);
        };
        const Vec3s reach{travel(&Vec3s::x), travel(&Vec3s::y), travel(&Vec3s::z)};
        const Mask near_it = outside(sweep.from - reach, sweep.from + reach) <= 0.0f;
        if (!any(near_it)) [[likely]]
            return;

        const Floats bounce = c.random(restitution);
        const Floats depth = outside(sweep.from, sweep.from);
        for (Floats Vec3s::* axis : {&Vec3s::y, &Vec3s::x, &Vec3s::z}) {
            for (const float side : {1.0f, -1.0f}) {
                const Floats face = (side > 0 ? high : low).*axis;
                const Floats height = (sweep.from.*axis - face) * side;
                const Mask pushed_out = (depth < 0.0f) & (height == depth);
                const Floats fraction =
                    select(pushed_out, 0.0f,
                           detail::falls_through(height, sweep.lead.*axis * side, sweep.bend.*axis * side));
                Vec3s at = sweep.at(fraction);
                at.*axis = face;
                Vec3s normal{Vec3{}};
                normal.*axis = side;
                // Faces overlap a little at the edges, so that rounding opens no gap between them.
                const Floats overlap =
                    (reach.x + reach.y + reach.z + abs(at.x) + abs(at.y) + abs(at.z)) * 2e-7f;
                const Mask strikes =
                    (depth >= 0.0f) & (fraction >= 0.0f) & (fraction <= 1.0f) & (outside(at, at) <= overlap);
                sweep.hit(near_it & (pushed_out | strikes),
                          detail::contact_with(*this, fraction, at, normal, bounce));
            }
        }
    }
};

} // namespace wick
