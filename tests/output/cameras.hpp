#pragma once

#include "../support/catch.hpp"

#include <wick/wick.hpp>

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

namespace output_test {

/// A 3D camera whose matrices give the tests an independent way to the screen.
struct Camera {
    const char* name;
    glm::mat4 look;
    glm::mat4 projection;
    bool is_perspective;

    [[nodiscard]] wick::View view() const { return {look, projection}; }

    /// x is to the right and y is up, each from -1 to 1.
    [[nodiscard]] glm::vec3 on_screen(const glm::vec3& point) const {
        const glm::vec4 clip = projection * look * glm::vec4{point, 1};
        return glm::vec3{clip} / clip.w;
    }
};

/// Each looks at the origin. From 10 units away, each sees 10 units to every side there.
inline std::vector<Camera> cameras_at(const glm::vec3& eye) {
    const glm::mat4 right = glm::lookAtRH(eye, glm::vec3{0, 0, 0}, glm::vec3{0, 1, 0});
    const glm::mat4 left = glm::lookAtLH(eye, glm::vec3{0, 0, 0}, glm::vec3{0, 1, 0});
    return {{"perspective", right, glm::perspectiveRH_NO(wick::pi / 2, 1.0f, 1.0f, 50.0f), true},
            {"orthographic", right, glm::orthoRH_NO(-10.0f, 10.0f, -10.0f, 10.0f, 1.0f, 50.0f), false},
            {"left-handed", left, glm::perspectiveLH_ZO(wick::pi / 2, 1.0f, 1.0f, 50.0f), true},
            {"left-handed orthographic", left, glm::orthoLH_ZO(-10.0f, 10.0f, -10.0f, 10.0f, 1.0f, 50.0f),
             false}};
}

inline wick::View y_down() { return {glm::vec2{0, 0}, glm::vec2{800, 600}}; }
inline wick::View y_up() { return {glm::vec2{0, 600}, glm::vec2{800, 0}}; }

using Quad = std::array<wick::Vertex, 4>;

inline Quad quad(const wick::Sprite& sprite, const wick::Material& material = {},
                 const wick::View& view = {}) {
    Quad out{};
    REQUIRE(wick::write_quads({&sprite, 1}, out, material, view) == 1);
    return out;
}

inline glm::vec3 place(const wick::Vertex& v) { return {v.x, v.y, v.z}; }
inline Approx about(double value, double margin = 1e-4) { return Approx(value).epsilon(0).margin(margin); }

inline bool is_at(const glm::vec3& found, wick::Vec3 expected) {
    UNSCOPED_INFO("found " << found.x << ", " << found.y << ", " << found.z);
    return glm::length(found - glm::vec3{expected.x, expected.y, expected.z}) <= 1e-4f;
}

/// Whether a quad is the parallelogram with these vectors from its centre to its right and top edges.
inline bool spans(const Quad& q, wick::Vec3 center, wick::Vec3 right, wick::Vec3 up) {
    return is_at(place(q[0]), center - right + up) && is_at(place(q[1]), center + right + up) &&
           is_at(place(q[2]), center + right - up) && is_at(place(q[3]), center - right - up);
}

} // namespace output_test
