#pragma once

#include "lanes.hpp"
#include "vec3.hpp"

namespace wick::inline WICK_ISA {

/// A vector in each lane.
struct Vec3s {
    Floats x, y, z;

    Vec3s() = default;
    WICK_INLINE Vec3s(Floats x_lanes, Floats y_lanes, Floats z_lanes) : x{x_lanes}, y{y_lanes}, z{z_lanes} {}
    WICK_INLINE Vec3s(Vec3 v) : x{v.x}, y{v.y}, z{v.z} {}
};

WICK_INLINE Vec3s operator+(const Vec3s& a, const Vec3s& b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
WICK_INLINE Vec3s operator-(const Vec3s& a, const Vec3s& b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
WICK_INLINE Vec3s operator*(const Vec3s& a, const Vec3s& b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }
WICK_INLINE Vec3s operator*(const Vec3s& a, Floats k) { return {a.x * k, a.y * k, a.z * k}; }
WICK_INLINE Vec3s& operator+=(Vec3s& a, const Vec3s& b) { return a = a + b; }
WICK_INLINE Vec3s& operator-=(Vec3s& a, const Vec3s& b) { return a = a - b; }
WICK_INLINE Floats dot(const Vec3s& a, const Vec3s& b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
WICK_INLINE Floats length(const Vec3s& a) { return sqrt(dot(a, a)); }

WICK_INLINE Vec3s cross(const Vec3s& a, const Vec3s& b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/// A zero vector stays zero.
WICK_INLINE Vec3s normalize(const Vec3s& a) { return a * (1.0f / maximum(length(a), detail::tiny)); }

WICK_INLINE Vec3s select(Mask mask, const Vec3s& a, const Vec3s& b) {
    return {select(mask, a.x, b.x), select(mask, a.y, b.y), select(mask, a.z, b.z)};
}

/// A width and a height in each lane.
struct Vec2s {
    Floats x, y;
};

WICK_INLINE Vec2s& operator*=(Vec2s& a, Floats k) { return a = {a.x * k, a.y * k}; }

/// A colour in each lane, with straight alpha.
struct Colors {
    Floats r, g, b, a;

    Colors() = default;
    WICK_INLINE Colors(Floats red, Floats green, Floats blue, Floats alpha)
        : r{red}, g{green}, b{blue}, a{alpha} {}
    WICK_INLINE Colors(const glm::vec4& c) : r{c.x}, g{c.y}, b{c.z}, a{c.w} {}
};

WICK_INLINE Colors& operator*=(Colors& x, const Colors& y) {
    return x = {x.r * y.r, x.g * y.g, x.b * y.b, x.a * y.a};
}

WICK_INLINE Colors lerp(const Colors& from, const Colors& to, Floats t) {
    return {lerp(from.r, to.r, t), lerp(from.g, to.g, t), lerp(from.b, to.b, t), lerp(from.a, to.a, t)};
}

} // namespace wick::inline WICK_ISA

namespace wick::detail::inline WICK_ISA {

WICK_INLINE Floats longest_part(const Vec3s& a) { return maximum(abs(a.x), maximum(abs(a.y), abs(a.z))); }

WICK_INLINE Vec3 lane(const Vec3s& v, std::size_t i) { return {lane(v.x, i), lane(v.y, i), lane(v.z, i)}; }
WICK_INLINE glm::vec4 lane(const Colors& c, std::size_t i) {
    return {lane(c.r, i), lane(c.g, i), lane(c.b, i), lane(c.a, i)};
}

WICK_INLINE void set_lane(Vec3s& v, std::size_t i, Vec3 value) {
    set_lane(v.x, i, value.x);
    set_lane(v.y, i, value.y);
    set_lane(v.z, i, value.z);
}

WICK_INLINE void set_lane(Colors& c, std::size_t i, const glm::vec4& value) {
    set_lane(c.r, i, value.x);
    set_lane(c.g, i, value.y);
    set_lane(c.b, i, value.z);
    set_lane(c.a, i, value.w);
}

} // namespace wick::detail::inline WICK_ISA
