#include "cameras.hpp"

namespace output_test {
namespace {

using wick::Facing;

/// Whether a quad about the origin has these half extents on the screen, in units at the origin's depth.
bool looks_like(const Quad& q, const Camera& camera, wick::Vec3 right, wick::Vec3 up) {
    Quad seen = q;
    for (wick::Vertex& v : seen) {
        const glm::vec3 p = camera.on_screen(place(v)) * 10.0f;
        v = {p.x, p.y, 0};
    }
    return spans(seen, {}, right, up);
}

} // namespace

TEST_CASE("In 2D a quad's top is at the top of the screen, whichever way y runs") {
    const wick::Sprite sprite{.position = {10, 20, 0}, .size = {2, 4}};
    CHECK(spans(quad(sprite), {10, 20}, {1, 0}, {0, -2}));
    CHECK(spans(quad(sprite, {}, y_down()), {10, 20}, {1, 0}, {0, -2}));
    CHECK(spans(quad(sprite, {}, y_up()), {10, 20}, {1, 0}, {0, 2}));
}

TEST_CASE("In 2D rotation turns from +x toward +y") {
    const wick::Sprite sprite{.size = {2, 4}, .rotation = wick::pi / 2};
    CHECK(spans(quad(sprite, {}, y_down()), {}, {0, 1}, {2, 0}));
    CHECK(spans(quad(sprite, {}, y_up()), {}, {0, 1}, {-2, 0}));
}

TEST_CASE("In 3D a quad faces the camera and turns counter-clockwise on screen") {
    for (const Camera& camera : cameras_at({6, 4.8f, 6.4f})) {
        INFO(camera.name);
        CHECK(looks_like(quad({.size = {2, 4}}, {}, camera.view()), camera, {1, 0}, {0, 2}));
        const Quad turned = quad({.size = {2, 4}, .rotation = wick::pi / 6}, {}, camera.view());
        CHECK(looks_like(turned, camera, {0.8660254f, 0.5f}, {-1, 1.7320508f}));
    }
}

TEST_CASE("A quad's top points along the velocity, and stretch lengthens it") {
    const wick::Material streak{.facing = Facing::velocity, .stretch = 0.5f};
    const wick::Sprite sprite{.velocity = {6, 8, 0}, .size = {1, 5}}; // 5 + 10 * 0.5 long
    CHECK(spans(quad(sprite, streak, y_down()), {}, {-0.4f, 0.3f}, {3, 4}));
    CHECK(spans(quad(sprite, streak, y_up()), {}, {0.4f, -0.3f}, {3, 4}));
    for (const Camera& camera : cameras_at({0, 0, 10})) {
        INFO(camera.name);
        const float x = camera.look[0][0]; // Which way +x runs on screen.
        CHECK(looks_like(quad(sprite, streak, camera.view()), camera, {0.4f, -0.3f * x}, {3 * x, 4}));
    }
}

TEST_CASE("A quad at rest that is aligned to velocity faces the camera at its full size") {
    const wick::Material streak{.facing = Facing::velocity, .stretch = 0.5f};
    for (const Camera& camera : cameras_at({0, 0, 10}))
        for (const glm::vec3 position : {glm::vec3{0, 0, 0}, glm::vec3{8, -7, 1}}) {
            INFO(camera.name);
            const Quad q = quad({.position = position, .size = {2, 2}}, streak, camera.view());
            CHECK(spans(q, position, {camera.look[0][0], 0}, {0, 1}));
        }
    CHECK(spans(quad({.size = {2, 2}}, streak), {}, {1, 0}, {0, -1}));
}

TEST_CASE("A streak that flies at the camera keeps its size") {
    for (const Camera& camera : cameras_at({0, 0, 10})) {
        const Quad q = quad({.velocity = {0, 0, 9}, .size = {2, 2}},
                            {.facing = Facing::velocity, .stretch = 0.1f}, camera.view());
        CHECK(looks_like(q, camera, {1, 0}, {0, 1}));
    }
}

TEST_CASE("A quad locked to an axis stays upright and turns to the camera") {
    const wick::Material upright{.facing = Facing::axis, .axis = {0, 5, 0}};
    for (const Camera& camera : cameras_at({3, 20, 4})) {
        INFO(camera.name);
        const float side = camera.look[0][0] > 0 ? 1.0f : -1.0f;
        CHECK(spans(quad({.size = {2, 4}}, upright, camera.view()), {}, {0.8f * side, 0, -0.6f * side},
                    {0, 2}));
    }
    const wick::Material sideways{.facing = Facing::axis, .axis = {1, 0}};
    CHECK(spans(quad({.size = {2, 4}}, sideways, y_down()), {}, {0, 1}, {2, 0}));
    CHECK(spans(quad({.size = {2, 4}}, sideways, y_up()), {}, {0, -1}, {2, 0}));
}

TEST_CASE("A quad seen along its axis keeps its width") {
    const Quad q =
        quad({.size = {2, 4}}, {.facing = Facing::axis, .axis = {0, 0, 1}}, cameras_at({0, 0, 10})[0].view());
    CHECK(spans(q, {}, {1, 0, 0}, {0, 0, 2}));
}

TEST_CASE("A flat quad lies in its plane wherever the camera is") {
    const wick::Material flat{.facing = Facing::plane, .axis = {0, 3, 0}};
    for (const glm::vec3 eye : {glm::vec3{0, 5, 10}, glm::vec3{-7, 1, 0}}) {
        const wick::View view = cameras_at(eye)[0].view();
        CHECK(spans(quad({.size = {2, 4}}, flat, view), {}, {1, 0, 0}, {0, 0, -2}));
        CHECK(
            spans(quad({.size = {2, 4}, .rotation = wick::pi / 2}, flat, view), {}, {0, 0, -1}, {-2, 0, 0}));
    }
}

TEST_CASE("A flat quad is not mirrored when it is seen from the side that its axis points to") {
    for (const wick::Vec3 axis : {wick::Vec3{0, 0, 1}, wick::Vec3{0, 0, -1}, wick::Vec3{1, 2, 0}})
        for (const Camera& camera : cameras_at(axis * 5)) {
            INFO(camera.name);
            const Quad q = quad({}, {.facing = Facing::plane, .axis = axis}, camera.view());
            const glm::vec3 corner = camera.on_screen(place(q[3]));
            CHECK(
                glm::cross(camera.on_screen(place(q[2])) - corner, camera.on_screen(place(q[0])) - corner).z >
                0);
        }
    CHECK(spans(quad({.size = {2, 4}}, {.facing = Facing::plane, .axis = {0, 0, -1}}, y_down()), {}, {1, 0},
                {0, -2}));
    CHECK(spans(quad({.size = {2, 4}}, {.facing = Facing::plane, .axis = {0, 0, 1}}, y_up()), {}, {1, 0},
                {0, 2}));
}

TEST_CASE("A billboard stands in for a streak, with its length and angle on screen") {
    const wick::Material streak{.facing = Facing::velocity, .stretch = 0.5f};
    const wick::Sprite sprite{.velocity = {6, 8, 0}, .size = {1, 5}, .frame = 3};
    std::vector<wick::View> views{y_down(), y_up()};
    for (const Camera& camera : cameras_at({0, 0, 10})) views.push_back(camera.view());
    for (const wick::View& view : views) {
        wick::Billboard b{};
        REQUIRE(wick::write_billboards({&sprite, 1}, {&b, 1}, streak, view) == 1);
        const Quad drawn = quad({{b.x, b.y, b.z}, {}, {b.width, b.height}, {}, b.rotation}, {}, view);
        const Quad exact = quad(sprite, streak, view);
        for (std::size_t i = 0; i < 4; ++i) CHECK(is_at(place(drawn[i]), place(exact[i])));
        CHECK(b.frame == 3);
    }
}

TEST_CASE("A billboard that stands in for a flat quad is foreshortened") {
    const wick::Sprite sprite{.size = {2, 4}};
    for (const Camera& camera : cameras_at({0, 5, 8.660254f})) { // 30 degrees above the plane
        INFO(camera.name);
        wick::Billboard b{};
        wick::write_billboards({&sprite, 1}, {&b, 1}, {.facing = Facing::plane}, camera.view());
        CHECK(b.width == about(2));
        CHECK(b.height == about(2));
    }
}

} // namespace output_test
