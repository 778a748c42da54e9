#include "checks.hpp"

namespace world_test {

TEST_CASE("The budget comes off the lowest priority first, and then off the newest play") {
    const Effect effect{solved({.burst = {10}})};
    World world{{.budget = 25}};
    const std::array handles{world.play(effect, {.priority = -1}), world.play(effect), world.play(effect),
                             world.play(effect, {.priority = 5})};
    world.update(0.1f);
    const std::array<std::size_t, 4> expected{0, 10, 5, 10};
    for (std::size_t i = 0; i < 4; ++i) CHECK(world[handles[i]].size() == expected[i]);
    CHECK(sprites(world, handles[2]).back().id == 4);
    CHECK((world.stats().dropped.budget == 15 && world.stats().dropped.capacity == 0));
}

TEST_CASE("Sleepers do not count against the budget") {
    const Effect effect{solved({.burst = {10}})};
    World world{{.budget = 10}};
    const Handle sleeper = world.play(effect, {.priority = -1});
    world.update(0.1f);
    world[sleeper].sleep();
    world.play(effect);
    world.update(0.1f);
    const wick::WorldStats stats = world.stats();
    CHECK((stats.instances == 2 && stats.asleep == 1 && stats.particles == 10 && stats.dropped.budget == 0));
}

TEST_CASE("Each loss is counted under the limit to raise, through restarts and after the instance ends") {
    const Effect effect{
        solved({.burst = {10}, .life = 0.5f}, {}, {.capacity = 7, .events = {.capacity = 5}})};
    World world{{.max_instances = 1, .max_events = 4}};
    const Handle h = world.play(effect, {.keep = true});
    CHECK_FALSE(world[world.play(effect)]);
    run(world, 0.6, 5);
    CHECK((world[h].dropped() == 3 && world[h].overflowed() == 2 && world.events().size() == 4));
    world[h].restart();
    run(world, 0.6, 5);
    world[h].stop();
    world.update(0.1f);
    const wick::WorldStats stats = world.stats();
    CHECK((stats.instances == 0 && stats.particles == 0));
    CHECK((stats.dropped.capacity == 6 && stats.dropped.budget == 0));
    CHECK((stats.overflowed.capacity == 4 && stats.overflowed.max_events == 2));
    CHECK((stats.refused.max_instances == 1 && stats.refused.error == 0));
    CHECK(world[world.play(effect)]);
}

TEST_CASE("300 plays a second allocate nothing once the world is reserved or warm") {
    const bool reserved = GENERATE(true, false);
    const Effect effect = fireworks(1);
    const wick::View view = camera();
    World world{{.budget = 600}};
    std::vector<wick::Billboard> billboards(600);
    std::vector<wick::Vertex> vertices(2400);
    std::vector<wick::Run> runs(600);
    std::size_t drawn = 0;
    const auto play_for = [&](int frames, int plays) {
        for (int frame = 0; frame < frames; ++frame) {
            for (int i = 0; i < plays; ++i) world[world.play(effect)].burst(1, {.tint = {1, 0, 0, 1}});
            world.update(0.05f);
            drawn += world.write(billboards, runs, view).count + world.write(vertices, runs, view).count;
        }
    };
    if (reserved)
        world.reserve(effect, 200);
    else
        CHECK(allocations_in([&] { play_for(12, 20); }) > 0);
    CHECK(allocations_in([&] { play_for(20, 15); }) == 0);
    CHECK(drawn > 10000);
}

TEST_CASE("An empty world updates and writes without allocating") {
    World world;
    CHECK(allocations_in([&] {
              world.update(1);
              world.write(std::span<wick::Billboard>{}, {}, {});
          }) == 0);
}

TEST_CASE("Shrinking frees the idle pools, and leaves those in use") {
    const Effect effect{solved({.rate = {8}})};
    World world;
    world.reserve(effect, 3);
    const Handle h = world.play(effect);
    world.shrink_to_fit();
    CHECK(allocations_in([&] { world.play(effect); }) > 0);
    world.update(1);
    CHECK(world[h].size() == 8);
}

} // namespace world_test
