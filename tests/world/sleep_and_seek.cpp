#include "checks.hpp"

namespace world_test {
namespace {

const wick::Velocity scatter{{0, 1, 0}, {1, 2}, 3};

/// Gets to a time by sleeping or by seeking.
Handle skip_to(World& world, const Effect& effect, float seconds, bool sleeps) {
    const Handle h = world.play(effect, {.seed = 1});
    world.update(1.0f / 60);
    if (!sleeps) {
        world[h].seek(seconds);
        return h;
    }
    world[h].sleep();
    for (int i = 0; i < 4; ++i) world.update((seconds - 1.0f / 60) / 4);
    world[h].wake();
    return h;
}

void expect_skip_to_match_running(const Effect& effect, float seconds) {
    World plain;
    const Handle ran = plain.play(effect, {.seed = 1});
    run(plain, seconds, 10);
    for (const bool sleeps : {false, true}) {
        World world;
        const Handle h = skip_to(world, effect, seconds, sleeps);
        for (std::size_t layer = 0; layer < effect.layers().size(); ++layer) {
            CAPTURE(sleeps, layer);
            CHECK_FALSE(sprites(plain, ran, layer).empty());
            CHECK(agree(sprites(plain, ran, layer), sprites(world, h, layer)));
        }
    }
}

} // namespace

TEST_CASE("A population with a formula skips to just what running gives") {
    const Recipe motes{.life = {0.5f, 2}, .velocity = scatter, .force = {0, -1}, .drag = 1, .population = 20};
    expect_skip_to_match_running({solved_endless(motes)}, GENERATE(0.33f, 30.03f));
}

TEST_CASE("A chain of layers with formulas skips to just what running gives") {
    const MakeLayer make = GENERATE(as<MakeLayer>{}, &solved, &solved_endless);
    expect_skip_to_match_running(
        {make({.rate = {3}, .life = {0.5f, 1}, .velocity = scatter, .population = 4}, {},
              {.capacity = 8, .sub_emitters = {{.layer = "star", .count = 3, .inherit_velocity = 0.5f}}}),
         solved({.life = {0.4f, 0.9f}, .velocity = scatter}, {},
                {.name = "star", .capacity = 40, .trails = {{"dust", 5}}}),
         solved({.life = {0.2f, 0.6f}, .velocity = scatter}, {}, {.name = "dust", .capacity = 120})},
        12.03f);
}

TEST_CASE("Marks that last for ever are all there after a skip") {
    expect_skip_to_match_running({solved({.rate = {4}, .life = 0.6f, .velocity = scatter}, {},
                                         {.capacity = 4, .sub_emitters = {{.layer = "mark"}}}),
                                  solved({}, {}, {.name = "mark"})},
                                 30.03f);
}

TEST_CASE("Orbits keep their size through ten minutes of sleep") {
    // At speed 2, a pull of 4 holds a circle of radius 1.
    World world;
    const Handle h = skip_to(
        world,
        {stepped_endless(
            {.burst = {2}, .velocity = {{0, 1, 0}, 2}, .offset = {1, 0}, .attractor = {.strength = 4}}, {},
            {.capacity = 2})},
        600, true);
    REQUIRE(world[h].size() == 2);
    for (const wick::Sprite& s : sprites(world, h)) CHECK(glm::length(s.position) == about(1, 0.01));
}

TEST_CASE("Long-lived stepped smoke has its full height and count after a skip") {
    const auto [is_population, is_alone] =
        GENERATE(std::pair{false, false}, std::pair{true, false}, std::pair{true, true});
    const Recipe column{.rate = {is_population ? 0.0f : 1.0f},
                        .life = 20,
                        .velocity = {{0, 1, 0}, 1},
                        .population = is_population ? 20 : 0};
    const wick::Modules lone{wick::Population{20}, wick::Lifespan{20}, column.velocity, column.attractor};
    World world;
    const Handle h =
        skip_to(world, {is_alone ? wick::layer(lone) : stepped_endless(column, {}, {.capacity = 24})},
                1000.5f, is_population);
    const std::vector<wick::Sprite> all = sprites(world, h);
    REQUIRE(all.size() == 20);
    CHECK(all.front().age > 19);
    for (const wick::Sprite& s : all) CHECK(s.position.y == about(s.age, 0.01));
}

TEST_CASE("Smoke in a pool that is far too large for it has its full height after a skip") {
    const bool is_population = GENERATE(false, true);
    const wick::Velocity rising{{0, 1, 0}, 1};
    const wick::LayerSettings roomy{.capacity = 200'000};
    const wick::Modules lone{wick::Population{20}, wick::Lifespan{5}, rising, wick::Attractor{.strength = 0}};
    World world;
    const Handle h =
        skip_to(world,
                {is_population ? wick::layer(lone, {}, roomy)
                               : stepped({.rate = {4}, .life = 5, .velocity = rising}, {}, roomy)},
                100.1f, false);
    REQUIRE(world[h].size() == 20);
    for (const wick::Sprite& s : sprites(world, h)) CHECK(s.position.y == about(s.age, 0.01));
}

TEST_CASE("Seeking to the present changes nothing") {
    World world;
    const Handle h = world.play({stepped({.velocity = scatter})}, {.keep = true});
    for (int frame = 1; frame <= 40; ++frame) {
        world[h].burst(1);
        world.update(frame % 8 == 0 ? 123.4f : 1.0f / 60);
        const std::vector<wick::Sprite> before = sprites(world, h);
        const double time = world[h].time();
        world[h].seek(static_cast<float>(time));
        REQUIRE(agree(before, sprites(world, h), 0));
        REQUIRE(world[h].time() == time);
    }
    CHECK(world[h].size() == 40);
}

TEST_CASE("With wake_steps, instances catch up over several updates and then show what running gives") {
    std::atomic<int> steps{0};
    Recipe fall{.rate = {10}, .life = 1, .velocity = scatter, .force = {0, -5}};
    World world{{.wake_steps = 10}};
    const Handle awake = world.play({stepped(fall)}, {.seed = 1});
    fall.steps = &steps;
    const Effect counted{stepped(fall)};
    const std::array sleepers{world.play(counted, {.seed = 1}), world.play(counted, {.seed = 1})};
    run(world, 0.1);
    for (const Handle h : sleepers) world[h].sleep();
    run(world, 5.05, 10);
    steps = 0;
    for (const Handle h : sleepers) world[h].wake();
    CHECK((steps == 0 && world.stats().asleep == 2 && world.size() == world[awake].size()));
    int updates = 0;
    for (; world.stats().asleep > 0 && updates < 100; ++updates) {
        steps = 0;
        world.update(1.0f / 60);
        CHECK(steps <= 10 + 3); // And for each, one skip or one ordinary step.
    }
    CHECK((updates >= 12 && updates <= 16));
    for (const Handle h : sleepers) CHECK(agree(sprites(world, awake), sprites(world, h)));
}

TEST_CASE("An instance wakes even if its clock runs faster than wake_steps allows") {
    World world{{.wake_steps = 2}};
    const Handle h = world.play({stepped({.rate = {10}, .life = 0.55f})});
    world[h].set_time_scale(GENERATE(1.0f, 4.0f));
    world[h].sleep();
    run(world, 2, 20);
    world[h].wake();
    run(world, 2, 20);
    CHECK_FALSE(world[h].asleep());
    CHECK(world[h].size() == 5);
}

TEST_CASE("wake_steps also holds where children last for ever") {
    std::atomic<int> steps{0};
    World world{{.wake_steps = 10}};
    const Handle h =
        world.play({stepped({.rate = {1}, .life = 1, .steps = &steps}, {}, {.sub_emitters = {{"mark"}}}),
                    solved({}, {}, {.name = "mark"})});
    world.update(0.01f);
    world[h].sleep();
    world.update(500);
    world[h].wake();
    steps = 0;
    world.update(0.01f);
    CHECK(steps <= 10 + 1);
}

} // namespace world_test
