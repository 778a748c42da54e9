// Where a strip's head is, and where it breaks.

#include "segments.hpp"

namespace world_test {
namespace {

struct Strips {
    float length = 0;
    float longest = 0;
};

Strips measure(World& world) {
    Strips strips;
    for (const Segment& segment : segments(world)) {
        strips.length += segment.length();
        strips.longest = std::max(strips.longest, segment.length());
    }
    return strips;
}

constexpr wick::Material hidden{.id = 1};

} // namespace

TEST_CASE("A ribbon's head is where its points are born") {
    const bool is_trail = GENERATE(false, true);
    const float scale = GENERATE(1.0f, -2.0f);
    const Recipe tip{.rate = {is_trail ? 0.0f : 20.0f}, .life = 0.5f, .size = 0.1f, .offset = {5, 0}};
    World world;
    const Handle h = world.play({solved({.burst = {is_trail ? 1 : 0}}, hidden,
                                        {.space = wick::Space::local, .trails = {{"tip", 20}}}),
                                 solved(tip, ribbon, {.name = "tip"})},
                                {.position = Vec3{}, .rotation = wick::pi / 2, .scale = scale});
    travel(world, h, {6, 0}, 1);
    REQUIRE_FALSE(segments(world).empty());
    CHECK(is_at(segments(world).back().front(), {6, 5 * scale}, 1e-3f));
    CHECK(is_at(segments(world, {}, 0.5f).back().front(), {5.95f, 5 * scale}, 1e-3f));
    CHECK(measure(world).longest == about(0.3, 1e-3));
    CHECK(world[h].bounds().max.x >= 6);
}

TEST_CASE("A ribbon has a gap where its rate scale was 0") {
    World world;
    const Handle h = world.play({solved({.rate = {20}}, ribbon)}, at(0));
    travel(world, h, {6, 0}, 0.5);
    world[h].set_rate_scale(0);
    travel(world, h, {6, 0}, 0.5);
    CHECK(measure(world).length == about(2.7, 1e-3));
    world[h].set_rate_scale(1);
    travel(world, h, {6, 0}, 0.5);
    CHECK(measure(world).length == about(5.7, 1e-3));
    CHECK(measure(world).longest == about(0.3, 1e-3));
}

TEST_CASE("A ribbon has a gap where its rate's curve is 0, even within one step") {
    const int hz = GENERATE(1, 60);
    World world;
    const Handle h = world.play(
        {solved({.rate = {200, 0, 1, {{0, 1}, {0.39f, 1}, {0.4f, 0}, {0.6f, 0}, {0.61f, 1}}}}, ribbon)},
        at(0));
    travel(world, h, {10, 0}, 1, hz);
    REQUIRE(segments(world).size() > 100);
    for (const Segment& segment : segments(world))
        CHECK((segment.front().x < 4.1f || segment.back().x > 5.9f));
}

TEST_CASE("A ribbon covers only the time between its rate's delay and its end") {
    World world;
    const Handle h = world.play({solved({.rate = {20, 0.25f, 0.5f}}, ribbon)}, at(0));
    travel(world, h, {6, 0}, 1);
    CHECK(segments(world).at(0).back().x == about(1.5));
    CHECK(measure(world).length == about(2.7, 1e-3));
}

TEST_CASE("A ribbon breaks where no hook says that it flows") {
    World world;
    const Handle h = world.play({solved_endless({}, ribbon)}, at(0));
    for (const float tap : {1.0f, 0.0f, 1.0f}) {
        world[h].set_parameter(1, tap);
        travel(world, h, {6, 0}, 0.5);
    }
    CHECK(measure(world).length == about(2.9 + 3, 1e-3));
    CHECK(measure(world).longest == about(0.1, 1e-3));
}

TEST_CASE("A ribbon breaks wherever its source jumps") {
    const bool is_trail = GENERATE(false, true);
    const int jump = GENERATE(0, 1, 2, 3);
    CAPTURE(is_trail, jump);
    World world;
    const Handle h = world.play({solved({.burst = {is_trail ? 1 : 0}, .offset = {0, 5}}, hidden,
                                        {.space = wick::Space::local, .trails = {{"strip", 20}}}),
                                 solved({.rate = {is_trail ? 0.0f : 20.0f}, .offset = {0, is_trail ? 0 : 5}},
                                        ribbon, {.name = "strip"})},
                                at(0));
    travel(world, h, {6, 0}, 0.5);
    if (jump == 0) world[h].teleport({50, 0});
    if (jump == 1) world[h].set_scale({1, -1, 1});
    if (jump >= 2) {
        if (jump == 3) world[h].sleep();
        world[h].move_to({50, 0});
        world.update(jump == 3 ? 0.1f : 0);
        world[h].wake();
    }
    CHECK(measure(world).longest == about(0.3, 1e-3));
    travel(world, h, {6, 0}, 0.5);
    CHECK(measure(world).longest == about(0.3, 1e-3));
    CHECK(measure(world).length == about(5.7, 1e-3));
}

TEST_CASE("A ribbon that its emitter carries is not broken by a teleport") {
    World world;
    const Handle h = world.play(
        {solved({.rate = {20}, .velocity = {{1, 0, 0}, 2}}, ribbon, {.space = wick::Space::local})}, at(0));
    run(world, 0.5);
    world[h].teleport({50, 0});
    run(world, 0.5);
    CHECK(measure(world).length == about(2, 1e-3));
}

TEST_CASE("No strip crosses the box of a Wrap") {
    const bool is_trail = GENERATE(false, true);
    const Recipe flight{.rate = {is_trail ? 0.0f : 60.0f},
                        .burst = {is_trail ? 1 : 0},
                        .velocity = {{1, 0, 0}, 6},
                        .size = 0.01f,
                        .wrap = {.size = {2, 0, 0}}};
    World world;
    world.play(
        {stepped_endless(flight, is_trail ? hidden : ribbon, {.trails = {{is_trail ? "strip" : "dots", 60}}}),
         solved({}, ribbon, {.name = "strip"}), solved({.life = 0}, hidden, {.name = "dots"})});
    run(world, 1);
    CHECK(measure(world).longest == about(0.1, 1e-3));
    CHECK(measure(world).length > 5);
}

TEST_CASE("A trail stays broken where its parent wraps out and back in") {
    // It is thrown through the top of the box, and falls back through the bottom 3.2 units further on.
    const Recipe thrown{
        .burst = {1}, .velocity = {{3, 4, 0}, 5}, .force = {0, -4.8f}, .wrap = {.size = {0, 2, 0}}};
    World world;
    world.play({stepped_endless(thrown, hidden, {.trails = {{"strip", 60}}}),
                solved({}, ribbon, {.name = "strip"})});
    run(world, 1.6);
    CHECK(measure(world).longest == about(5.0 / 60, 0.002));
}

} // namespace world_test
