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

inline void describe_steps(Fields& f, int& steps) {
    f(steps, {.name = "steps",
              .min = 0,
              .max = 1e6f,
              .about = "Particles take so many even steps along it in turn. With 0 they are at random."});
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

/// Each particle's place among some that take turns.
inline Floats turn_among(const Batch<>& b, std::size_t count) {
    Uints turns = b.id;
    for (std::size_t i = 0; i < lane_count; ++i)
        set_lane(turns, i, static_cast<std::uint32_t>(lane(turns, i) % count));
    return to_floats(turns);
}

/// A value at random, or one of `steps` even ones. Those include both ends, unless the two are the same
/// place.
WICK_INLINE Floats spaced(Range range, int steps, bool is_closed, const Batch<>& b, BatchContext& c) {
    const Floats drawn = c.random(range);
    if (steps == 0) [[likely]]
        return drawn;
    const auto gaps = static_cast<float>(most(is_closed ? steps : steps - 1, 1));
    return range.min + turn_among(b, static_cast<std::size_t>(steps)) / gaps * (range.max - range.min);
}

/// An arc within 0.001 rad of a whole turn is closed. The pixi importer counts on that being under 0.1
/// degrees.
WICK_INLINE Floats spaced_angle(Range arc, int steps, const Batch<>& b, BatchContext& c) {
    return spaced(arc, steps, std::abs(arc.max - arc.min - 2 * pi) < 1e-3f, b, c);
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
    int steps = 0;

    void describe(Fields& f) {
        f(from, {.name = "from", .unit = "units", .about = "One end."});
        f(to, {.name = "to", .unit = "units", .about = "The other end."});
        detail::describe_steps(f, steps);
    }

    void spawn(Batch<>& b, BatchContext& c) const {
        const Vec3 along = to - from;
        detail::place_at(b, c, from + along * detail::spaced({0, 1}, steps, false, b, c),
                         detail::normalize({0 - along.y, along.x}, {0, 1}));
    }
};

/// A disc, a ring or a part of one. By default it lies in the xy plane, as 2D needs. Its normal is radial.
struct Circle {
    float radius = 1;
    float inner_radius = 0;
    Range arc{0, 2 * pi};
    Vec3 axis{0, 0, 1};
    Vec3 center{};
    float aspect = 1;
    bool even_radius = false;
    int steps = 0;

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
        f(aspect, {.name = "aspect",
                   .min = 0,
                   .max = 1000,
                   .about = "Height over width, for an ellipse. The normal stays that of the circle."});
        f(even_radius, {.name = "even_radius",
                        .about = "Every radius is as likely, so that particles crowd toward the middle."});
        detail::describe_steps(f, steps);
    }

    void spawn(Batch<>& b, BatchContext& c) const {
        const Vec3s outward = detail::around(axis, detail::spaced_angle(arc, steps, b, c));
        const Floats distance =
            even_radius
                ? c.random(inner_radius, radius)
                : sqrt(c.random(detail::mul(inner_radius, inner_radius), detail::mul(radius, radius)));
        Vec3s offset = outward * distance;
        if (aspect != 1) {
            const Vec3 up = detail::Basis{axis}.v;
            offset += up * (dot(offset, up) * (aspect - 1));
        }
        detail::place_at(b, c, center + offset, outward);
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

/// The lines of a path by their length, or only its points. Its normal is as that of a `Line`.
struct OnPath {
    Polyline path{};
    int steps = 0;
    bool points_only = false;

    void describe(Fields& f) {
        f(path, {.name = "path",
                 .unit = "units",
                 .is_main = true,
                 .about = "Points that are joined, in one strip or several."});
        detail::describe_steps(f, steps);
        f(points_only,
          {.name = "points_only",
           .about = "Only the points themselves, with no normal. With any steps, they take turns."});
    }

    void spawn(Batch<>& b, BatchContext& c) const {
        const std::span<const Vec3> points = path.points();
        Vec3s offset{Vec3{}};
        if (points_only) {
            const Floats at = steps > 0 ? detail::turn_among(b, points.size())
                                        : c.random(0, static_cast<float>(points.size()));
            for (std::size_t i = 0; i < lane_count; ++i)
                detail::set_lane(offset, i,
                                 points[static_cast<std::size_t>(detail::lane(at, i)) % points.size()]);
            b.position += offset;
            return;
        }
        const Floats at = detail::spaced({0, path.length()}, steps, points.front() == points.back(), b, c);
        const PathPlaces place = path.at_distance(at);
        const Vec3s across{0.0f - place.slope.y, place.slope.x, 0.0f};
        const Mask is_flat = detail::longest_part(across) > detail::tiny;
        detail::place_at(b, c, place.position, select(is_flat, normalize(across), Vec3{0, 1}));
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
inline constexpr bool detail::spawns_by_id<OnPath> = true;
template <>
inline constexpr bool detail::spawns_by_id<MeshSurface> = true;

} // namespace wick
