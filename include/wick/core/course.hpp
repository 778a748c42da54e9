#pragma once

// Motion that is prescribed, as a function of age, and not the result of forces. A stock module gives it in
// `void steer(const Batch<Data...>&, detail::Course&, BatchContext&) const`. That hook may depend only on the
// module's fields, `Data`, the age and lifespan, and random numbers, which are those of its `shade`.
// Forces act on the rest of the motion. A `steady` module also says where the course has led, and so leaves a
// formula.

#include "batch.hpp"

namespace wick::detail {

/// The `Data` in which the engine keeps the velocity that the `spawn` hooks gave, in the particle's space. A
/// bounce turns it.
struct Launched {
    glm::vec3 velocity{0, 0, 0};
};

/// The `Data` in which it keeps the emitter's axes at the particle's birth: turned, scaled and mirrored.
struct BirthFrame {
    glm::vec3 x{1, 0, 0};
    glm::vec3 y{0, 1, 0};
    glm::vec3 z{0, 0, 1};
};

inline namespace WICK_ISA {

/// Where `steer` hooks have a particle at its age.
struct Course {
    Vec3s offset{Vec3{}};   ///< From its place of birth. Hooks add to it.
    Vec3s velocity{Vec3{}}; ///< How fast that changes.

    /// A hook that takes over the launch velocity puts it here.
    Vec3s launch{Vec3{}};
    Floats pace = 1.0f;         ///< Multiplies it.
    Floats paced_time;          ///< The integral of the pace.
    Rotations turn{};           ///< Turns it.
    bool follows_launch = true; ///< False once a hook has made it part of `offset` and `velocity`.

    [[nodiscard]] WICK_INLINE Vec3s whole_offset() const {
        return follows_launch ? offset + launch * paced_time : offset;
    }
    [[nodiscard]] WICK_INLINE Vec3s whole_velocity() const {
        return follows_launch ? velocity + turn(launch) * pace : velocity;
    }
};

/// A `BirthFrame` in each lane.
struct BirthAxes {
    Vec3s x, y, z;

    template <Attributes... Data>
    WICK_INLINE explicit BirthAxes(const Batch<Data...>& b)
        : x{b.get(&BirthFrame::x)}, y{b.get(&BirthFrame::y)}, z{b.get(&BirthFrame::z)} {}

    /// From the emitter's frame to the particle's space.
    [[nodiscard]] WICK_INLINE Vec3s outward(const Vec3s& v) const { return x * v.x + y * v.y + z * v.z; }

    [[nodiscard]] WICK_INLINE Vec3s inward(const Vec3s& v) const {
        const auto along = [&](const Vec3s& axis)
                               WICK_LAMBDA { return dot(v, axis) / maximum(dot(axis, axis), tiny); };
        return {along(x), along(y), along(z)};
    }

    /// -1 where the emitter was mirrored, and otherwise 1.
    [[nodiscard]] WICK_INLINE Floats handedness() const {
        return select(dot(cross(x, y), z) < 0.0f, -1.0f, 1.0f);
    }
};

} // namespace WICK_ISA
} // namespace wick::detail
