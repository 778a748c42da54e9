// The controls of one layer, and what a game can learn of its instances.

#include "files.hpp"

namespace game_test {
namespace {

Effect campfire() {
    return effect_of(
        R"({"name": "flame", "modules": [{"rate": 100}, {"lifespan": 0.1}, {"size": "$size"}], "sub_emitters": [{"layer": "ash"}]},
                        {"name": "smoke", "modules": [{"rate": 100}, {"lifespan": 10}, {"velocity": {"spread": 1}}, {"attractor": {}}]},
                        {"name": "ash", "modules": [{"lifespan": 10}]})",
        R"({"size": 1})");
}

} // namespace

TEST_CASE("A layer has its own tint, rate and switch") {
    World world;
    const Effect effect = campfire();
    const Handle handle = world.play(effect, {.tint = {0.5f, 1, 1}});
    const Handle other = world.play(effect);
    world[handle].layer("smoke").set_tint({0.5f, 0.25f, 1});
    world[handle].layer("smoke").set_rate_scale(0.25f);
    world[handle].set_rate_scale(2);
    world[handle].layer("ash").set_rate_scale(0.5f);
    run(world, 1);
    CHECK(world[handle].layer("smoke").size() == 50);
    CHECK(world[other].layer("smoke").size() == 100);
    CHECK(world[handle].layer("ash").size() == about(90, 2));
    CHECK(is_at(sprites(world, handle, 1).at(0).color, {0.25f, 0.25f, 1}));
    CHECK(is_at(sprites(world, handle, 0).at(0).color, {0.5f, 1, 1}));

    wick::Snapshot snapshot;
    world.save(snapshot);
    const std::size_t ash = world[handle].layer("ash").size();
    world[handle].layer("smoke").set_enabled(false);
    world[handle].layer(2).set_enabled(false);
    world[handle].layer("smoke").burst(5);
    run(world, 1);
    CHECK(world[handle].layer("smoke").size() == 50);
    CHECK(world[handle].layer("ash").size() == ash);
    world.restore(snapshot);
    world.replace(effect, campfire());
    run(world, 1);
    CHECK(world[handle].layer("smoke").size() == 100);

    CHECK(!world[handle].layer("fog"));
    world[handle].layer("fog").set_enabled(false);
    CHECK(world[Handle{}].layer("smoke").size() == 0);
    world.clear();
    CHECK(world[world.play(effect)].layer("smoke").controls().rate_scale == 1);
}

TEST_CASE("A burst sets up each particle, and its value comes back in events") {
    const std::string more = GENERATE("", R"(, {"attractor": {"strength": 0}})");
    World world;
    world.set_quality(0.1f);
    const Handle handle = world.play(
        effect_of(
            R"({"name": "coins", "events": {"capacity": 400, "births": true}, "modules": [{"size": 2})" +
            more + R"(],
        "sub_emitters": [{"layer": "glint", "on": "birth", "inherit_burst": true}]},
        {"name": "glint", "keep_quality": true, "events": {"capacity": 400}, "modules": [{"lifespan": 0.1}]})"),
        {.keep = true});
    world[handle].layer("coins").burst(100, {.position = {0, 5}}, [](wick::Newborn& p) {
        p.position.x = static_cast<float>(p.index);
        p.lifespan = p.index == 99 ? 0 : 0.2f;
        p.scale = 3;
        p.value = 1000 + p.index;
    });
    REQUIRE(world.size() == 99);
    CHECK(sprites(world, handle).at(70).size.x == 6);
    world.update(0.3f);
    CHECK(world.events().size() == 297);
    for (const wick::WorldEvent& event : world.events())
        CHECK(is_at(event.position, {event.value - 1000, 5}));
}

TEST_CASE("Coins always reach a target that moves, and say so") {
    const int hz = WICK_ANY_RATE;
    World world;
    const Handle handle = world.play(effect_of(
        R"({"events": {"capacity": 50, "deaths": false}, "modules": [{"burst": 20}, {"lifespan": [0.5, 1]},
        {"velocity": {"speed": 50, "spread": 3}}, {"constant_force": [0, 90]}, {"homing": {"target": "$score", "delay": 0.2, "tag": 3}}]})",
        R"({"score": [0, 0]})"));
    std::size_t arrived = 0;
    for (int frame = 0; world[handle]; ++frame) {
        const Vec3 score{100 + frame, -40};
        world[handle].set_parameter("score", score);
        world.update(hz > 0 ? 1.0f / static_cast<float>(hz) : 0.7f);
        for (const wick::WorldEvent& event : world.events()) {
            arrived += event.type == EventType::custom && event.tag == 3 ? 1 : 0;
            CHECK(is_at(event.position, score));
        }
    }
    CHECK(arrived == 20);
}

TEST_CASE("Homing takes one steady acceleration, at any frame rate") {
    const int hz = WICK_ANY_RATE;
    World world;
    const Handle handle = world.play(effect_of(
        R"({"modules": [{"burst": 1}, {"lifespan": 2.25}, {"box_velocity": {"y": 4}}, {"homing": {"target": [8, 1], "delay": 0.25}}]})"));
    run(world, 1.25, hz);
    // From (0, 1) at (0, 4), an acceleration of (4, -4) gets there in 2 s.
    CHECK(is_at(only_sprite(world, handle).position, {2, 3}, 1e-3f));
}

TEST_CASE("Instances can be listed, and played again from their times") {
    World world{{.seed = 5}};
    const Effect effect = campfire();
    const Handle first = world.play(effect, {.position = {1, 2},
                                             .rotation = 1.0f,
                                             .tint = {1, 0, 1},
                                             .axis_scale = {-1, 2, 1},
                                             .parameters = {{"size", 4}}});
    const Handle second = world.play(effect);
    world[first].layer("smoke").set_rate_scale(0.5f);
    world[first].set_time_scale(2);
    run(world, 0.505);
    world[second].stop();
    run(world, 0.5);

    World loaded;
    const std::vector<wick::InstanceRecord> records = world.instances();
    REQUIRE(records.size() == 2);
    CHECK(records[0].effect == effect);
    for (const wick::InstanceRecord& record : records) {
        const Handle resumed = loaded.resume(record);
        for (std::size_t layer = 0; layer < 3; ++layer)
            CHECK(agree(sprites(world, record.handle, layer), sprites(loaded, resumed, layer), 0.02f));
        CHECK(loaded[resumed].parameter("size") == world[record.handle].parameter("size"));
    }
    run(world, 0.5);
    run(loaded, 0.5);
    CHECK(loaded.size() == world.size());

    wick::InstanceRecord damaged = records[0];
    damaged.time = std::numeric_limits<double>::quiet_NaN();
    CHECK(!loaded[loaded.resume(damaged)]);
}

TEST_CASE("Stats name the layer that dropped the most, even after its play has ended") {
    World world;
    CHECK(world.stats().dropped.layer == "");
    world.play(effect_of(R"({"capacity": 1, "modules": [{"burst": 3}]})"));
    world.update(0.1f);
    CHECK(world.stats().dropped.layer == "layers[0]");
    const Handle handle = world.play(effect_of(
        R"({"modules": [{"burst": 3}]}, {"name": "sparks", "capacity": 2, "modules": [{"burst": 9}]})"));
    world.update(0.1f);
    CHECK(world[handle].layer("sparks").dropped() == 7);
    world[handle].restart();
    world.clear();
    world.shrink_to_fit();
    CHECK(world.stats().dropped.layer == "sparks");
}

} // namespace game_test
