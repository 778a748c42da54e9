// Functions, curves, rotations, noise and meshes, against the standard library, GLM and textbook formulas.

#include "../support/catch.hpp"

#include <wick/math/color.hpp>
#include <wick/math/curve.hpp>
#include <wick/math/mesh.hpp>
#include <wick/math/noise.hpp>
#include <wick/math/transform.hpp>

#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <functional>
#include <limits>
#include <random>

namespace wick {
namespace {

using detail::lane;

/// The largest |error| over evenly spaced arguments; NaN if any is.
double worst_error(double low, double high, const std::function<double(float)>& error, int samples = 20011) {
    double worst = 0;
    for (int i = 0; i <= samples; ++i) {
        const double size = std::abs(error(static_cast<float>(low + (high - low) * i / samples)));
        if (size > worst || std::isnan(size)) worst = size;
    }
    return worst;
}

glm::vec3 random_point(std::minstd_rand& random, float reach) {
    glm::vec3 point{};
    for (int axis = 0; axis < 3; ++axis)
        point[axis] = (static_cast<float>(random() % 20001) / 10000 - 1) * reach;
    return point;
}

glm::vec3 turned(const Rotation& q, glm::vec3 v) { return glm::quat{q.w, q.x, q.y, q.z} * v; }

glm::vec3 noise_at(bool planar, glm::vec3 point, double time = 0, float lag = 0) {
    const Vec3s at{Vec3{point}};
    return lane(planar ? detail::curl_noise<detail::waves_2d>(at, time, lag)
                       : detail::curl_noise<detail::waves_3d>(at, time, lag),
                0);
}

} // namespace

TEST_CASE("sin_cos is within 2e-7 up to 1,000 radians, and bounded beyond") {
    for (const double reach : {7.0, 1000.0}) {
        CHECK(worst_error(-reach, reach,
                          [](float x) { return lane(sin_cos(x).sin, 0) - std::sin(double{x}); }) < 2e-7);
        CHECK(worst_error(-reach, reach,
                          [](float x) { return lane(sin_cos(x).cos, 0) - std::cos(double{x}); }) < 2e-7);
    }
    const auto off_circle = [](float x) {
        return std::hypot(lane(sin_cos(x).sin, 0), lane(sin_cos(x).cos, 0)) - 1;
    };
    CHECK(worst_error(-2e6, 2e6, off_circle) < 1e-5);
    CHECK(std::abs(off_circle(std::numeric_limits<float>::quiet_NaN())) < 1e-5);
}

TEST_CASE("exp is within 3e-7 of the result, and never a denormal or infinite") {
    CHECK(worst_error(-60, 80, [](float x) { return lane(exp(Floats{x}), 0) / std::exp(double{x}) - 1; }) <
          3e-7);
    CHECK(lane(exp(Floats{0.0f}), 0) == 1);
    CHECK(lane(exp(Floats{-60.1f}), 0) == 0);
    CHECK(lane(exp(Floats{1e30f}), 0) == Approx(std::exp(80.0)));
}

TEST_CASE("cube_root is within 3e-7 of the result") {
    const auto error = [](float x) { return lane(detail::cube_root(x), 0) / std::cbrt(double{x}) - 1; };
    CHECK(worst_error(1e-6, 1, error) < 3e-7);
    CHECK(worst_error(-23, 0, [&](float power) { return error(std::pow(10.0f, power)); }) < 3e-7);
    CHECK(lane(detail::cube_root(0.0f), 0) == Approx(0).margin(2e-8));
}

TEST_CASE("angle_of is within 1e-5 at any length") {
    for (const float size : {1e-30f, 1.0f, 1e30f})
        CHECK(worst_error(-3.1415, 3.1415, [&](float a) {
                  return lane(detail::angle_of(size * std::cos(a), size * std::sin(a)), 0) - a;
              }) < 1e-5);
    CHECK(lane(detail::angle_of(0.0f, 0.0f), 0) == 0);
    CHECK(lane(detail::angle_of(-1.0f, 0.0f), 0) == pi);
}

TEST_CASE("each easing follows its textbook formula, and ends exactly on its keys") {
    const auto follows = [](Ease ease, double tolerance, double (*formula)(double)) {
        const Curve curve{0, 1, ease};
        CAPTURE(static_cast<int>(ease));
        CHECK(worst_error(0, 1, [&](float t) { return curve(t) - formula(t); }, 200) < tolerance);
        CHECK(curve(0) == 0);
        CHECK(curve(1) == 1);
    };
    follows(Ease::linear, 1e-6, [](double t) { return t; });
    follows(Ease::in_quad, 1e-6, [](double t) { return t * t; });
    follows(Ease::out_quad, 1e-6, [](double t) { return 1 - std::pow(1 - t, 2); });
    follows(Ease::in_out_quad, 1e-6,
            [](double t) { return t < 0.5 ? 2 * t * t : 1 - 2 * std::pow(1 - t, 2); });
    follows(Ease::in_cubic, 1e-6, [](double t) { return t * t * t; });
    follows(Ease::out_cubic, 1e-6, [](double t) { return 1 - std::pow(1 - t, 3); });
    follows(Ease::in_out_cubic, 1e-6,
            [](double t) { return t < 0.5 ? 4 * t * t * t : 1 - 4 * std::pow(1 - t, 3); });
    follows(Ease::smoothstep, 1e-6, [](double t) { return t * t * (3 - 2 * t); });
    // wick rounds the textbook's 1.70158 to a number that floats hold exactly.
    follows(Ease::in_back, 3e-4, [](double t) { return t * t * (2.70158 * t - 1.70158); });
    follows(Ease::out_back, 3e-4,
            [](double t) { return 1 + std::pow(t - 1, 2) * (2.70158 * (t - 1) + 1.70158); });
}

TEST_CASE("a curve passes through its keys, holds its ends, and steps where two keys meet") {
    const Curve curve{{0.25f, 2}, {0.5f, 4}, {0.5f, 10}, {0.75f, 0}};
    CHECK(curve(-1) == 2);
    CHECK(curve(0.375f) == 3);
    CHECK(curve(0.4999f) == Approx(4).margin(1e-2));
    CHECK(curve(0.5001f) == Approx(10).margin(1e-2));
    CHECK(curve(0.625f) == 5);
    CHECK(curve(2) == 0);
    CHECK(curve(std::numeric_limits<float>::quiet_NaN()) == 2);
    CHECK(Curve{}(0.5f) == 1);
    CHECK(Curve{3}(0.5f) == 3);
    CHECK(Curve({{0, 0}, {0.5f, 4}, {1, 0}}, Ease::in_quad)(0.75f) == 3);
}

TEST_CASE("a gradient blends each channel") {
    const Gradient gradient{{0, rgb(0xff0000)}, {0.5f, rgb(0x00ff00, 0.5f)}, {1, rgb(0x0000ff, 0)}};
    CHECK(gradient(0.25f) == glm::vec4{0.5f, 0.5f, 0, 0.75f});
    CHECK(gradient(0.875f) == glm::vec4{0, 0.25f, 0.75f, 0.125f});
    CHECK(rgb(0x336699) == glm::vec4{0.2f, 0.4f, 0.6f, 1});
}

TEST_CASE("Rotation::toward turns +y to a direction the short way") {
    std::minstd_rand random{1};
    std::vector<glm::vec3> directions{{0, 1, 0}, {0, -1, 0}, {2e-4f, -1, 0}, {0, -1, 1e-3f}, {5, 0, 0}};
    for (int i = 0; i < 200; ++i) directions.push_back(random_point(random, 10));
    for (const glm::vec3& direction : directions) {
        const Rotation q = Rotation::toward(direction);
        CHECK(glm::distance(turned(q, {0, 1, 0}), glm::normalize(direction)) < 2e-6);
        CHECK(q.y == 0);
        CHECK(q.w >= 0);
        if (direction.z == 0) CHECK(q.x == 0);
    }
    CHECK(Rotation::toward({}) == Rotation{});
    CHECK(glm::distance(turned(Rotation{pi / 2}, {1, 0, 0}), glm::vec3{0, 1, 0}) < 1e-6);
}

TEST_CASE("the noise has no divergence, no mean, and a mean square near 1") {
    const bool planar = GENERATE(false, true);
    std::minstd_rand random{1};
    constexpr int samples = 5000;
    glm::vec3 sum{0, 0, 0};
    float squares = 0;
    float divergence = 0;
    float slope = 0;
    for (int i = 0; i < samples; ++i) {
        const glm::vec3 push = noise_at(planar, random_point(random, 50), i);
        sum += push;
        squares += glm::dot(push, push);
        if (i % 25 != 0) continue;
        const glm::vec3 at = random_point(random, 2);
        float outflow = 0;
        for (int axis = 0; axis < 3; ++axis) {
            glm::vec3 step{0, 0, 0};
            step[axis] = 0.002f;
            const float change = (noise_at(planar, at + step) - noise_at(planar, at - step))[axis];
            outflow += change;
            slope += std::abs(change);
        }
        divergence += std::abs(outflow);
    }
    CAPTURE(planar);
    CHECK(divergence < slope / 500);
    CHECK(glm::length(sum) / samples < 0.04);
    CHECK(squares / samples == Approx(1).margin(0.05));
}

TEST_CASE("the noise moves smoothly with time, even after days") {
    for (const double time : {1.0, 1e6}) {
        CHECK(glm::distance(noise_at(false, {1, 2, 3}, time, 0.25f),
                            noise_at(false, {1, 2, 3}, time - 0.25)) < 1e-4);
        CHECK(glm::distance(noise_at(false, {1, 2, 3}, time), noise_at(false, {1, 2, 3}, time - 0.25)) > 0.1);
    }
}

TEST_CASE("a mesh picks triangles by area, and never one that has none") {
    const std::vector<glm::vec3> vertices{{0, 0, 0}, {2, 0, 0}, {0, 1, 0}, {0, 0, 6}};
    const Mesh mesh{vertices, std::vector<std::uint32_t>{1, 1, 1, 0, 1, 2, 0, 2, 3, 2, 2, 2}};
    CHECK(mesh.area() == 4);
    for (const float share : {0.0f, 0.24f}) CHECK(mesh.pick(share).c == Vec3{0, 1, 0});
    for (const float share : {0.26f, 1.0f}) CHECK(mesh.pick(share).c == Vec3{0, 0, 6});
    CHECK(Mesh{std::span{vertices}.first(3)}.area() == 1);
}

TEST_CASE("a mesh with a bad index or vertex has no area") {
    std::vector<glm::vec3> vertices{{0, 0, 0}, {2, 0, 0}, {0, 1, 0}};
    const Mesh bad_index{vertices, std::vector<std::uint32_t>{0, 1, 3}};
    vertices[1].x = std::numeric_limits<float>::infinity();
    for (const Mesh& mesh : {bad_index, Mesh{vertices}, Mesh{}}) {
        CHECK(mesh.area() == 0);
        CHECK(mesh.pick(0.5f).b == Vec3{});
    }
}

} // namespace wick
