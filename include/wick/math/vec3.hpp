#pragma once

#include "scalar.hpp"

#include <glm/glm.hpp>

#include <cmath>

namespace wick {

/// A point or vector given to wick: a `glm::vec3`, a `glm::vec2` (z is 0), `{x, y, z}` or `{x, y}`.
/// Unlike GLM's, its arithmetic gives the same bits with every compiler.
struct Vec3 {
    float x = 0;
    float y = 0;
    float z = 0;

    Vec3() = default;
    template <detail::Number X, detail::Number Y, detail::Number Z = float>
    WICK_INLINE constexpr Vec3(X x_value, Y y_value, Z z_value = 0)
        : x{static_cast<float>(x_value)}, y{static_cast<float>(y_value)}, z{static_cast<float>(z_value)} {}
    WICK_INLINE Vec3(const glm::vec3& v) : x{v.x}, y{v.y}, z{v.z} {}
    WICK_INLINE Vec3(const glm::vec2& v) : x{v.x}, y{v.y} {}
    WICK_INLINE operator glm::vec3() const { return {x, y, z}; }

    friend bool operator==(const Vec3&, const Vec3&) = default;
    WICK_INLINE friend Vec3 operator+(Vec3 a, Vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
    WICK_INLINE friend Vec3 operator-(Vec3 a, Vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
    WICK_INLINE friend Vec3 operator*(Vec3 a, float k) {
        return {detail::mul(a.x, k), detail::mul(a.y, k), detail::mul(a.z, k)};
    }
    WICK_INLINE friend Vec3 operator*(float k, Vec3 a) { return a * k; }
    WICK_INLINE friend Vec3 operator/(Vec3 a, float k) { return {a.x / k, a.y / k, a.z / k}; }
    WICK_INLINE friend Vec3 operator-(Vec3 a) { return {-a.x, -a.y, -a.z}; }
    WICK_INLINE friend Vec3& operator+=(Vec3& a, Vec3 b) { return a = a + b; }
    WICK_INLINE friend Vec3& operator-=(Vec3& a, Vec3 b) { return a = a - b; }
    WICK_INLINE friend Vec3& operator*=(Vec3& a, float k) { return a = a * k; }
    WICK_INLINE friend glm::vec3& operator+=(glm::vec3& a, const Vec3& b) { return a = Vec3{a} + b; }
    WICK_INLINE friend glm::vec3& operator-=(glm::vec3& a, const Vec3& b) { return a = Vec3{a} - b; }
};

namespace detail {

WICK_INLINE Vec3 mul(Vec3 a, Vec3 b) { return {mul(a.x, b.x), mul(a.y, b.y), mul(a.z, b.z)}; }
WICK_INLINE float dot(Vec3 a, Vec3 b) { return mul(a.x, b.x) + mul(a.y, b.y) + mul(a.z, b.z); }
inline float length(Vec3 a) { return std::sqrt(dot(a, a)); }

inline Vec3 cross(Vec3 a, Vec3 b) {
    return {mul(a.y, b.z) - mul(a.z, b.y), mul(a.z, b.x) - mul(a.x, b.z), mul(a.x, b.y) - mul(a.y, b.x)};
}

/// A vector whose parts are all below this counts as zero. Above it, none of them is a denormal.
inline constexpr float shortest_direction = 1e-30f;

/// `a` at unit length, or `fallback` where `a` is zero.
inline Vec3 normalize(Vec3 a, Vec3 fallback) {
    const float longest = most(std::abs(a.x), most(std::abs(a.y), std::abs(a.z)));
    if (!(longest > shortest_direction)) return fallback;
    const Vec3 scaled{a.x / longest, a.y / longest, a.z / longest};
    const float size = length(scaled);
    return {scaled.x / size, scaled.y / size, scaled.z / size};
}

/// The largest magnitude of a place, speed or other value from the game. Its cube still fits a float.
inline constexpr float largest_usable = 1e12f;

/// Whether a value from the game is small enough to compute with; NaN and infinity are not.
inline bool is_usable(float a) { return magnitude_bits(a) <= bit_cast<std::uint32_t>(largest_usable); }
inline bool is_usable(Vec3 a) { return is_usable(a.x) && is_usable(a.y) && is_usable(a.z); }
inline bool is_usable(const glm::vec4& a) { return is_usable(Vec3{a.x, a.y, a.z}) && is_usable(a.w); }

inline glm::vec4 mul(const glm::vec4& a, const glm::vec4& b) {
    return {mul(a.x, b.x), mul(a.y, b.y), mul(a.z, b.z), mul(a.w, b.w)};
}

/// Two unit vectors at right angles to a unit axis and to each other. For +z they are +x and +y.
struct Basis {
    Vec3 u;
    Vec3 v;

    explicit Basis(Vec3 axis) {
        const float side = axis.z < 0 ? -1.0f : 1.0f;
        const float k = 1 / (1 + std::abs(axis.z));
        u = {1 - mul(mul(axis.x, axis.x), k), 0 - mul(mul(axis.x, axis.y), k), 0 - mul(side, axis.x)};
        v = cross(axis, u);
    }
};

} // namespace detail
} // namespace wick
