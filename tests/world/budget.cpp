// A budget sheds work. Work is counted in calls of hooks.

#include "checks.hpp"

namespace world_test {
namespace {

/// Populations of stepped snow, which cost a whole life's steps to start.
struct Snowfall {
    int calls = 0;
    World world;
    std::vector<Handle> handles;

    Snowfall(std::size_t budget, int instances, int each) : world{{.budget = budget}} {
        const Effect snow{stepped_endless(
            {.life = {1, 2}, .on_hook = [this] { ++calls; }, .population = each}, {}, {.capacity = 256})};
        for (int i = 0; i < instances; ++i) handles.push_back(world.play(snow));
        run(world, 0.1, 30);
    }

    double calls_in(double seconds) {
        calls = 0;
        run(world, seconds, 30);
        return calls;
    }
};

} // namespace

TEST_CASE("Populations under a budget cost in proportion to what is left of them") {
    const auto [instances, each] = GENERATE(std::pair{1, 240}, std::pair{3, 80}, std::pair{12, 20});
    Snowfall all{SIZE_MAX, instances, each};
    Snowfall half{120, instances, each};
    CHECK(half.calls_in(1) < 0.7 * all.calls_in(1));
    CHECK(half.world.size() == 120);
    CHECK(half.world.stats().dropped.budget == 120);
}

TEST_CASE("A budget that comes and goes does not seed populations again and again") {
    const int period = GENERATE(2, 10);
    const auto calls_with = [period](std::size_t budget) {
        Snowfall snow{budget, 2, 100};
        const Effect flash{solved({.burst = {150}, .life = 0.05f})};
        double calls = 0;
        for (int frame = 0; frame < 60; ++frame) {
            if (frame % period == 0) snow.world.play(flash, {.priority = 1});
            calls += snow.calls_in(1.0 / 30);
            REQUIRE(snow.world.size() <= budget);
        }
        return calls;
    };
    CHECK(calls_with(200) < 1.5 * calls_with(SIZE_MAX));
}

TEST_CASE("A population grows back when there is room again") {
    Snowfall snow{150, 2, 100};
    CHECK(snow.world[snow.handles[1]].size() == 50);
    const bool sleeps = GENERATE(false, true);
    if (sleeps) snow.world[snow.handles[0]].sleep();
    if (!sleeps) snow.world[snow.handles[0]].stop();
    run(snow.world, 3, 30);
    CHECK(snow.world[snow.handles[1]].size() == 100);
}

TEST_CASE("A population of a high priority takes its share from one of a low priority") {
    const MakeLayer make = WICK_EITHER_ENDLESS_PATH;
    const Effect motes{make({.life = GENERATE(1.0f, wick::forever), .population = 30}, {}, {})};
    World world{{.budget = 40}};
    const Handle low = world.play(motes);
    run(world, 0.1);
    const Handle high = world.play(motes, {.priority = 1});
    run(world, 0.1);
    CHECK((world[high].size() == 30 && world[low].size() == 10));
    world[high].stop();
    world[high].clear();
    run(world, 0.1);
    CHECK(world[low].size() == 30);
}

TEST_CASE("Streams under a budget cost less than without") {
    const auto calls_with = [](std::size_t budget) {
        int calls = 0;
        World world{{.budget = budget}};
        const Effect jet{stepped({.rate = {120}, .life = 1, .on_hook = [&] { ++calls; }})};
        for (int i = 0; i < 2; ++i) world.play(jet);
        run(world, 1.5, 30);
        return calls;
    };
    CHECK(calls_with(60) < calls_with(SIZE_MAX));
}

} // namespace world_test
