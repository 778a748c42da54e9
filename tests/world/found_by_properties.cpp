// The smallest examples of faults that tests/property has found.

#include "checks.hpp"

#include <glm/gtc/quaternion.hpp>

namespace world_test {

TEST_CASE("a population with another source replaces the same deaths however long the step is") {
    // The stream leaves nobody alive from 0.25 s after each of its births. The replacement outlasts the gap.
    const auto make = GENERATE(as<MakeLayer>{}, &solved_endless, &stepped_endless);
    const int steps = GENERATE(1, 3, 117);
    World world;
    world.play(Effect{make({.rate = {3}, .life = 0.25f, .population = 1}, {},
                           {.events = {.capacity = 64, .births = true, .deaths = false}})});
    std::vector<double> births;
    for (int i = 0; i < steps; ++i) {
        world.update(1.95f / static_cast<float>(steps));
        for (const wick::Event& event : world.events()) births.push_back(event.time);
    }
    REQUIRE(births.size() == 12);
    for (std::size_t k = 0; k < 6; ++k) {
        CHECK(births[2 * k] == about(static_cast<double>(k) / 3));
        CHECK(births[2 * k + 1] == about(static_cast<double>(k) / 3 + 0.25));
    }
}

TEST_CASE("events of one moment give birth by feed and by id, whichever way their times are rounded") {
    const auto parent = [](float rate, float speed) {
        return stepped({.rate = {rate, 0, 1}, .velocity = {{1, 0, 0}, speed}, .alarm = 1.5f}, {},
                       {.sub_emitters = {{.layer = "child", .on = EventType::custom}}});
    };
    World world;
    const Handle handle =
        world.play(Effect{parent(37, 1), parent(23, -1), solved({}, {}, {.name = "child"})});
    world.update(1.1f);
    world.update(1.7f); // Every alarm rings at its end.
    const std::vector<wick::Sprite> children = sprites(world, handle, 2);
    REQUIRE(children.size() == 37 + 23);
    for (const wick::Sprite& child : children) {
        const auto id = static_cast<double>(child.id);
        CHECK(child.position.x == about(id < 37 ? 2.8 - id / 37 : (id - 37) / 23 - 2.8));
    }
}

TEST_CASE("particles that are born together die in order of id, also at the edge of a step") {
    // At 0.6 s, the first parent's second point ties with the fifth parent's first.
    World world;
    world.play(Effect{solved({.rate = {20, 0.4f}}, {}, {.trails = {{"points", 5}}}),
                      solved({.life = 1}, {}, {.name = "points", .events = {.capacity = 999}})});
    const int hz = GENERATE(30, 60, 144);
    std::uint32_t next = 0;
    for (int frame = 0; frame < 3 * hz; ++frame) {
        world.update(1.0f / static_cast<float>(hz));
        for (const wick::Event& death : world.events()) REQUIRE(death.id == next++);
    }
    CHECK(next >= 4 * (1 + 2 + 3 + 4 + 5 + 6 + 7 + 8));
}

TEST_CASE("a birth's child comes before that of its first trail point, also at the edge of a step") {
    const wick::SubEmitter link{.layer = "child", .on = EventType::birth, .inherit_velocity = 1};
    World world;
    const Handle handle = world.play(Effect{solved({}, {}, {.name = "child"}),
                                            solved({}, {}, {.name = "point", .sub_emitters = {link}}),
                                            solved({.burst = {1, 0.499994f}, .velocity = {{1, 0, 0}, 2}}, {},
                                                   {.sub_emitters = {link}, .trails = {{"point", 1}}})});
    run(world, 1, GENERATE(1, 2));
    const std::vector<wick::Sprite> children = sprites(world, handle);
    REQUIRE(children.size() == 2);
    CHECK(is_at(children[0].velocity, {2, 0, 0}));
    CHECK(is_at(children[1].velocity, {0, 0, 0}));
}

TEST_CASE("what points straight down in a turned instance is turned half round about its z axis") {
    const glm::quat turn = glm::angleAxis(GENERATE(0.4f, 1.3f, 2.9f), glm::normalize(glm::vec3{1, 2, 3}));
    const Recipe rising{
        .burst = {1}, .velocity = {{0, 1, 0}, 2}, .floor = {.point = {0, 1, 0}, .normal = {0, -1, 0}}};
    World world;
    const Handle handle = world.play(
        Effect{solved({.velocity = {{1, 0, 0}, 1}}, {}, {.name = "child", .space = wick::Space::local}),
               stepped(rising, {},
                       {.space = wick::Space::local,
                        .sub_emitters = {{.layer = "child", .on = EventType::collision}}})},
        {.rotation = wick::Rotation{turn}});
    world[handle].burst("child", 1, {.direction = Vec3{turn * glm::vec3{0, -1, 0}}});
    run(world, 1);
    const std::vector<wick::Sprite> children = sprites(world, handle);
    REQUIRE(children.size() == 2);
    for (const wick::Sprite& child : children) CHECK(is_at(child.velocity, turn * glm::vec3{-1, 0, 0}));
}

TEST_CASE("a particle that nothing presses to a tilted plane glides along it, and raises no event") {
    const glm::vec3 normal = glm::normalize(glm::vec3{2, 3, 1});
    const glm::vec3 glide = glm::vec3{3, -2, 0} * GENERATE(0.0f, 1.0f);
    const glm::vec3 drift = glm::vec3{1, 2, -3} * GENERATE(0.0f, 1.0f);
    const Recipe behind{.burst = {40},
                        .radius = 0.4f,
                        .velocity = {{3, -2, 0}, glm::length(glide)},
                        .inherit = 1,
                        .floor = {.point = normal, .normal = normal, .attached = true}};
    World world;
    const Handle handle = world.play(Effect{stepped(behind, {}, {.events = {.capacity = 999}})}, at(0));
    std::vector<wick::Sprite> first;
    std::size_t events = 0;
    for (int frame = 1; frame <= 11; ++frame) {
        world[handle].move_to(drift * (0.1f * static_cast<float>(frame)));
        world.update(0.1f);
        events += world.events().size();
        if (frame == 1) first = sprites(world, handle);
    }
    CHECK(events == 0);
    const std::vector<wick::Sprite> last = sprites(world, handle);
    REQUIRE(last.size() == 40);
    for (std::size_t i = 0; i < last.size(); ++i)
        CHECK(is_at(last[i].position, first[i].position + glide + drift, 1e-3f));
}

namespace {

/// Particles that fall on a deadly floor, in a box that follows the emitter and wraps them along x.
Effect falling_on(float floor, int burst, int population) {
    const wick::Modules falling{wick::Burst{burst},
                                wick::Population{population},
                                wick::Velocity{{0, -1, 0}, 4},
                                wick::InheritVelocity{},
                                wick::PlaneCollider{.point = {0, floor, 0}, .kill = true},
                                wick::Wrap{.size = {2, 0, 0}, .attached = true}};
    return {
        wick::layer(falling, {}, {.capacity = 20'000, .events = {.capacity = 1000, .collisions = false}})};
}

} // namespace

TEST_CASE("a population that is killed at birth is tried a few times in a step, and not thousands") {
    World world;
    const Handle handle = world.play(falling_on(1, 0, 5), at(0));
    world.update(1.0f / 60);
    CHECK(world.events().size() >= 5);
    CHECK(world.events().size() <= 200); // Forty tries for each.

    world[handle].teleport({0, 100, 0});
    run(world, 0.1);
    CHECK(world.size() == 5);
}

TEST_CASE("a population that is killed microseconds after birth is tried no more often") {
    World world;
    const Handle handle = world.play(falling_on(-1e-5f, 0, 5), at(0));
    world.update(1.0f / 60);
    const std::uint64_t deaths = world.events().size() + world[handle].overflowed();
    CHECK(deaths >= 5);
    CHECK(deaths <= 200);
}

TEST_CASE("a population that is killed a tenth of a millisecond after birth is replaced every time") {
    World world;
    world.play(falling_on(-4e-4f, 0, 5), at(0));
    world.update(0.01005f);
    CHECK(world.events().size() == 500);
}

TEST_CASE("a large population that is killed at birth is tried about once for each member") {
    constexpr int count = 20'000;
    World world;
    const Handle handle = world.play(falling_on(1, 0, count), at(0));
    world.update(1.0f / 60);
    const std::uint64_t deaths = world.events().size() + world[handle].overflowed();
    CHECK(deaths >= count);
    CHECK(deaths <= 2 * count + 4096 + 1);
}

TEST_CASE("an attached region meets a particle that dies on contact where the emitter was then") {
    World world;
    const Handle handle = world.play(falling_on(-1, 1, 0), at(0));
    world[handle].move_to({10, 0});
    world.update(1);
    REQUIRE(world.events().size() == 1);
    CHECK(is_at(world.events()[0].position, {2.5f, -1, 0}));
}

TEST_CASE("a collider of the world moves by the world's clock, and not by an instance's") {
    World world;
    const wick::InfluenceHandle floor = world.add(wick::PlaneCollider{.point = {0, -1, 0}, .restitution = 1});
    const Handle handle =
        world.play(Effect{wick::layer(wick::Modules{wick::Lifespan{9}, wick::WorldColliders{}})}, at(0));
    world[handle].burst(1, {.velocity = {0, -1, 0}});
    const auto raise_floor = [&](int frames) { // At 1 unit/s.
        for (int i = 1; i <= frames; ++i) {
            world.move_to(floor, {0, static_cast<float>(i) / 10, 0});
            world.update(0.1f);
        }
    };
    SECTION("so it stands still through a seek") {
        raise_floor(1);
        world[handle].seek(2);
        CHECK(is_at(only_sprite(world, handle).velocity, {0, 1, 0}));
    }
    SECTION("and through a prewarm") {
        raise_floor(1);
        world[handle].prewarm(2);
        CHECK(is_at(only_sprite(world, handle).velocity, {0, 1, 0}));
    }
    SECTION("and is twice as fast to an instance at half speed") {
        world[handle].set_time_scale(0.5f);
        raise_floor(10);
        CHECK(is_at(only_sprite(world, handle).velocity, {0, 1 + 2 * 2, 0}));
    }
}

namespace {

/// By default one particle, which sets out along x at a speed of 1 and lives for 2 s.
struct Steered {
    int burst = 1;
    wick::MinimumCount minimum{.count = 0};
    wick::Lifespan life{2};
    wick::Velocity velocity{{1, 0, 0}, 1};
    wick::Curve pace{};
    float drag = 0;
    wick::PlaneCollider floor{.point = {0, -1e6f, 0}};

    [[nodiscard]] wick::Layer layer(const wick::LayerSettings& settings = {}) const {
        return wick::layer(wick::Modules{wick::Burst{burst}, minimum, life, velocity,
                                         wick::InheritVelocity{1}, wick::SpeedOverLife{{.curve = pace}},
                                         wick::Drag{drag}, floor},
                           {}, settings);
    }
};

/// Its floor is 0.05 below it.
auto path_emitter(const wick::Velocity& velocity, const wick::FollowPath& path, float gravity) {
    return wick::Emitter{wick::Modules{wick::Lifespan{9}, velocity, path,
                                       wick::ConstantForce{{0, -gravity, 0}},
                                       wick::PlaneCollider{.point = {0, -0.05f, 0}, .restitution = 0}}};
}

/// A pace that drops from 1 to 0 at an age, in a life of 2 s.
wick::Curve stop_at(float age) { return {{age / 2, 1}, {age / 2, 0}}; }

} // namespace

TEST_CASE("drag leaves a stepped course alone, however long the step is") {
    World world;
    const Handle handle = world.play(Effect{Steered{.pace = {0, 1}, .drag = 5}.layer()});
    run(world, 1.5, GENERATE(2, 60));
    CHECK(is_at(only_sprite(world, handle).position, {1.5f * 1.5f / 4, 0, 0}));
    CHECK(is_at(only_sprite(world, handle).velocity, {1.5f / 2, 0, 0}));
}

TEST_CASE("a trail keeps to its parent's course within a step") {
    World world;
    const Handle handle =
        world.play(Effect{Steered{.pace = stop_at(0.35f)}.layer({.trails = {{"trail", 10}}}),
                          solved({}, {}, {.name = "trail"})});
    world.update(0.95f);
    const std::vector<wick::Sprite> points = sprites(world, handle, 1);
    REQUIRE(points.size() >= 9);
    for (const wick::Sprite& point : points)
        CHECK(point.position.x == about(std::min(0.95f - point.age, 0.35f)));
}

TEST_CASE("a bounce turns the starting velocity as it is seen from the surface") {
    // It falls at 2 to a floor that is 1 below, rises from there for 0.75 s, and then keeps up with the
    // floor.
    const float lift = GENERATE(0.0f, 3.0f, -1.0f);
    const Steered ball{.velocity = {{0, -1, 0}, 2},
                       .pace = stop_at(1.25f),
                       .floor = {.point = {0, -1, 0}, .restitution = 1, .attached = true}};
    World world;
    const Handle handle = world.play(Effect{ball.layer()}, at(0));
    travel(world, handle, {0, lift, 0}, 1.5);
    CHECK(is_at(only_sprite(world, handle).position, {0, lift * 1.5f + 0.5f, 0}, 1e-3f));
    CHECK(is_at(only_sprite(world, handle).velocity, {0, lift, 0}, 1e-3f));
}

TEST_CASE("an emitter's course that is edited bends from then on") {
    wick::Emitter emitter{wick::Modules{wick::Lifespan{9}, wick::ForceOverLife{{.from = 2, .to = 2}}}};
    emitter.burst(1);
    emitter.update(1); // It is then at a height of 1, and rises at 2.
    emitter.edit_policy([](wick::ForceOverLife& lift) { lift.acceleration = {.from = -4, .to = -4}; });
    emitter.update(0.5f);
    CHECK(is_at((*emitter.particles().begin()).position, {0, 1.5f, 0}));
}

TEST_CASE("a launch along z does not turn a path, however the emitter is turned") {
    const glm::quat turn = glm::angleAxis(GENERATE(0.3f, 1.1f, 2.3f), glm::normalize(glm::vec3{1, 2, 3}));
    auto emitter = path_emitter({{0, 0, 1}, 2}, {.along_velocity = true}, 0);
    emitter.rotate_to(turn);
    emitter.burst(1);
    emitter.update(1);
    CHECK(is_at((*emitter.particles().begin()).position, turn * glm::vec3{2, 0, 0}));
}

TEST_CASE("a particle that lands keeps its pace along its path") {
    auto emitter = path_emitter({{0, -1, 0}, 2}, {.path = {{0, 0, 0}, {1, 0, 0}, {1, 0, 2}}}, 10);
    emitter.burst(1);
    for (int i = 0; i < 60; ++i) emitter.update(1.0f / 60);
    // While it touches the floor, it cuts a corner by up to a step.
    CHECK(is_at((*emitter.particles().begin()).position, {1, -0.05f, 1}, 2.0f / 60));
}

TEST_CASE("a minimum count is made up at once, whatever the chance of a birth and the quality") {
    const float quality = GENERATE(1.0f, 0.5f);
    Steered some{.burst = 0, .minimum = {.count = 40}, .life = wick::Lifespan{0.3f}};
    some.life.chance = GENERATE(1.0f, 0.5f);
    World world;
    world.set_quality(quality);
    const Handle handle = world.play(Effect{some.layer()});
    run(world, 0.4, GENERATE(7, 60));
    CHECK(static_cast<float>(world.size()) == 40 * quality);
    for (const wick::Sprite& sprite : sprites(world, handle)) CHECK(sprite.age == about(0.1));
}

TEST_CASE("a minimum count does not make up a death at its end, where a step starts") {
    World world;
    world.play(
        Effect{Steered{.burst = 0, .minimum = {.count = 3, .duration = 0.5f}, .life = wick::Lifespan{0.25f}}
                   .layer()});
    run(world, 0.375, 8);
    CHECK(world.size() == 3);
    run(world, 0.25, 8);
    CHECK(world.size() == 0);
}

TEST_CASE("a prewarm is run where the effect was played, and a move then takes the first step") {
    World world;
    const Handle handle = world.play(Effect{{solved({.rate = {10}})}, {}, 1}, at(0));
    world[handle].move_to({9, 0, 0});
    world.update(0.45f);
    REQUIRE(world.size() == 15);
    for (const wick::Sprite& sprite : sprites(world, handle))
        CHECK(sprite.position.x == about(std::max(0.45f - sprite.age, 0.0f) * 20));
}

TEST_CASE("a prewarm waits through each kind of pause") {
    World world;
    const Handle handle = world.play(Effect{{solved({.rate = {10}})}, {}, 1}, at(0));
    world.update(0);
    world.set_time_scale(0);
    world[handle].move_to({5, 0, 0});
    world.update(0.1f);
    CHECK(world.size() == 0);
    world.set_time_scale(1);
    world.update(0.05f);
    REQUIRE(world.size() == 11);
    for (const wick::Sprite& sprite : sprites(world, handle)) CHECK(sprite.position.x == 5);
}

} // namespace world_test
