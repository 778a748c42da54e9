// Shapes and starting velocities.

#include "rig.hpp"

namespace rig {
namespace {

/// Each velocity is the shape's normal.
std::vector<Sprite> born_on(const Module& shape) {
    return Scene{{shape, NormalVelocity{}}, 100000}.sprites();
}
std::vector<Sprite> launched(std::vector<Module> modules) {
    return Scene{std::move(modules), 50000}.sprites();
}

Approx share_of(double expected) { return about(expected, 0.007); }
double radius_of(const Sprite& s) { return glm::length(s.position); }
double from_axis(const Sprite& s) { return std::hypot(s.position.x, s.position.z); }
double depth_of(const Sprite& s) { return std::abs(s.position.z) + std::abs(s.velocity.z); }
double off_radial(const Sprite& s) { return gap(s.position, s.velocity * glm::length(s.position)); }

} // namespace

TEST_CASE("a line is covered evenly, and its normal is a quarter turn from it") {
    const auto born = born_on(Line{glm::vec2{1, 1}, glm::vec2{5, 4}});
    CHECK(mean(born, [](const Sprite& s) { return s.position.x < 2; }) == share_of(0.25));
    CHECK(highest(born, [](const Sprite& s) { return std::abs(3 * s.position.x - 4 * s.position.y + 1); }) <
          1e-5);
    CHECK(gap(born[0].velocity, {-0.6f, 0.8f, 0}) < 1e-6);
    CHECK(highest(born, depth_of) == 0);
}

TEST_CASE("a disc is covered evenly, and stays in the xy plane") {
    const auto born = born_on(Circle{2});
    CHECK(mean(born, [](const Sprite& s) { return radius_of(s) < 1; }) == share_of(0.25));
    CHECK(mean(born, [](const Sprite& s) { return s.position.x < 0 && s.position.y < 0; }) == share_of(0.25));
    CHECK(highest(born, radius_of) == about(2));
    CHECK(highest(born, off_radial) < 1e-5);
    CHECK(highest(born, depth_of) == 0);
}

TEST_CASE("an arc runs from +x toward +y, and a ring can lie on the ground") {
    const auto arc = born_on(Circle{.radius = 3, .inner_radius = 1, .arc = {0, pi / 2}});
    CHECK(highest(arc, [](const Sprite& s) { return -std::min(s.position.x, s.position.y); }) < 1e-6);
    CHECK(mean(arc, [](const Sprite& s) { return s.position.y < s.position.x; }) == share_of(0.5));
    CHECK(mean(arc, [](const Sprite& s) { return radius_of(s) < 2; }) == share_of(3.0 / 8));
    const auto ring = born_on(Circle{.radius = 2, .inner_radius = 2, .axis = {0, 5, 0}, .center = {0, 1, 0}});
    CHECK(highest(ring, [](const Sprite& s) {
              return std::abs(s.position.y - 1) + std::abs(from_axis(s) - 2);
          }) < 1e-5);
}

TEST_CASE("a ball, a shell and a hemisphere are filled evenly") {
    const auto ball = born_on(Sphere{2});
    CHECK(mean(ball, [](const Sprite& s) { return radius_of(s) < 1; }) == share_of(0.125));
    CHECK(highest(ball, off_radial) < 1e-5);
    // Equal slices of a sphere have equal areas.
    for (int axis = 0; axis < 3; ++axis)
        CHECK(mean(ball, [&](const Sprite& s) { return s.velocity[axis] > 0.5f; }) == share_of(0.25));

    const auto dome = born_on(Sphere{.radius = 3, .inner_radius = 1, .hemisphere = true});
    CHECK(mean(dome, [](const Sprite& s) { return radius_of(s) < 2; }) == share_of(7.0 / 26));
    CHECK(mean(dome, [](const Sprite& s) { return s.velocity.y > 0.5f; }) == share_of(0.5));
    CHECK(highest(dome, [](const Sprite& s) { return -s.position.y; }) <= 0);
    CHECK(highest(born_on(Sphere{2, 2}), [](const Sprite& s) { return std::abs(radius_of(s) - 2); }) < 1e-5);
}

TEST_CASE("a box is filled evenly, and its faces by area") {
    const glm::vec3 size{1, 2, 3};
    const auto solid = born_on(Box{size});
    const auto faces = born_on(Box{size, true});
    CHECK(mean(solid, [](const Sprite& s) {
              return s.position.x > 0 && s.position.y > 0.5f && s.position.z > 0;
          }) == share_of(1.0 / 16));
    for (int axis = 0; axis < 3; ++axis) {
        CHECK(highest(solid, [&](const Sprite& s) { return std::abs(s.position[axis]); }) ==
              about(size[axis] / 2, 1e-3));
        for (const float side : {-1.0f, 1.0f}) {
            const auto on_face = [&](const Sprite& s) {
                return s.velocity[axis] == side && s.position[axis] == side * size[axis] / 2;
            };
            CHECK(mean(faces, on_face) == share_of(6 / size[axis] / 22));
        }
    }
}

TEST_CASE("a rectangle's outline is covered by length, in the xy plane") {
    const auto outline = born_on(Box{glm::vec2{6, 2}, true});
    CHECK(mean(outline, [](const Sprite& s) { return s.position.x == 3 && s.velocity.x == 1; }) ==
          share_of(2.0 / 16));
    CHECK(mean(outline, [](const Sprite& s) { return s.position.y == -1 && s.velocity.y == -1; }) ==
          share_of(6.0 / 16));
    CHECK(highest(outline, depth_of) == 0);
    CHECK(highest(born_on(Box{glm::vec2{6, 2}}), depth_of) == 0);
}

TEST_CASE("a cone is filled evenly, and its side covered evenly") {
    const auto low = [](const Sprite& s) { return s.position.y < 0.5f; };
    const auto solid = born_on(Cone{1, 2, 1});
    CHECK(mean(solid, low) == share_of(0.339));
    CHECK(mean(solid, [](const Sprite& s) { return from_axis(s) < (1 + s.position.y) / 2; }) ==
          share_of(0.25));
    CHECK(mean(born_on(Cone{1, 0, 1}), low) == share_of(0.875));
    CHECK(mean(born_on(Cone{1, 1, 2}), low) == share_of(0.25));

    const auto side = born_on(Cone{1, 2, 1, true});
    CHECK(mean(side, low) == share_of(1.25 / 3));
    CHECK(highest(side, [](const Sprite& s) { return std::abs(from_axis(s) - 1 - s.position.y); }) < 1e-5);
    CHECK(highest(side, [](const Sprite& s) { return std::abs(s.velocity.y + std::sqrt(0.5)); }) < 1e-5);
}

TEST_CASE("a mesh is covered by area, with each triangle's normal") {
    const std::vector<glm::vec3> vertices{{0, 0, 0}, {2, 0, 0}, {0, 1, 0}, {0, 0, 6}};
    const auto born = born_on(MeshSurface{Mesh{vertices, std::vector<std::uint32_t>{0, 1, 2, 0, 2, 3}}});
    CHECK(mean(born, [](const Sprite& s) { return s.position.z == 0 && s.velocity.z > 0.999f; }) ==
          share_of(0.25));
    CHECK(mean(born, [](const Sprite& s) { return s.position.z > 3 && s.velocity.x > 0.999f; }) ==
          share_of(0.75 / 4));
    CHECK(highest(born, [](const Sprite& s) { return s.position.x / 2 + s.position.y + s.position.z / 6; }) <
          1 + 1e-6);
}

TEST_CASE("a cone of velocities is uniform over its directions and speeds") {
    const glm::vec3 middle = glm::vec3{2, -3, -6} / 7.0f;
    const auto born = launched({Velocity{{2, -3, -6}, {4, 6}, pi / 3}});
    const auto cosine = [&](const Sprite& s) { return glm::dot(glm::normalize(s.velocity), middle); };
    CHECK(highest(born, [&](const Sprite& s) { return -cosine(s); }) == about(-0.5));
    CHECK(mean(born, [&](const Sprite& s) { return cosine(s) > 0.875f; }) == share_of(0.25));
    CHECK(mean(born, [](const Sprite& s) { return glm::length(s.velocity) < 4.5f; }) == share_of(0.25));
    for (int axis = 0; axis < 3; ++axis)
        CHECK(mean(born, [&](const Sprite& s) { return s.velocity[axis]; }) ==
              about(5 * 0.75 * middle[axis], 0.04));
    CHECK(mean(launched({Velocity{.spread = pi}}), [](const Sprite& s) { return s.velocity.y < -0.5f; }) ==
          share_of(0.25));
}

TEST_CASE("a fan of velocities is uniform over its angles, in the xy plane") {
    const auto born = launched({Velocity2D{{1, -1, 9}, 300, 0.5f}});
    const auto angle = [](const Sprite& s) { return std::atan2(s.velocity.y, s.velocity.x) + pi / 4; };
    CHECK(highest(born, [&](const Sprite& s) { return std::abs(angle(s)); }) == about(0.5));
    CHECK(mean(born, [&](const Sprite& s) { return angle(s) > 0.25f; }) == share_of(0.25));
    CHECK(highest(born, [](const Sprite& s) { return std::abs(glm::length(s.velocity) - 300); }) < 1e-3);
    CHECK(highest(born, depth_of) == 0);
}

TEST_CASE("a box of velocities draws each axis on its own") {
    const auto born = launched({BoxVelocity{{0, 4}, {10, 12}}});
    CHECK(mean(born, [](const Sprite& s) { return s.velocity.x < 1 && s.velocity.y > 11; }) ==
          share_of(0.125));
    CHECK(highest(born, depth_of) == 0);
}

TEST_CASE("starting velocities add up, whichever comes first in the list") {
    const Scene scene{{NormalVelocity{-2}, Line{{0, 1}, {0, 0}}, Velocity{{0, 0, 2}, 3}, BoxVelocity{0, 5}},
                      1};
    CHECK(gap(scene.only().velocity, {-2, 5, 3}) < 1e-6);
}

TEST_CASE("a particle inherits its share of the emitter's velocity") {
    Emitter emitter{Modules{Rate{64}, InheritVelocity{0.5f}}};
    emitter.teleport({0, 0, 0});
    emitter.move_to({8, 0, 0});
    emitter.update(0.125f);
    REQUIRE(emitter.size() == 8);
    for (const Particle<>& p : emitter.particles()) CHECK(gap(p.velocity, {32, 0, 0}) < 1e-4);
}

} // namespace rig
