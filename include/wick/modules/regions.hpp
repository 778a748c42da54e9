#pragma once

// Rules about where a particle is at the end of each step.

#include "placement.hpp"

namespace wick {
namespace detail {

inline void describe_outside(Fields& f, bool& outside) {
    f(outside, {.name = "outside", .about = "Kills the particles outside it, and not those inside."});
}

} // namespace detail

/// Kills particles inside an axis-aligned box, or outside it.
struct KillBox {
    Vec3 center{};
    Vec3 size{1, 1, 1};
    bool outside = false;
    bool attached = false;

    void describe(Fields& f) {
        detail::describe_box(f, center, size);
        detail::describe_outside(f, outside);
        detail::describe_attached(f, attached);
    }

    WICK_INLINE void update(Batch<>& b, BatchContext& c) const {
        const Vec3s offset = b.position - detail::placed_now(center, attached, c);
        const Vec3 half = detail::half_extents(size);
        const Mask inside = (abs(offset.x) <= half.x) & (abs(offset.y) <= half.y) & (abs(offset.z) <= half.z);
        b.kill(outside ? ~inside : inside);
    }
};

/// Kills particles inside a sphere, or outside it.
struct KillSphere {
    Vec3 center{};
    float radius = 1;
    bool outside = false;
    bool attached = false;

    void describe(Fields& f) {
        detail::describe_sphere(f, center, radius);
        detail::describe_outside(f, outside);
        detail::describe_attached(f, attached);
    }

    WICK_INLINE void update(Batch<>& b, BatchContext& c) const {
        const Vec3s offset = b.position - detail::placed_now(center, attached, c);
        const Mask inside = dot(offset, offset) <= detail::mul(radius, radius);
        b.kill(outside ? ~inside : inside);
    }
};

/// Brings a particle that leaves a box back in on the opposite side.
struct Wrap {
    Vec3 center{};
    Vec3 size{1, 1, 1};
    bool attached = false;

    void describe(Fields& f) {
        f(center, {.name = "center", .unit = "units", .about = "The middle of the box."});
        f(size, {.name = "size",
                 .unit = "units",
                 .min = 0,
                 .about = "Full extents. An axis with 0 does not wrap."});
        detail::describe_attached(f, attached);
    }

    WICK_INLINE void update(Batch<>& b, BatchContext& c) const {
        const Vec3s offset = b.position - detail::placed_now(center, attached, c);
        const auto excess = [](Floats at, float extent) {
            return extent > 0 ? floor(at / extent + 0.5f) * extent : 0.0f;
        };
        const Vec3s jump{excess(offset.x, size.x), excess(offset.y, size.y), excess(offset.z, size.z)};
        b.position -= jump;
        c.start_position -= jump; // So that nothing takes the jump for motion.
    }
};

} // namespace wick
