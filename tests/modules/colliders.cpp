// What one surface does to a particle.

#include "rig.hpp"

namespace rig {
namespace {

const ConstantForce earth{{0, -10, 0}};

/// Each kind of collider, with its top at the origin.
std::vector<Module> floors(Range restitution, float friction = 0, bool kill = false) {
    return {PlaneCollider{{}, {0, 3, 0}, restitution, friction, kill, 5},
            BoxCollider{{0, -0.005f, 0}, {100, 0.01f, 100}, restitution, friction, kill, 5},
            SphereCollider{{0, -0.5f, 0}, 0.5f, restitution, friction, kill, 5}};
}

/// A game's own ground: a valley whose height is |x| / 2.
struct Heightmap {
    static float clearance(glm::vec3 p) { return p.y - std::abs(p.x) / 2; }

    void collide(const Particle<>& /*p*/, Sweep& sweep, Context& /*c*/) const {
        const float slope = sweep.to.x < 0 ? -0.5f : 0.5f;
        sweep.hit_plane({.point = {0, 0, 0}, .normal = {-slope, 1, 0}, .restitution = 0.5f, .tag = 9});
    }
};

/// A game's own pair of floors, at heights of 0 and 0.1.
struct TwoFloors {
    void collide(const Particle<>& /*p*/, Sweep& sweep, Context& /*c*/) const {
        sweep.hit_plane({.point = {0, 0, 0}});
        sweep.hit_plane({.point = {0, 0.1f, 0}});
    }
};

/// Runs frames while the emitter moves from the origin, and returns the lowest that its one particle was.
float carry(Scene& scene, Vec3 velocity, int frames) {
    float lowest = forever;
    scene.emitter.teleport({0, 0, 0});
    for (int frame = 1; frame <= frames; ++frame) {
        scene.emitter.move_to(velocity * (static_cast<float>(frame) / 60));
        lowest = std::min(lowest, scene.run(1.0f / 60).only().position.y);
    }
    return lowest;
}

} // namespace

TEST_CASE("a fast particle bounces off a thin collider within one step") {
    for (const Module& floor : floors(0.5f)) {
        CAPTURE(floor.index());
        const Sprite s = shoot({floor}, {0, 1, 0}, {0, -100, 0}).run(1.0f / 30, 30).only();
        CHECK(s.position.y == about(1.16667));
        CHECK(s.velocity.y == about(50));
    }
}

TEST_CASE("a dropped particle bounces alike at any rate, and then lies still without events") {
    for (const Module& floor : floors(0.5f))
        for (const int hertz : {10, 30, 60, 144, 240, uneven}) {
            CAPTURE(floor.index(), hertz);
            Scene scene = shoot({earth, floor}, {0, 1, 0});
            CHECK(scene.run(0.8f, hertz).only().position.y == about(0.16656));
            scene.run(0.6f, hertz).events.clear();
            const Sprite s = scene.run(1, hertz).only();
            CHECK(glm::length(s.position) < 1e-6);
            CHECK(s.velocity == glm::vec3{0, 0, 0});
            CHECK(scene.events.empty());
        }
}

TEST_CASE("a collision event tells where, when, how fast and against what") {
    for (const Module& floor : floors(0.5f)) {
        CAPTURE(floor.index());
        Scene scene = shoot({earth, floor}, {0, 1.25f, 0});
        REQUIRE(scene.run(0.7f, uneven).events.size() == 1);
        const Event& e = scene.events.front();
        CHECK(e.type == EventType::collision);
        CHECK(e.tag == 5);
        CHECK(e.time == about(0.5));
        CHECK(gap(e.position, {0, 0, 0}) < 1e-4);
        CHECK(gap(e.velocity, {0, -5, 0}) < 1e-4);
        CHECK(gap(e.normal, {0, 1, 0}) < 1e-4);
    }
}

TEST_CASE("a killing collider ends a life at the point and moment of contact") {
    for (const Module& floor : floors(0.5f, 0, true)) {
        Scene scene = shoot({floor}, {0, 1, 0}, {0, -40, 0});
        REQUIRE(scene.run(0.1f, 10).events.size() == 2);
        CHECK(scene.emitter.size() == 0);
        CHECK(scene.events[0].type == EventType::collision);
        CHECK(scene.events[1].type == EventType::death);
        CHECK(scene.events[1].time == about(0.025));
        CHECK(scene.events[1].position.y == about(0));
    }
}

TEST_CASE("a particle born inside a collider is put on its surface, and gains no speed") {
    for (const Module& floor : floors(1)) {
        const Sprite s = shoot({floor}, {0, -0.004f, 0}).run(0.1f).only();
        CHECK(gap(s.position, {0, 0, 0}) < 1e-6);
        CHECK(s.velocity == glm::vec3{0, 0, 0});
    }
    CHECK(shoot({SphereCollider{.radius = 2}}, {}).run(0.1f).only().position == glm::vec3{0, 2, 0});
}

TEST_CASE("a particle that is launched from a killing surface lives") {
    for (const Module& floor : floors(0.5f, 0, true))
        CHECK(shoot({earth, floor}, {}, {0, 5, 0}).run(0.5f).only().position.y == about(1.25));
}

TEST_CASE("a sphere reflects about the normal where it is struck") {
    // It is struck at (-0.6, 0.8) after 0.2 s.
    const Sprite s = shoot({SphereCollider{.restitution = 1}}, {-2.6f, 0.8f, 0}, {10, 0, 0}).run(0.3f).only();
    CHECK(gap(s.velocity, {2.8f, 9.6f, 0}) < 1e-3);
    CHECK(gap(s.position, {-0.32f, 1.76f, 0}) < 1e-3);
}

TEST_CASE("restitution is drawn anew for each bounce") {
    // Steps of 0.5 s hold several bounces each.
    for (const int hertz : {2, 60}) {
        const Range restitution{0.9f, 1};
        Scene scene = shoot(
            {PlaneCollider{{}, {0, 1, 0}, restitution}, PlaneCollider{{0, 1, 0}, {0, -1, 0}, restitution}},
            {0, 0.5f, 0}, {0, 20, 0});
        REQUIRE(scene.run(3, hertz).events.size() > 15);
        std::vector<float> shares;
        for (std::size_t i = 1; i < scene.events.size(); ++i)
            shares.push_back(-scene.events[i].velocity.y / scene.events[i - 1].velocity.y);
        std::sort(shares.begin(), shares.end());
        CHECK(shares.front() == about(0.91, 0.01));
        CHECK(shares.back() == about(0.99, 0.01));
        CHECK(std::adjacent_find(shares.begin(), shares.end(),
                                 [](float a, float b) { return b - a < 1e-6f; }) == shares.end());
    }
}

TEST_CASE("friction takes from a bounce in proportion to the blow") {
    // The normal velocity changes by 6, so the tangential one falls by 0.25 x 6, but never reverses.
    const Module floor = floors(0.5f, 0.25f).front();
    CHECK(gap(shoot({floor}, {0, 0.1f, 0}, {5, -4, 0}).run(0.1f).only().velocity, {3.5f, 2, 0}) < 1e-4);
    CHECK(gap(shoot({floor}, {0, 0.1f, 0}, {1, -4, 0}).run(0.1f).only().velocity, {0, 2, 0}) < 1e-4);
}

TEST_CASE("a sliding particle stops after v^2 / 2 mu g") {
    for (const int hertz : any_rate)
        for (const std::size_t kind : {0U, 1U}) {
            Scene scene = shoot({earth, floors(0.5f, 0.5f)[kind]}, {}, {3, 0, 4});
            const Sprite s = scene.run(2, hertz).only();
            CHECK(gap(s.position, {1.5f, 0, 2}) < 2e-3);
            CHECK(glm::length(s.velocity) < 1e-6);
            CHECK(scene.events.empty());
        }
}

TEST_CASE("friction holds on a gentle slope, and slows the slide down a steep one") {
    // The slope's sine is 0.6, so it takes a coefficient of 0.75 to hold.
    for (const int hertz : any_rate) {
        const auto after_2_s = [&](float friction) {
            return shoot({earth, PlaneCollider{.normal = {3, 4, 0}, .friction = friction}}, {})
                .run(2, hertz)
                .only();
        };
        CHECK(glm::length(after_2_s(0.76f).position) < 1e-5);
        CHECK(gap(after_2_s(0.5f).position, glm::vec3{0.8f, -0.6f, 0} * 4.0f) < 1e-3);
        CHECK(gap(after_2_s(0).position, glm::vec3{0.8f, -0.6f, 0} * 12.0f) < 1e-3);
    }
}

TEST_CASE("in pixels, particles at rest neither creep nor raise events") {
    const std::vector<Module> grounds{
        PlaneCollider{{0, 480}, {0, -1}, 0.5f, 1}, PlaneCollider{{400, 480}, {0.3f, -1}, 0.5f, 1},
        BoxCollider{{400, 490.3f}, {800, 20}, 0.5f, 1}, SphereCollider{{400, 780}, 300, 0.5f, 1}};
    for (const Module& ground : grounds)
        for (const int hertz : {30, 144}) {
            CAPTURE(ground.index(), hertz);
            Scene scene{{Line{{370, 400}, {430, 400}}, ConstantForce{{0, 1800}}, ground}, 16};
            const std::vector<Sprite> before = scene.run(2, hertz).sprites();
            scene.events.clear();
            const std::vector<Sprite> after = scene.run(3, hertz).sprites();
            CHECK(highest(after, [&](const Sprite& s) { return gap(s.position, before[s.id].position); }) <
                  1e-3);
            CHECK(highest(after, [](const Sprite& s) { return std::abs(s.position.z); }) == 0);
            CHECK(scene.events.empty());
        }
}

TEST_CASE("a bounce under drag keeps to the formula") {
    // Speed falls by the drag for each unit of distance: from 10 to 10 - drag at the floor.
    for (const int hertz : {1, 30, 144, uneven})
        for (const float drag : {2.0f, 9.9f}) {
            CAPTURE(hertz, drag);
            Scene scene = shoot({Drag{drag}, PlaneCollider{}}, {0, 1, 0}, {0, -10, 0});
            const Sprite s = scene.run(1, hertz).only();
            REQUIRE(scene.events.size() == 1);
            CHECK(scene.events[0].time == about(std::log(10 / (10 - drag)) / drag));
            CHECK(s.position.y == about((10 - drag - 10 * std::exp(-drag)) / 2 / drag));
        }
}

TEST_CASE("under drag, every small hop comes to rest") {
    for (const Module& floor : floors(0.5f)) {
        CAPTURE(floor.index());
        Scene scene{{BoxVelocity{.y = {0, 2}}, earth, Drag{20}, floor}, 64};
        const std::vector<Sprite> after = scene.run(2, 10).sprites();
        CHECK(highest(after, [](const Sprite& s) { return glm::length(s.velocity); }) == 0);
    }
}

TEST_CASE("an attached collider follows the emitter") {
    Scene scene =
        shoot({earth, PlaneCollider{.point = {0, -1, 0}, .restitution = 0, .attached = true}}, {0, 5, 0});
    scene.emitter.teleport({0, 4, 0});
    CHECK(scene.run(1).only().position.y == about(3));
}

TEST_CASE("a plain hook collides with a heightmap through the stock response") {
    const auto effect = [](float gravity, float drag) {
        return Modules{Lifespan{100}, ConstantForce{{0, -gravity, 0}}, Drag{drag}, Heightmap{}};
    };
    Emitter shot{effect(0, 0), {.events = {.capacity = 8}}};
    shot.burst(1, {.position = Vec3{2, 2, 0}, .velocity = {0, -10, 0}});
    shot.update(0.2f);
    REQUIRE(shot.events().size() == 1);
    CHECK(shot.events()[0].tag == 9);
    CHECK(shot.events()[0].time == about(0.1));
    CHECK(gap((*shot.particles().begin()).velocity, {-6, 2, 0}) < 1e-4);

    Emitter rain{effect(10, 3)};
    for (int i = -10; i <= 10; ++i) rain.burst(1, {.position = Vec3{i, 6, 0}});
    float lowest = 0;
    for (int step = 0; step < 450; ++step) {
        rain.update(1.0f / 30);
        for (const Particle<>& p : rain.particles())
            lowest = std::min(lowest, Heightmap::clearance(p.position));
    }
    CHECK(lowest > -1e-4);
    CHECK(rain.size() == 21);
    for (const Particle<>& p : rain.particles()) CHECK(glm::length(p.position) < 1e-2);
}

TEST_CASE("a particle that slides off a ball never loses speed") {
    // Without friction, and with little drag, it gains all the way down.
    Scene scene{{Box{.size = {0.6f, 0, 0.6f}, .center = {0, 0.9f, 0}}, earth, Drag{0.5f},
                 SphereCollider{.restitution = 0}},
                200};
    std::vector<Sprite> before = scene.sprites();
    int slowed = 0;
    for (int frame = 0; frame < 20; ++frame) {
        const std::vector<Sprite> after = scene.run(1.0f / 30, 30).sprites();
        for (std::size_t i = 0; i < after.size(); ++i)
            slowed += glm::length(after[i].velocity) < glm::length(before[i].velocity) ? 1 : 0;
        before = after;
    }
    CHECK(slowed == 0);
    CHECK(mean(before, [](const Sprite& s) { return glm::length(s.velocity); }) > 1);
}

TEST_CASE("the contacts of one particle at one moment are reported as they happened") {
    // It starts behind both. Friction on the floor takes 1.5 times 0.5 from its speed toward the wall.
    Scene scene = shoot({PlaneCollider{.friction = 0.5f}, PlaneCollider{.normal = {1, 0, 0}}}, {-1, -1, 0},
                        {-2, -1, 0});
    REQUIRE(scene.run(0.1f).events.size() == 2);
    CHECK(gap(scene.events[0].velocity, {-2, -1, 0}) < 1e-5);
    CHECK(gap(scene.events[1].velocity, {-1.25f, 0.5f, 0}) < 1e-5);
}

TEST_CASE("a fall from no higher than the rounding of a place raises no event, however slow it is") {
    const auto events_from = [](float height) {
        const std::vector<Module> modules{ConstantForce{{0, -0.002f, 0}}, PlaneCollider{.restitution = 0}};
        return shoot(modules, {0, height, 0}).run(2).events.size();
    };
    CHECK(events_from(4e-6f) == 0);
    CHECK(events_from(1e-3f) == 1);
}

TEST_CASE("a particle that rests on one floor is put on a higher one that it is inside") {
    for (const Module& higher : floors(0.5f)) {
        CAPTURE(higher.index());
        const PlaneCollider lower{.point = {0, -0.003f, 0}};
        CHECK(gap(shoot({earth, lower, higher}, {0, -0.004f, 0}).run(0.1f).only().position, {0, 0, 0}) <
              1e-4);
    }

    Emitter own{Modules{earth, TwoFloors{}}, {.capacity = 1}};
    own.burst(1, {.position = {0, -1, 0}});
    own.update(0.1f);
    REQUIRE(own.size() == 1);
    for (const Particle<>& p : own.particles()) CHECK(p.position.y == about(0.1));
}

TEST_CASE("a lift that passes through the floor picks a particle up, and sets it down") {
    const PlaneCollider floor{.restitution = 0};
    const auto lift_at = [](float y) {
        return PlaneCollider{.point = {0, y, 0}, .restitution = 0, .attached = true};
    };
    Scene rising = shoot({earth, floor, lift_at(-0.505f)}, {});
    carry(rising, {0, 1, 0}, 60);
    CHECK(rising.only().position.y == about(0.495));

    Scene sinking = shoot({earth, floor, lift_at(0.305f)}, {0, 0.305f, 0});
    CHECK(carry(sinking, {0, -1, 0}, 60) == about(0));
}

TEST_CASE("a particle born in a solid that is sunk in the floor comes out above the floor") {
    const BoxCollider crate{{0, 0.4f, 0}, {2, 1, 2}};
    const SphereCollider ball{{0, 0.5f, 0}, 1};
    for (const Module& floor : {Module{PlaneCollider{}}, Module{BoxCollider{{0, -2, 0}, {9, 4, 9}}}}) {
        CAPTURE(floor.index());
        CHECK(gap(shoot({floor, crate}, {0.7f, 0.05f, 0}).run(0.1f).only().position, {1, 0, 0}) < 1e-4);
        CHECK(gap(shoot({floor, ball}, {0, 0.1f, 0}).run(0.1f).only().position, {0, 1.5f, 0}) < 1e-4);
    }
}

TEST_CASE("a particle that slides down a slope to a wall settles there, and glides along the gutter") {
    for (const Vec3 facing : {Vec3{-1, 0, 0}, Vec3{-0.96f, -0.28f, 0}})
        for (const int hertz : any_rate) {
            CAPTURE(facing.y, hertz);
            Scene scene =
                shoot({earth, PlaneCollider{.normal = {0.6f, 0.8f, 0}}, PlaneCollider{.normal = facing}},
                      {-0.4f, 0.3f, 0}, {0, 0, 2});
            scene.run(2, hertz).events.clear();
            CHECK(gap(scene.run(1, hertz).only().position, {0, 0, 6}) < 1e-3);
            CHECK(scene.events.empty());
        }
}

TEST_CASE("each side of a gutter brakes a particle by the load that it bears") {
    // The slope bears 10 / 0.8, and the wall 0.6 of that.
    const Module slope = PlaneCollider{.normal = {0.6f, 0.8f, 0}, .friction = 0.2f};
    const Module wall = PlaneCollider{.normal = {-1, 0, 0}, .friction = 0.1f};
    const float braking = 0.2f * 12.5f + 0.1f * 7.5f;
    for (const std::vector<Module>& gutter : {std::vector<Module>{earth, slope, wall}, {earth, wall, slope}})
        CHECK(gap(shoot(gutter, {}, {0, 0, 3}).run(2).only().position, {0, 0, 9 / (2 * braking)}) < 2e-3);
}

TEST_CASE("a particle that flies just over a ball is not drawn down to it") {
    // Its path is less curved than the ball. Only the straight line between the ends cuts it.
    const Sprite s = shoot({earth, SphereCollider{}}, {0, 1.002f, 0}, {3.5f, 0, 0}).run(0.1f, 10).only();
    CHECK(gap(s.position, {0.35f, 0.952f, 0}) < 1e-5);
    CHECK(gap(s.velocity, {3.5f, -1, 0}) < 1e-5);
}

TEST_CASE("a still particle that is put out of a retreating collider stays still, and strikes no other") {
    for (int i = 1; i <= 20; ++i) {
        const float tilt = 0.037f * static_cast<float>(i);
        Scene scene = shoot({PlaneCollider{.point = {0, -100, 5}, .normal = {0, 0.02f, -1}},
                             PlaneCollider{.normal = {tilt, 1, 0.3f}, .attached = true}},
                            {0, -100, 0});
        carry(scene, {-310, -770, 130}, 1);
        CAPTURE(i);
        CHECK(scene.only().velocity == glm::vec3{0, 0, 0});
        CHECK(scene.events.empty());
    }
}

TEST_CASE("particles that friction has stopped raise no event when the force lets go of them") {
    for (const float after : {0.0f, 10.0f}) {
        Scene scene{
            {earth, Box{}, BoxVelocity{{-1, 1}, -0.6f, {-1, 1}},
             PlaneCollider{.point = {0, 2, 0}, .normal = {0.2f, 1, 0.3f}, .restitution = 0, .friction = 1}},
            200};
        scene.run(0.5f, 2).events.clear();
        scene.emitter.edit_policy([&](AnyModules& any) { any.modules[0] = ConstantForce{{0, after, 0}}; });
        CHECK(scene.run(1).events.empty());
    }
}

} // namespace rig
