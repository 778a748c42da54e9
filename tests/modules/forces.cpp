// Forces and regions.

#include "rig.hpp"

namespace rig {
namespace {

/// The acceleration of a particle at rest.
glm::vec3 push_at(const Module& force, Vec3 position) {
    return shoot({force}, position).run(1e-3f).only().velocity * 1e3f;
}

bool survives(const Module& region, Vec3 position) {
    return shoot({region}, position).run(0.01f).emitter.size() == 1;
}

} // namespace

TEST_CASE("constant forces and drags add up, and give one path at any rate") {
    for (const int hertz : any_rate) {
        const Sprite slowed = shoot({Drag{0.5f}, Drag{1.5f}}, {}, {10, 0, 0}).run(1, hertz).only();
        CHECK(slowed.velocity.x == about(1.35335));
        CHECK(slowed.position.x == about(4.32332));
        const Sprite thrown =
            shoot({ConstantForce{{-9, 0}}, ConstantForce{{-0.4f, 0}, 2}, Drag{0.1f}}, {}, {10, 0, 0})
                .run(1, hertz)
                .only();
        CHECK(thrown.position.x == about(4.77559));
    }
}

TEST_CASE("each particle keeps its own scale of a force") {
    Scene scene{{ConstantForce{{0, 1, 0}, {1, 3}}}, 4000};
    const auto before = scene.run(1, 2).sprites();
    CHECK(mean(before, [](const Sprite& s) { return s.velocity.y < 1.5f; }) == about(0.25, 0.03));
    CHECK(highest(scene.run(1, 3).sprites(),
                  [&](const Sprite& s) { return gap(s.velocity, before[s.id].velocity * 2.0f); }) < 1e-5);
}

TEST_CASE("wind carries a particle toward the air's velocity plus its own terminal fall") {
    const Wind wind{{3, 0, 0}, 2};
    const ConstantForce gravity{{0, -10, 0}};
    const glm::vec3 terminal{3, -5, 0};
    CHECK(gap(shoot({wind, gravity}, {}).run(0.5f).only().velocity, terminal * (1 - std::exp(-1.0f))) < 1e-4);

    // On their own these modules are solved, and not stepped.
    Emitter solved{Modules{Lifespan{100}, wind, gravity}};
    solved.burst(1);
    solved.update(20);
    CHECK(gap((*solved.particles().begin()).velocity, terminal) < 1e-4);
}

TEST_CASE("an attractor pulls with a strength that fades evenly to its radius") {
    CHECK(gap(push_at(Attractor{{1, 0, 0}, 10}, {4, 4, 0}), {-6, -8, 0}) < 1e-3);
    CHECK(gap(push_at(Attractor{{}, -10, 4}, {0, 0, 1}), {0, 0, 7.5f}) < 1e-3);
    CHECK(push_at(Attractor{{}, 10, 4}, {5, 0, 0}) == glm::vec3{0, 0, 0});

    Scene scene = shoot({Attractor{.center = {1, 0, 0}, .attached = true}}, {1, 0, 0});
    scene.emitter.teleport({0, 9, 0});
    CHECK(gap(scene.run(1).only().velocity, {0, 1, 0}) < 1e-4);
}

TEST_CASE("a circular orbit about an attractor keeps its radius") {
    for (const int hertz : any_rate)
        CHECK(glm::length(shoot({Attractor{{}, 4}}, {1, 0, 0}, {0, 2, 0}).run(10, hertz).only().position) ==
              about(1, 0.01));
}

TEST_CASE("a vortex turns by the right-hand rule, and pulls toward its line") {
    CHECK(gap(push_at(Vortex{.strength = 3, .pull = 2}, {2, 7, 0}), {-2, 0, -3}) < 1e-3);
    const glm::vec3 flat = push_at(Vortex{{1, 0}, {0, 0, 5}, 4, 0, 8}, {3, 0});
    CHECK(gap(flat, {0, 3, 0}) < 1e-3);
    CHECK(flat.z == 0);
}

TEST_CASE("a particle exactly at the centre of an attractor or a vortex stays there") {
    const Vec3 center{1, 2, 3};
    for (const Module& force :
         {Module{Attractor{center, 1e9f}}, Module{Vortex{center, {0, 1, 0}, 1e9f, 1e9f}}})
        CHECK(shoot({force}, center).run(1).only().position == glm::vec3{1, 2, 3});
}

TEST_CASE("curl noise has the strength and size asked for, and its planar form stays in the plane") {
    CHECK(gap(push_at(CurlNoise{3, 100}, {30, 40, 50}), push_at(CurlNoise{1, 1}, {0.3f, 0.4f, 0.5f}) * 3.0f) <
          1e-3);
    const auto flat =
        Scene{{Box{glm::vec2{900, 900}}, CurlNoise{.strength = 200, .size = 10, .planar = true}}, 4000}
            .run(0.01f)
            .sprites();
    CHECK(mean(flat, [](const Sprite& s) { return glm::dot(s.velocity, s.velocity); }) == about(4, 0.3));
    CHECK(highest(flat, [](const Sprite& s) { return std::abs(s.position.z); }) == 0);

    const auto drifted = [](int hertz) { return shoot({CurlNoise{}}, {}).run(1, hertz).only().position; };
    CHECK(gap(drifted(30), drifted(240)) < 2e-3);
}

TEST_CASE("a speed limit holds both speed and distance, and leaves the slow alone") {
    for (const int hertz : any_rate) {
        const Sprite fast = shoot({SpeedLimit{5}}, {}, {30, 40, 0}).run(1, hertz).only();
        CHECK(gap(fast.velocity, {3, 4, 0}) < 1e-4);
        CHECK(gap(fast.position, {3, 4, 0}) < 1e-4);
    }
    CHECK(shoot({SpeedLimit{5}}, {}, {1, 2, 3}).run(1).only().velocity == glm::vec3{1, 2, 3});
    CHECK(shoot({SpeedLimit{0}, ConstantForce{{0, -10}}}, {}).run(1).only().position == glm::vec3{0, 0, 0});
}

TEST_CASE("a region kills inside or outside") {
    for (const bool outside : {false, true}) {
        const KillBox box{{10, 0, 0}, {2, 4, 6}, outside};
        CHECK(survives(box, {10.9f, -1.9f, 2.9f}) == outside);
        for (const Vec3 beyond : {Vec3{8.9f, 0, 0}, Vec3{10, 2.1f, 0}, Vec3{10, 0, -3.1f}})
            CHECK(survives(box, beyond) != outside);
        CHECK(survives(KillBox{{}, glm::vec2{2, 2}, outside}, {0, 0, 500}) == outside);
        CHECK(survives(KillSphere{{10, 0, 0}, 5, outside}, {13, 3.9f, 0}) == outside);
        CHECK(survives(KillSphere{{10, 0, 0}, 5, outside}, {13, 4.1f, 0}) != outside);
    }
}

TEST_CASE("wrapping takes off whole boxes, and a speed limit does not take that for motion") {
    const Wrap wrap{{10, 0, 0}, {4, 2, 0}};
    CHECK(gap(shoot({wrap}, {10, 0, 0}, {43, -6.5f, 7}).run(1, 1).only().position, {9, -0.5f, 7}) < 1e-4);
    CHECK(gap(shoot({wrap, SpeedLimit{4}}, {10, 0, 0}, {3, 0, 0}).run(1).only().position, {9, 0, 0}) < 1e-4);
}

} // namespace rig
