#pragma once

// Where particles are born, in the emitter's frame. Every shape is sampled uniformly, adds to the position,
// and sets the normal that `NormalVelocity` follows.

#include "../core/batch.hpp"
#include "../core/fields.hpp"

namespace wick {
namespace detail {

inline void describe_center(Fields& f, Vec3& center) {
    f(center, {.name = "center", .unit = "units", .about = "Offset from the emitter."});
}

inline void describe_radii(Fields& f, float& radius, float& inner_radius) {
    f(radius, {.name = "radius", .unit = "units", .min = 0, .is_main = true, .about = "Outer radius."});
    f(inner_radius, {.name = "inner_radius",
                     .unit = "units",
                     .min = 0,
                     .max = radius,
                     .max_from = "radius",
                     .about = "Radius of the hollow. Equal to the radius, it leaves only the surface."});
}

inline namespace WICK_ISA {

WICK_INLINE Vec3s around(Vec3 axis, Floats angle) {
    const Basis basis{axis};
    const SinCos turn = sin_cos(angle);
    return basis.u * turn.cos + basis.v * turn.sin;
}

/// The height of the cap that a cone of this half-angle cuts from a unit sphere.
WICK_INLINE float cap_depth(float spread) {
    const float half = Turn{spread / 2}.sin;
    return least(mul(2 * half, half), 2.0f);
}

/// A unit vector, uniform over the cap around `axis` whose height is `depth`: 1 for a hemisphere, 2 for a
/// sphere.
WICK_INLINE Vec3s random_direction(Vec3 axis, float depth, BatchContext& c) {
    const Floats drop = c.random() * depth;
    return axis * (1.0f - drop) + around(axis, c.random(0, 2 * pi)) * sqrt(drop * (2.0f - drop));
}

WICK_INLINE void place_at(Batch<>& b, BatchContext& c, const Vec3s& offset, const Vec3s& normal) {
    b.position += offset;
    c.launch.normal = normal;
}

} // namespace WICK_ISA
} // namespace detail

/// One place, offset from the emitter. It has no normal, so it also serves to move another shape.
struct Point {
    Vec3 offset{};

    void describe(Fields& f) {
        f(offset, {.name = "offset", .unit = "units", .is_main = true, .about = "From the emitter."});
    }
    void spawn(Batch<>& b, BatchContext& /*c*/) const { b.position += offset; }
};

/// A segment. Its normal lies in the xy plane, a quarter turn from it: +y for a line along +x.
struct Line {
    Vec3 from{-0.5f, 0};
    Vec3 to{0.5f, 0};

    void describe(Fields& f) {
        f(from, {.name = "from", .unit = "units", .about = "One end."});
        f(to, {.name = "to", .unit = "units", .about = "The other end."});
    }

    void spawn(Batch<>& b, BatchContext& c) const {
        const Vec3 along = to - from;
        detail::place_at(b, c, from + along * c.random(), detail::normalize({0 - along.y, along.x}, {0, 1}));
    }
};

/// A disc, a ring or a part of one. By default it lies in the xy plane, as 2D needs. Its normal is radial.
struct Circle {
    float radius = 1;
    float inner_radius = 0;
    Range arc{0, 2 * pi};
    Vec3 axis{0, 0, 1};
    Vec3 center{};

    void describe(Fields& f) {
        detail::describe_radii(f, radius, inner_radius);
        f(arc, {.name = "arc",
                .unit = "rad",
                .min = -100,
                .max = 100,
                .about = "The angles covered; in the xy plane, from +x toward +y."});
        f(axis, {.name = "axis",
                 .is_direction = true,
                 .about = "At right angles to the circle: +y lays it on the ground."});
        detail::describe_center(f, center);
    }

    void spawn(Batch<>& b, BatchContext& c) const {
        const Vec3s outward = detail::around(axis, c.random(arc));
        const Floats distance =
            sqrt(c.random(detail::mul(inner_radius, inner_radius), detail::mul(radius, radius)));
        detail::place_at(b, c, center + outward * distance, outward);
    }
};

/// A ball, a shell or half of one.
struct Sphere {
    float radius = 1;
    float inner_radius = 0;
    bool hemisphere = false;
    Vec3 center{};

    void describe(Fields& f) {
        detail::describe_radii(f, radius, inner_radius);
        f(hemisphere, {.name = "hemisphere", .about = "Only the half toward +y."});
        detail::describe_center(f, center);
    }

    void spawn(Batch<>& b, BatchContext& c) const {
        const Vec3s outward = detail::random_direction({0, 1, 0}, hemisphere ? 1 : 2, c);
        const float hollow = radius > 0 ? inner_radius / radius : 1;
        const Floats share_of_volume = c.random(detail::mul(hollow * hollow, hollow), 1);
        detail::place_at(b, c, center + outward * (detail::cube_root(share_of_volume) * radius), outward);
    }
};

/// A box or its faces. Its normal is that of the face, or +y inside. With a `glm::vec2` size it is a
/// rectangle, whose surface is its outline.
struct Box {
    Vec3 size{1, 1, 1};
    bool surface = false;
    Vec3 center{};

    void describe(Fields& f) {
        f(size, {.name = "size",
                 .unit = "units",
                 .min = 0,
                 .is_main = true,
                 .about = "Full extents. One of 0 makes a rectangle."});
        f(surface,
          {.name = "surface", .about = "Only on the faces of a box, or the outline of a rectangle."});
        detail::describe_center(f, center);
    }

    void spawn(Batch<>& b, BatchContext& c) const {
        Vec3s unit{c.random(-0.5f, 0.5f), c.random(-0.5f, 0.5f), c.random(-0.5f, 0.5f)};
        Vec3s normal{Vec3{0, 1, 0}};
        if (surface) {
            // A face weighs as much as its area, and an edge of a rectangle as much as its length.
            const auto weight = [](float own, float a, float other) {
                return own > 0 ? detail::mul(a > 0 ? a : 1, other > 0 ? other : 1) : 0;
            };
            const float across_x = weight(size.x, size.y, size.z);
            const float across_xy = across_x + weight(size.y, size.x, size.z);
            const Floats pick = c.random(0, across_xy + weight(size.z, size.x, size.y));
            const Floats side = select(c.random() < 0.5f, -1.0f, 1.0f);
            const Mask on_x = pick < across_x;
            const Mask on_z = (pick >= across_xy) & (Floats{size.z} > 0.0f);
            const Mask on_y = ~(on_x | on_z);
            normal = {select(on_x, side, 0.0f), select(on_y, side, 0.0f), select(on_z, side, 0.0f)};
            unit = {select(on_x, side * 0.5f, unit.x), select(on_y, side * 0.5f, unit.y),
                    select(on_z, side * 0.5f, unit.z)};
        }
        detail::place_at(b, c, center + unit * size, normal);
    }
};

/// A cone, frustum or cylinder that stands on the xz plane. Its normal is that of the side.
struct Cone {
    float base_radius = 0;
    float top_radius = 1;
    float height = 1;
    bool surface = false;
    Vec3 center{};

    void describe(Fields& f) {
        f(base_radius, {.name = "base_radius", .unit = "units", .min = 0, .about = "Radius at y = 0."});
        f(top_radius, {.name = "top_radius", .unit = "units", .min = 0, .about = "Radius at y = height."});
        f(height, {.name = "height", .unit = "units", .min = 0, .about = "Extent along +y."});
        f(surface, {.name = "surface", .about = "Only on the side, without the ends."});
        detail::describe_center(f, center);
    }

    void spawn(Batch<>& b, BatchContext& c) const {
        // A slice weighs as its radius on the side, and as its square inside. The height is found in a
        // form that does not divide by the difference of the radii, which is 0 for a cylinder.
        const float widest = detail::most(base_radius, top_radius);
        const Floats low = widest > 0 ? base_radius / widest : 1;
        const Floats high = widest > 0 ? top_radius / widest : 1;
        const Floats u = c.random();
        const Floats r = surface ? sqrt(lerp(low * low, high * high, u))
                                 : detail::cube_root(lerp(low * low * low, high * high * high, u));
        const Floats rise = surface ? u * (high + low) / maximum(r + low, detail::tiny)
                                    : u * (high * high + high * low + low * low) /
                                          maximum(r * r + r * low + low * low, detail::tiny);
        const Vec3s outward = detail::around({0, 1, 0}, c.random(0, 2 * pi));
        const Floats distance = r * widest * (surface ? 1.0f : sqrt(c.random()));
        detail::place_at(b, c, center + outward * distance + Vec3{0, height, 0} * minimum(rise, 1.0f),
                         normalize(outward * height + Vec3{0, base_radius - top_radius, 0}));
    }
};

/// The triangles of a mesh, by area.
struct MeshSurface {
    Mesh mesh{};

    void describe(Fields& f) {
        f(mesh, {.name = "mesh", .unit = "units", .about = "Vertices, and three indices for each triangle."});
    }

    void spawn(Batch<>& b, BatchContext& c) const {
        const Floats share = c.random();
        Vec3s corner{Vec3{}};
        Vec3s edge1 = corner;
        Vec3s edge2 = corner;
        for (std::size_t i = 0; i < lane_count; ++i) {
            const Mesh::Triangle triangle = mesh.pick(detail::lane(share, i));
            detail::set_lane(corner, i, triangle.a);
            detail::set_lane(edge1, i, triangle.b - triangle.a);
            detail::set_lane(edge2, i, triangle.c - triangle.a);
        }
        // A point in the far half of the parallelogram is folded back into the triangle.
        const Floats u = c.random();
        const Floats v = c.random();
        const Mask fold = u + v > 1.0f;
        detail::place_at(b, c, corner + edge1 * select(fold, 1.0f - u, u) + edge2 * select(fold, 1.0f - v, v),
                         normalize(cross(edge1, edge2)));
    }
};

template <>
inline constexpr bool detail::spawns_by_id<Point> = true;
template <>
inline constexpr bool detail::spawns_by_id<Line> = true;
template <>
inline constexpr bool detail::spawns_by_id<Circle> = true;
template <>
inline constexpr bool detail::spawns_by_id<Sphere> = true;
template <>
inline constexpr bool detail::spawns_by_id<Box> = true;
template <>
inline constexpr bool detail::spawns_by_id<Cone> = true;
template <>
inline constexpr bool detail::spawns_by_id<MeshSurface> = true;

} // namespace wick
