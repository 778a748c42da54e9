#pragma once

// What forces, colliders and regions share: a place that is fixed, or that follows the emitter.

#include "../core/batch.hpp"
#include "../core/fields.hpp"

namespace wick::detail {

inline void describe_attached(Fields& f, bool& attached) {
    f(attached,
      {.name = "attached", .about = "Its place is an offset from the emitter's position, and follows it."});
}

/// Where a module's point is at the end of the step.
WICK_INLINE Vec3 placed(Vec3 point, bool attached, const EmitterInfo& emitter) {
    return point + (attached ? emitter.emitter_position() : emitter.origin());
}

inline namespace WICK_ISA {

/// Where it is at the moment of the step that each particle has reached.
WICK_INLINE Vec3s placed_now(Vec3 point, bool attached, const BatchContext& c) {
    const Vec3s at_end = placed(point, attached, c);
    return attached ? at_end - Vec3{c.emitter_velocity()} * seconds_early(c) : at_end;
}

} // namespace WICK_ISA

inline void describe_particle_radius(Fields& f, float& radius) {
    f(radius, {.name = "particle_radius",
               .unit = "units",
               .min = 0,
               .about = "How far from a surface a particle's centre stays."});
}

inline void describe_box(Fields& f, Vec3& center, Vec3& size) {
    f(center, {.name = "center", .unit = "units", .about = "The middle of the box."});
    f(size, {.name = "size",
             .unit = "units",
             .min = 0,
             .about = "Full extents. With a depth of 0, z is ignored, as 2D needs."});
}

inline void describe_sphere(Fields& f, Vec3& center, float& radius) {
    f(center, {.name = "center", .unit = "units", .about = "The middle of the sphere."});
    f(radius, {.name = "radius", .unit = "units", .min = 0, .about = "Its radius."});
}

WICK_INLINE Vec3 half_extents(Vec3 size) { return {size.x / 2, size.y / 2, size.z > 0 ? size.z / 2 : 1e18f}; }

} // namespace wick::detail
