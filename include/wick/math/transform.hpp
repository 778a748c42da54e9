#pragma once

#include "functions.hpp"
#include "vectors.hpp"

#include <glm/ext/quaternion_float.hpp>

namespace wick {

/// A unit quaternion. It is made from a `glm::quat` or, in 2D, from an angle in radians from +x toward +y.
struct Rotation {
    float x = 0;
    float y = 0;
    float z = 0;
    float w = 1;

    Rotation() = default;
    Rotation(const glm::quat& q) : x{q.x}, y{q.y}, z{q.z}, w{q.w} {}
    Rotation(float angle) {
        const detail::Turn half{angle / 2};
        z = detail::is_finite(angle) ? half.sin : angle;
        w = half.cos;
    }

    /// The shortest turn that points +y, the axis that effects are built along, in `direction`.
    /// A direction with no z gives a turn about z. A zero direction gives no turn.
    [[nodiscard]] static Rotation toward(Vec3 direction) {
        const Vec3 to = detail::normalize(direction, {0, 1, 0});
        // Near -y, `1 + y` would cancel.
        const float rise =
            to.y < 0 ? (detail::mul(to.x, to.x) + detail::mul(to.z, to.z)) / (1 - to.y) : 1 + to.y;
        const Vec3 half = detail::normalize({to.x, rise, to.z}, {-1, 0, 0});
        Rotation turn;
        turn.x = half.z;
        turn.z = 0 - half.x;
        turn.w = half.y;
        return turn;
    }

    /// `vector` after this turn.
    [[nodiscard]] glm::vec3 turn(Vec3 vector) const {
        const Vec3 axis{x, y, z};
        const Vec3 twice = detail::cross(axis, vector + vector);
        return vector + twice * w + detail::cross(axis, twice);
    }

    /// For 2D: the radians from +x toward +y, -pi to pi, at which it leaves +x.
    [[nodiscard]] float angle() const {
        const glm::vec3 turned = turn({1, 0, 0});
        return std::atan2(turned.y, turned.x);
    }

    [[nodiscard]] glm::quat quat() const {
        glm::quat q{};
        q.x = x;
        q.y = y;
        q.z = z;
        q.w = w;
        return q;
    }

    friend bool operator==(const Rotation&, const Rotation&) = default;
};

/// Where an emitter is. A point is scaled, then rotated, then moved.
struct Transform {
    glm::vec3 position{0, 0, 0};
    Rotation rotation{};
    glm::vec3 scale{1, 1, 1};
};

namespace detail {

inline float dot(const Rotation& a, const Rotation& b) {
    return dot({a.x, a.y, a.z}, Vec3{b.x, b.y, b.z}) + mul(a.w, b.w);
}

inline bool is_usable(const Rotation& q) {
    return is_usable(glm::vec4{q.x, q.y, q.z, q.w}) && dot(q, q) > 1e-20f;
}

/// `a * a_share + b * b_share`, at unit length.
inline Rotation weighted_sum(const Rotation& a, float a_share, const Rotation& b, float b_share) {
    Rotation q;
    q.x = mul(a.x, a_share) + mul(b.x, b_share);
    q.y = mul(a.y, a_share) + mul(b.y, b_share);
    q.z = mul(a.z, a_share) + mul(b.z, b_share);
    q.w = mul(a.w, a_share) + mul(b.w, b_share);
    const float size = std::sqrt(dot(q, q));
    for (float* part : {&q.x, &q.y, &q.z, &q.w}) *part /= size;
    return q;
}

/// `q` at unit length, with the sign that makes the way from `from` to it the short one.
inline Rotation nearest(const Rotation& q, const Rotation& from) {
    return weighted_sum(q, dot(q, from) < 0 ? -1.0f : 1.0f, q, 0);
}

inline Vec3 rotate(const Rotation& q, Vec3 v) { return q.turn(v); }

/// `second` after `first`.
inline Rotation compose(const Rotation& second, const Rotation& first) {
    const Vec3 a{second.x, second.y, second.z};
    const Vec3 b{first.x, first.y, first.z};
    const Vec3 axis = b * second.w + a * first.w + cross(a, b);
    Rotation q;
    q.x = axis.x;
    q.y = axis.y;
    q.z = axis.z;
    q.w = mul(second.w, first.w) - dot(a, b);
    return q;
}

inline Rotation inverse(Rotation q) {
    q.w = -q.w;
    return q;
}

/// The turn that does to a frame what `q` does to its mirror image. Only the signs of `scale` count.
inline Rotation mirrored(Rotation q, Vec3 scale) {
    // An axis of rotation flips with the other two axes of the frame.
    if ((scale.y < 0) != (scale.z < 0)) q.x = -q.x;
    if ((scale.x < 0) != (scale.z < 0)) q.y = -q.y;
    if ((scale.x < 0) != (scale.y < 0)) q.z = -q.z;
    return q;
}

/// The axis of the turn that takes `from` to `to`, as long as its angle in radians.
inline Vec3 turn_between(const Rotation& from, const Rotation& to) {
    const Rotation turn = nearest(compose(to, inverse(from)), {});
    const Vec3 axis{turn.x, turn.y, turn.z};
    return normalize(axis, {}) * (2 * lane(angle_of(turn.w, length(axis)), 0));
}

inline Vec3 to_world_vector(const Transform& t, Vec3 v) { return rotate(t.rotation, mul(v, t.scale)); }

/// An axis that is scaled to nothing maps to 0.
inline Vec3 to_local_vector(const Transform& t, Vec3 v) {
    const auto unscale = [](float a, float scale) { return std::abs(scale) > 1e-9f ? a / scale : 0.0f; };
    const Vec3 turned = rotate(inverse(t.rotation), v);
    return {unscale(turned.x, t.scale.x), unscale(turned.y, t.scale.y), unscale(turned.z, t.scale.z)};
}

/// The turn, in the frame of `t`, that points +y in a direction. No way to -y is the shortest, so there it
/// does not let the rounding of the change of frame choose one.
inline Rotation toward_in(const Transform& t, Vec3 direction) {
    const Vec3 v = to_local_vector(t, direction);
    const bool is_down = std::abs(v.x) + std::abs(v.z) < mul(v.y, -1e-5f);
    return Rotation::toward(is_down ? Vec3{0, -1, 0} : v);
}

inline Transform between(const Transform& from, const Transform& to, float t) {
    Transform result = to;
    result.position = Vec3{from.position} + (Vec3{to.position} - from.position) * t;
    if (from.rotation != to.rotation) result.rotation = weighted_sum(from.rotation, 1 - t, to.rotation, t);
    return result;
}

/// 1 or -1 for each part of a scale.
inline Vec3 signs_of(Vec3 scale) {
    return {scale.x < 0 ? -1 : 1, scale.y < 0 ? -1 : 1, scale.z < 0 ? -1 : 1};
}

} // namespace detail

inline namespace WICK_ISA {

/// A rotation in each lane.
struct Rotations {
    Vec3s axis;
    Floats w;

    WICK_INLINE explicit Rotations(const Rotation& q = {}) : axis{q.x, q.y, q.z}, w{q.w} {}
    WICK_INLINE Rotations(const Vec3s& axis_lanes, Floats w_lanes)
        : axis{axis_lanes.x, axis_lanes.y, axis_lanes.z}, w{w_lanes} {}

    /// A turn of `angle` radians about a unit vector, by the right-hand rule.
    [[nodiscard]] WICK_INLINE static Rotations about(const Vec3s& unit, Floats angle) {
        SinCos half = sin_cos(angle * 0.5f);
        return {unit * half.sin, half.cos};
    }

    /// Turns vectors.
    WICK_INLINE Vec3s operator()(const Vec3s& v) const {
        const Vec3s twice = cross(axis, v + v);
        return v + twice * w + cross(axis, twice);
    }
};

/// `second` after `first`.
WICK_INLINE Rotations operator*(const Rotations& second, const Rotations& first) {
    return {first.axis * second.w + second.axis * first.w + cross(second.axis, first.axis),
            second.w * first.w - dot(second.axis, first.axis)};
}

} // namespace WICK_ISA

namespace detail::inline WICK_ISA {

WICK_INLINE Rotations between(const Rotations& from, const Rotations& to, Floats t) {
    Vec3s axis = from.axis + (to.axis - from.axis) * t;
    const Floats w = lerp(from.w, to.w, t);
    const Floats to_unit = 1.0f / sqrt(wick::dot(axis, axis) + w * w);
    return {axis * to_unit, w * to_unit};
}

/// As for one rotation. Each of `signs` is 1 or -1.
WICK_INLINE Rotations mirrored(const Rotations& q, const Vec3s& signs) {
    return {q.axis * Vec3s{signs.y * signs.z, signs.x * signs.z, signs.x * signs.y}, q.w};
}

WICK_INLINE Rotation lane(const Rotations& lanes, std::size_t i) {
    Rotation q;
    q.x = lane(lanes.axis.x, i);
    q.y = lane(lanes.axis.y, i);
    q.z = lane(lanes.axis.z, i);
    q.w = lane(lanes.w, i);
    return q;
}

WICK_INLINE void set_lane(Rotations& lanes, std::size_t i, const Rotation& q) {
    set_lane(lanes.axis, i, {q.x, q.y, q.z});
    set_lane(lanes.w, i, q.w);
}

} // namespace detail::inline WICK_ISA
} // namespace wick
