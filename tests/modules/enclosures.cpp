// Nothing gets through a collider, or between two of them.

#include "rig.hpp"

namespace rig {
namespace {

const ConstantForce downward{{0, -10, 0}};

/// The worst that `escape` gets for a spray from `start`, at a low, a usual and an uneven rate.
double worst_escape(const std::vector<Module>& modules, Vec3 start, const Measure& escape) {
    double worst = -forever;
    for (const int hertz : {10, 60, uneven}) {
        Scene scene{modules, 32, {.position = start}};
        for (int i = 0; i < 10; ++i)
            worst = std::max(worst, highest(scene.run(0.1f, hertz).sprites(), escape));
        CHECK(scene.emitter.size() == 32);
    }
    return worst;
}

Velocity spray(float fastest) { return {.speed = {0, fastest}, .spread = pi}; }

double outside_unit_room(const Sprite& s) {
    return std::max({std::abs(s.position.x), std::abs(s.position.y), std::abs(s.position.z)}) - 1;
}

} // namespace

TEST_CASE("no speed tunnels through a plane, a small sphere or a thin box") {
    const std::vector<Module> walls{
        PlaneCollider{{7, 0, 0}, {-1, 0, 0}}, SphereCollider{{7.01f, 0, 0}, 0.01f},
        BoxCollider{{7.001f, 0, 0}, {0.002f, 1, 1}}, BoxCollider{{7, 0, 0}, {0, 1, 1}}};
    for (const Module& wall : walls)
        for (const int hertz : any_rate)
            for (const float fastest : {100.0f, 1e5f}) {
                CAPTURE(wall.index(), hertz, fastest);
                Scene scene{{BoxVelocity{.x = {40, fastest}}, wall}, 32};
                const std::vector<Sprite> after = scene.run(0.2f, hertz).sprites();
                CHECK(highest(after, [](const Sprite& s) { return s.position.x; }) < 7);
                CHECK(scene.events.size() == 32);
            }
}

TEST_CASE("a path that dips through a collider and back within one step is stopped") {
    // Free, it would rise to 1.25 and be back at 0.
    for (const Module& ceiling :
         {Module{PlaneCollider{{0, 1, 0}, {0, -1, 0}}}, Module{BoxCollider{{0, 1.05f, 0}, {1, 0.1f, 1}}}}) {
        Scene scene = shoot({downward, ceiling}, {}, {0, 5, 0});
        REQUIRE(scene.run(1, 1).events.size() == 1);
        CHECK(scene.events[0].time == about(0.5 - std::sqrt(0.05)));
    }
}

TEST_CASE("a room of planes, or of thin boxes that only touch, keeps every particle") {
    const float restitution = GENERATE(0.0f, 0.9f);
    const bool boxes = GENERATE(false, true);
    const bool gusty = GENERATE(false, true);
    std::vector<Module> room{spray(60), ConstantForce{{-20, -30, -10}}};
    if (gusty) room.emplace_back(CurlNoise{.strength = 300, .size = 5, .speed = 3});
    for (int axis = 0; axis < 3; ++axis)
        for (const float side : {-1.0f, 1.0f}) {
            glm::vec3 out{0, 0, 0};
            out[axis] = side;
            if (boxes)
                room.emplace_back(BoxCollider{out * 1.005f, 2.0f - glm::abs(out) * 1.99f, restitution});
            else
                room.emplace_back(PlaneCollider{out, -out, restitution});
        }
    CAPTURE(restitution, boxes, gusty);
    CHECK(worst_escape(room, {}, outside_unit_room) < 1e-5);
}

TEST_CASE("an acute wedge keeps every particle, and they settle in its crease") {
    const float restitution = GENERATE(0.0f, 0.5f, 1.0f);
    const std::vector<Module> wedge{spray(20), downward, PlaneCollider{{}, {1, 0.05f, 0}, restitution},
                                    PlaneCollider{{}, {-1, 0.05f, 0}, restitution}};
    CHECK(worst_escape(wedge, {0, 1, 0},
                       [](const Sprite& s) { return std::abs(s.position.x) - s.position.y * 0.05; }) < 1e-5);

    Scene scene = shoot({downward, wedge[2], wedge[3]}, {0, 0, 0}, {0, 0, 2});
    CHECK(gap(scene.run(1).only().position, {0, 0, 2}) < 1e-4);
    CHECK(scene.events.empty());
}

TEST_CASE("nothing slides under a thin wall that stands on the floor") {
    // In floats, the wall's base is exactly on the first floor, and a hair above the second.
    const float level = GENERATE(0.0f, 0.1f);
    const bool box_floor = GENERATE(false, true);
    const Module floor = box_floor ? Module{BoxCollider{{0, level - 0.5f, 0}, {1000, 1, 1000}}}
                                   : Module{PlaneCollider{{0, level, 0}}};
    const BoxCollider wall{{1.005f, level + 0.5f, 0}, {0.01f, 1, 1000}};
    const auto beyond = [](const Sprite& s) { return s.position.x - 1; };
    CAPTURE(level, box_floor);
    CHECK(worst_escape({BoxVelocity{{1, 60}, {-3, 0}, {-1, 1}}, downward, floor, wall}, {0, level, 0},
                       beyond) < 1e-5);
    CHECK(worst_escape({BoxVelocity{{1, 60}}, ConstantForce{{30, -10, 0}}, wall, floor}, {0, level, 0},
                       beyond) < 1e-5);
}

TEST_CASE("a particle that is blown up from the foot of a wall stays on its side") {
    Scene scene = shoot({ConstantForce{{30, -10, 0}}, PlaneCollider{.restitution = 0},
                         BoxCollider{{1.005f, 5, 0}, {0.01f, 10, 1}, 0}},
                        {});
    scene.run(1).emitter.edit_policy([](AnyModules& any) { any.modules[0] = ConstantForce{{30, 10, 0}}; });
    CHECK(gap(scene.run(1).only().position, {1, 5, 0}) < 1e-4);
}

TEST_CASE("a shot straight into the corner of floor and wall comes straight back") {
    const PlaneCollider floor{.restitution = 1};
    const BoxCollider wall{{1.005f, 1, 0}, {0.01f, 2, 2}, 1};
    const PlaneCollider side{{1, 0, 0}, {-1, 0, 0}, 1};
    const BoxCollider shelf{{0, -0.005f, 0}, {2, 0.01f, 2}, 1};
    for (const std::vector<Module>& corner :
         {std::vector<Module>{floor, wall}, {wall, floor}, {side, shelf}, {shelf, wall}, {floor, side}})
        for (int i = 1; i < 20; ++i) {
            const glm::vec3 aim{0.05f * static_cast<float>(i), -0.7f, 0};
            CAPTURE(corner[0].index(), corner[1].index(), i);
            const Sprite s = shoot(corner, glm::vec3{1, 0, 0} - aim, aim * 7.0f).run(2.0f / 7).only();
            CHECK(gap(s.position, glm::vec3{1, 0, 0} - aim) < 1e-4);
        }
}

TEST_CASE("a particle slides over the seam between two boxes, and falls off the end") {
    for (const int hertz : any_rate) {
        Scene scene = shoot({downward, BoxCollider{{1, -5, 0}, {1, 10, 1}}, BoxCollider{{0, -0.5f, 0}}}, {},
                            {1.1f, 0, 0});
        CHECK(gap(scene.run(1, hertz).only().position, {1.1f, 0, 0}) < 1e-4);
        CHECK(scene.events.empty());
        CHECK(scene.run(1, hertz).only().position.y < -1.5f);
    }
}

TEST_CASE("nothing enters a box by an edge or a corner") {
    for (const glm::vec3 target : {glm::vec3{1, 1, 1}, glm::vec3{1, 1, 0.3f}}) {
        Scene scene{{Box{.size = {2, 2, 2}, .center = {3, 3, 3}}, BoxCollider{.size = {2, 2, 2}}}, 200};
        scene.emitter.edit_particles([&](Particle<>& p) { p.velocity = (target - p.position) * 37.0f; });
        const std::vector<Sprite> after = scene.run(0.1f).sprites();
        CHECK(highest(after, [](const Sprite& s) { return -outside_unit_room(s); }) <= 0);
        CHECK(scene.events.size() == 200);
    }
}

TEST_CASE("particles stay out of the narrow gap between a ball and the floor") {
    const std::vector<Module> scene{BoxVelocity{{1, 30}, {-1, 1}, {-1, 1}}, ConstantForce{{10, -10, 0}},
                                    PlaneCollider{}, SphereCollider{{2, 1, 0}, 1}};
    CHECK(worst_escape(scene, {0, 0.05f, 0}, [](const Sprite& s) {
              return std::max(-s.position.y, 1 - gap(s.position, {2, 1, 0}));
          }) < 1e-4);
}

} // namespace rig
