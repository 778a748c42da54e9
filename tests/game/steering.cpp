// Motion that is given for each age, alone and with forces, colliders and the game's controls.

#include "files.hpp"

namespace game_test {
namespace {

/// A region that kills nothing, and so makes a layer step.
constexpr const char* stepping = R"(, {"kill_sphere": {"radius": 1e6, "outside": true}})";
#define WICK_SOLVED_OR_STEPPED GENERATE(as<std::string>{}, "", stepping)

/// One particle that lives 2 s, and sets out along +x at 3.
std::string runner(const std::string& modules) {
    return R"({"burst": 1}, {"lifespan": 2}, {"box_velocity": {"x": 3}}, )" + modules;
}

wick::Sprite runner_after(const std::string& modules, double seconds, int hz = 60,
                          const wick::PlayOptions& options = at(0)) {
    const std::vector<wick::Sprite> all = played(runner(modules), seconds, hz, options);
    REQUIRE(all.size() == 1);
    return all[0];
}

} // namespace

TEST_CASE("A speed over life goes as far as its integral, at any rate") {
    const int hz = WICK_ANY_RATE;
    const std::string path = WICK_SOLVED_OR_STEPPED;
    // 3 (1 - t/2) integrates to 3 (t - t^2/4).
    const wick::Sprite slowed = runner_after(R"({"speed_over_life": {"from": 1, "to": 0}})" + path, 1, hz);
    CHECK(is_at(slowed.position, {2.25f, 0}));
    CHECK(is_at(slowed.velocity, {1.5f, 0}));
    // It stands for a second, and then goes backward.
    const wick::Sprite late =
        runner_after(R"({"speed_over_life": {"to": -2, "curve": [[0.5, 0], [0.5, 1]]}})" + path, 1.5, hz);
    CHECK(is_at(late.position, {-3, 0}, 2e-3f));
}

TEST_CASE("A velocity and a force over life add to what forces give, and drag leaves them alone") {
    const int hz = WICK_ANY_RATE;
    const wick::Sprite s = runner_after(R"({"drag": 2}, {"velocity_over_life": {"from": 1, "to": 5}},
        {"force_over_life": {"to": 12, "direction": [0, 0, 1]}})" +
                                            WICK_SOLVED_OR_STEPPED,
                                        1, hz);
    // x is that of drag alone, y' = 1 + 2t, and z'' = 6t.
    CHECK(is_at(s.position, {1.5f * (1 - std::exp(-2.0f)), 2, 1}, 4e-3f));
    CHECK(is_at(s.velocity, {3 * std::exp(-2.0f), 3, 3}, 4e-3f));
}

TEST_CASE("A life without end keeps the first value of a course") {
    const auto all =
        played(R"({"burst": 1}, {"lifespan": "forever"}, {"force_over_life": {"from": 2, "to": 50}},
                              {"orbit": {"from": 1, "to": 9, "speed": 0, "angle": 0}})",
               3);
    CHECK(is_at(all.at(0).position, {1, 9}, 1e-3f));
    CHECK(is_at(all.at(0).velocity, {0, 6}, 1e-3f));
}

TEST_CASE("A steady turn of the direction makes a circle, in the emitter's frame") {
    const std::string half_turn = R"({"direction_over_life": {"to": "360deg", "turn_sprite": true}})";
    constexpr float across = 6 / wick::pi;
    const wick::Sprite s = runner_after(half_turn, 1, WICK_ANY_RATE);
    CHECK(is_at(s.position, {0, across}, 0.01f));
    CHECK(is_at(s.velocity, {-3, 0}, 1e-3f));
    CHECK(s.rotation == about(wick::pi));
    const wick::Sprite mirrored =
        runner_after(half_turn, 0.5, 60, {.position = {0, 0}, .axis_scale = {-2, 2, 2}});
    CHECK(is_at(mirrored.position, {-across, across}, 0.01f));
    CHECK(mirrored.rotation == about(-wick::pi / 2));
    // With a speed of 3t/2, the way to t = 1 is the integral of that times e^(i pi t).
    const wick::Sprite both = runner_after(half_turn + R"(, {"speed_over_life": {}})", 1, 144);
    CHECK(is_at(both.position, {-3 / (wick::pi * wick::pi), 1.5f / wick::pi}, 1e-3f));
}

TEST_CASE("An orbit is there from birth, and turns and scales with the emitter") {
    const Effect effect =
        effect_with(R"({"lifespan": 2}, {"orbit": {"from": 4, "to": 0, "speed": "90deg", "angle": 0}})" +
                        WICK_SOLVED_OR_STEPPED,
                    R"("name": "moon")");
    World world;
    const Handle h =
        world.play(effect, {.position = {10, 0}, .direction = {-1, 0}, .scale = 2, .keep = true});
    world[h].burst("moon", 1);
    CHECK(is_at(only_sprite(world, h).position, {10, 8}));
    run(world, 1, WICK_ANY_RATE);
    CHECK(is_at(only_sprite(world, h).position, {6, 0}, 1e-3f));
    CHECK(is_at(only_sprite(world, h).velocity, {4, -2 * wick::pi}, 0.01f));
}

TEST_CASE("A path is followed by its length, round its corners") {
    const int hz = WICK_ANY_RATE;
    const std::string path = WICK_SOLVED_OR_STEPPED;
    const std::string stair = R"({"follow_path": {"path": [[0, 0], [1, 0], [1, 1]])";
    CHECK(is_at(runner_after(stair + "}}" + path, 0.5, hz).position, {1, 0.5f}, 1e-3f));
    CHECK(is_at(runner_after(stair + "}}" + path, 1.5, hz).position, {1, 3.5f}, 1e-3f));
    CHECK(is_at(runner_after(stair + R"(, "loop": true}})" + path, 1.5, hz).position, {2.5f, 2}, 1e-3f));
    CHECK(is_at(runner_after(stair + R"(, "spacing": 2}})" + path, 1, hz).position, {1, 0.5f}, 1e-3f));
    const wick::Sprite slowed =
        runner_after(R"({"speed_over_life": {"from": 1, "to": 0}}, )" + stair + "}}" + path, 1, hz);
    CHECK(is_at(slowed.position, {1, 1.25f}, 1e-3f));
    CHECK(is_at(slowed.velocity, {0, 1.5f}, 1e-3f));
    const std::string upward = R"({"box_velocity": {"x": -3, "y": 3}}, )";
    CHECK(is_at(runner_after(upward + stair + R"(, "along_velocity": true}})" + path, 0.5, hz).position,
                {-0.5f, 1}, 1e-3f));
}

TEST_CASE("A speed over life goes on slowing what has bounced") {
    const auto against_wall = [](const std::string& restitution) {
        return runner_after(R"({"speed_over_life": {"from": 1, "to": 0}},
            {"plane_collider": {"point": [1, 0], "normal": [-1, 0], "restitution": )" +
                                restitution + "}}",
                            1.9, 144);
    };
    // Of a way of 2.9925, 1 is before the wall.
    CHECK(is_at(against_wall("1").position, {-0.9925f, 0}, 0.01f));
    CHECK(is_at(against_wall("0.5").velocity, {-0.075f, 0}, 0.01f));
    CHECK(is_at(against_wall("0").position, {1, 0}, 0.01f));
}

TEST_CASE("No course goes through a floor") {
    const auto all = played(R"({"rate": 200}, {"lifespan": 2}, {"velocity_over_life": {"to": [-90, -30]}},
        {"orbit": {"to": 5, "speed": [-20, 20]}}, {"plane_collider": {"point": [0, -1], "restitution": 0.3}})",
                            2, WICK_ANY_RATE);
    CHECK(mean_of(all, [](const wick::Sprite& s) { return s.position.y < -1.0001f; }) == 0);
    CHECK(mean_of(all, [](const wick::Sprite& s) { return s.position.y < -0.5f; }) > 0.3);
}

TEST_CASE("Children are born where a course has led, and its pace leaves an inherited velocity alone") {
    World world;
    const Handle h =
        world.play(effect_of(R"({"sub_emitters": [{"layer": "ash", "inherit_velocity": 1}], "modules": [)" +
                             runner(R"({"speed_over_life": {"from": 0, "to": 1}})" + WICK_SOLVED_OR_STEPPED) +
                             R"(]}, {"name": "ash", "modules": [{"speed_over_life": {"to": 0}}]})"),
                   at(0));
    run(world, 2.5, WICK_ANY_RATE);
    CHECK(is_at(only_sprite(world, h, 1).position, {4.5f, 0}, 1e-3f));
}

TEST_CASE("A parameter bends a course from now on, with no jump") {
    World world;
    const Handle h =
        world.play(effect_of(R"({"modules": [)" +
                                 runner(R"({"force_over_life": {"from": "$lift", "to": "$lift"}})" +
                                        WICK_SOLVED_OR_STEPPED) +
                                 "]}",
                             R"({"lift": 2})"),
                   at(0));
    run(world, 1);
    world[h].set_parameter("lift", -4.0f);
    CHECK(is_at(only_sprite(world, h).position, {3, 1}));
    run(world, 0.5);
    CHECK(is_at(only_sprite(world, h).position, {4.5f, 1.5f}));
}

TEST_CASE("Thrust speeds a particle up along its way, and damping stops it for good") {
    const int hz = WICK_ANY_RATE;
    CHECK(
        is_at(runner_after(R"({"box_velocity": {"y": 4}}, {"thrust": 10})", 1, hz).position, {6, 8}, 1e-3f));
    const wick::Sprite stopped = runner_after(R"({"thrust": -3})", 1.9, hz);
    CHECK(is_at(stopped.position, {1.5f, 0}, 2e-3f));
    CHECK(is_at(stopped.velocity, {}));
}

TEST_CASE("Each particle has its own share of an attractor and a vortex") {
    const auto all =
        played(R"({"burst": 2000}, {"point": [1000, 0]}, {"attractor": {"strength": 2, "scale": [1, 3]}},
                              {"vortex": {"axis": [0, 0, 1], "scale": [-1, 1]}})",
               0.5, 4);
    CHECK(mean_of(all, [](const wick::Sprite& s) { return s.velocity.x < -2.5f; }) == about(0.25, 0.03));
    CHECK(mean_of(all, [](const wick::Sprite& s) { return s.velocity.y > 0.4f; }) == about(0.1, 0.03));
}

TEST_CASE("Courses in C++ are those of a file") {
    using namespace wick;
    const Modules twin{Timeline{.duration = {0.2f, 0.4f}, .per_second = 50},
                       OverCycle{.factor = {.from = 1, .to = 2}}, Velocity2D{.speed = {1, 2}, .spread = 1},
                       SpeedOverLife{{.from = {1, 2}, .to = 0}}, Orbit{.speed = {1, 5}}};
    World world;
    const Handle compiled = world.play(Effect{layer(twin)}, {.position = {1, 2}, .seed = 3});
    const Handle loaded = world.play(effect_with(R"({"timeline": {"duration": [0.2, 0.4], "per_second": 50}},
        {"over_cycle": {"from": 1, "to": 2}}, {"velocity_2d": {"speed": [1, 2], "spread": 1}},
        {"speed_over_life": {"from": [1, 2], "to": 0}}, {"orbit": {"speed": [1, 5]}})"),
                                     {.position = {1, 2}, .seed = 3});
    run(world, 3);
    CHECK(world[compiled].size() > 50);
    CHECK(agree(sprites(world, compiled), sprites(world, loaded), 0));
    STATIC_REQUIRE(detail::traits_of<decltype(twin)>.closed_form);
    STATIC_REQUIRE(detail::traits_of<Modules<Drag, VelocityOverLife, ForceOverLife, FollowPath>>.closed_form);
}

} // namespace game_test
