// The cameras and the frame loop's arithmetic.

#include "common/camera.hpp"
#include "common/steps.hpp"
#include "support/catch.hpp"

#include <glm/geometric.hpp>

namespace {

/// Where a point lands in a picture, from the top left, in picture heights.
glm::vec2 on_screen(const example::OrbitCamera& camera, glm::vec3 point) {
    const example::View view = camera.view({800, 400});
    const glm::vec4 clip = view.projection * view.view * glm::vec4{point, 1};
    return {1 + (clip.x / clip.w), (1 - (clip.y / clip.w)) / 2};
}

} // namespace

TEST_CASE("orbiting keeps the distance, drags the near side along, and stops short of the pole") {
    example::OrbitCamera camera{.target = {1, 2, 3}, .distance = 5};
    camera.steer({.left_drag = {0.5f, 0}});
    CHECK(glm::distance(camera.eye(), {-4, 2, 3}) < 1e-4f);
    camera.steer({.left_drag = {0, 100}});
    CHECK(camera.eye().y == Approx(7).margin(0.01));
    CHECK(glm::distance(on_screen(camera, {1, 2, 3}), {1, 0.5f}) < 1e-3f);
}

TEST_CASE("panning moves the scene exactly with the mouse") {
    example::OrbitCamera camera{.distance = 7, .yaw = 1, .pitch = -0.6f};
    camera.steer({.middle_drag = {0.25f, -0.1f}});
    CHECK(glm::distance(on_screen(camera, {0, 0, 0}), {1.25f, 0.4f}) < 1e-4f);
}

TEST_CASE("zooming is reversible, and never passes the target") {
    example::OrbitCamera camera{.distance = 10};
    camera.steer({.wheel = 3});
    CHECK(camera.distance < 9);
    camera.steer({.wheel = -3});
    CHECK(camera.distance == Approx(10));
    camera.steer({.right_drag = {0, -1000}});
    CHECK(camera.distance > 0);
    camera.steer({.right_drag = {0, 1000}});
    CHECK(std::isfinite(on_screen(camera, {0, 0, 0}).x));
}

TEST_CASE("a 2D scene keeps its shape in any framebuffer") {
    const example::PixelCamera camera{{800, 480}};
    CHECK(camera.viewport({1000, 480}).origin == glm::ivec2{100, 0});
    CHECK(camera.viewport({400, 400}).origin == glm::ivec2{0, 80});
    CHECK(camera.viewport({400, 400}).size == glm::ivec2{400, 240});
    CHECK(camera.viewport({1, 900}).size == glm::ivec2{1, 1});
    CHECK(camera.to_scene({200, 80}, {400, 400}) == glm::vec2{400, 0});
    CHECK(camera.to_scene({1600, 960}, {1600, 960}) == glm::vec2{800, 480});
}

TEST_CASE("the simulation keeps real time after any delay, with bounded work") {
    for (const double seconds : {0.0, 0.004, 0.0167, 0.21, 3600.0}) {
        const example::Steps steps = example::catch_up(seconds);
        CHECK(static_cast<float>(steps.count) * steps.dt == Approx(seconds));
        CHECK(steps.count <= 16);
    }
    CHECK(example::catch_up(0.0167).count == 1);
    CHECK(example::catch_up(0.21).count == 7);
}
