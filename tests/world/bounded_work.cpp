// Whatever an effect asks for, a step or a seek costs bounded work. Work is counted in calls of hooks.

#include "checks.hpp"

namespace world_test {
namespace {

/// Counts calls, and ends a test that would otherwise never end.
struct Meter {
    int most;
    int calls = 0;

    std::function<void()> hook() {
        return [this] {
            if (++calls > most) FAIL("more than " << most << " calls");
        };
    }
};

/// Layers that do nothing. They share the effect's spare births, which keeps these tests short.
Effect among_idle_layers(std::vector<wick::Layer> layers) {
    layers.resize(64, solved({}, {}, {.capacity = 1}));
    return Effect{layers};
}

} // namespace

TEST_CASE("A storm of short-lived children costs as much as their pool, and not as their number") {
    Meter meter{6000};
    World world;
    const Handle h = world.play(among_idle_layers(
        {solved({.burst = {200}, .life = 0.01f}, {},
                {.sub_emitters = {{.layer = "child", .count = 1'000'000}}}),
         solved({.life = 0.001f, .on_hook = meter.hook()}, {}, {.name = "child", .capacity = 100})}));
    world.update(1.0f / 60);
    CHECK(meter.calls > 0);
    CHECK(world[h].size() == 0);
}

TEST_CASE("Room for events does not let a small pool run more births") {
    Meter meter{6000};
    World world;
    const Handle h = world.play(among_idle_layers({solved(
        {.rate = {1e6f}, .life = 1e-9f, .on_hook = meter.hook()}, {}, {.capacity = 1, .events = {20'000}})}));
    world.update(1.0f / 60);
    CHECK(world[h].overflowed() > 10'000);
}

TEST_CASE("A population that dies at once costs bounded work, and is still at full strength") {
    Meter meter{8000};
    World world;
    const Handle h = world.play(among_idle_layers(
        {solved_endless({.life = 1e-7f, .on_hook = meter.hook(), .population = 1}, {}, {.capacity = 500})}));
    world.update(1.0f / 60);
    CHECK(world[h].size() == 1);
}

TEST_CASE("A trail costs nothing for the rest of a huge step once its parent is killed") {
    Meter meter{2000};
    World world;
    const Handle h = world.play({stepped({.burst = {3},
                                          .velocity = {{0, -1, 0}, 1},
                                          .on_hook = meter.hook(),
                                          .floor = {.point = {0, -0.0205f}, .kill = true}},
                                         {}, {.trails = {{"trail", 1000}}}),
                                 solved({}, {}, {.name = "trail"})});
    world.update(1e6f);
    CHECK(world[h].size() == 66); // Each leaves 21 on the way, and one at the end.
    CHECK(world[h].dropped() == 0);
}

TEST_CASE("Many trails into one ribbon share its room") {
    const Effect effect{solved({.burst = {1}}, {},
                               {.capacity = 1000, .trails = std::vector<wick::Trail>(256, {"strip", 1000})}),
                        solved({}, ribbon, {.name = "strip", .capacity = 100})};
    World world;
    const std::int64_t before = wick_test::heap_bytes();
    const Handle h = world.play(effect);
    const std::int64_t bytes = wick_test::heap_bytes() - before;
    CHECK(bytes < 300'000);
    world.update(0.0105f);
    CHECK(world[h].size() == 101);
    CHECK(world[h].dropped() == 256 * 11 - 100);
}

TEST_CASE("A seek takes a bounded number of steps, however far it goes") {
    const MakeLayer make = WICK_EITHER_ENDLESS_PATH;
    std::atomic<int> steps{0};
    World world;
    const Handle h = world.play({make({.life = 0.2f, .steps = &steps, .population = 4}, {},
                                      {.capacity = 4, .sub_emitters = {{"child"}}}),
                                 solved({.life = 0.2f}, {}, {.name = "child", .capacity = 8})});
    world[h].seek(GENERATE(1e4f, 1e9f));
    CHECK(steps < 100);
    CHECK(sprites(world, h).size() == 4);
}

TEST_CASE("A seek gives up on frames that a full pool cannot afford") {
    // Thousands of links that never fire make each particle count as heavy, without the test being slow.
    std::atomic<int> steps{0};
    const std::vector<wick::SubEmitter> links(2000, {.layer = "child", .on = EventType::custom});
    World world;
    const Handle h = world.play({stepped({.burst = {1000}, .steps = &steps}, {}, {.sub_emitters = links}),
                                 solved({}, {}, {.name = "child"})});
    world[h].seek(100);
    CHECK(world[h].size() == 1000);
    CHECK(steps < 60); // 2^26 / (1000 * 2000) is 33, and a quarter more are run first.
}

TEST_CASE("A unit of capacity takes no more memory than the manual says") {
    constexpr std::size_t capacity = 10'000;
    const wick::LayerSettings rich{
        .name = "rich", .capacity = capacity, .trails = {{.layer = "tail", .inherit_burst = true}}};
    const Effect effect{solved({}, {}, {.capacity = 1, .trails = {{"rich", 30, true}}}),
                        stepped_endless({}, ribbon, rich),
                        solved({}, ribbon, {.name = "tail", .capacity = 1})};
    World world{{.interpolate = true}};
    const std::int64_t before = wick_test::heap_bytes();
    world.play(effect);
    const std::int64_t bytes = wick_test::heap_bytes() - before;
    // The layer's trail makes its capacity count once more, for deaths.
    CHECK(bytes <= static_cast<std::int64_t>((212 + 168) * capacity + 100'000));
    CHECK(bytes > static_cast<std::int64_t>((212 + 168) * capacity));
}

} // namespace world_test
