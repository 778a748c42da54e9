// The same particles at any frame rate, where several sources feed one layer.

#include "checks.hpp"

namespace world_test {
namespace {

std::vector<wick::Sprite> layer_after(const Effect& effect, std::size_t layer, double seconds, int hz) {
    World world;
    const Handle h = world.play(effect, {.seed = 1});
    run(world, seconds, hz);
    return sprites(world, h, layer);
}

void expect_same_at_any_rate(const Effect& effect, std::size_t layer, double seconds, std::size_t fewest) {
    const std::vector<wick::Sprite> slow = layer_after(effect, layer, seconds, 30);
    CHECK(slow.size() >= fewest);
    for (const int hz : {7, 144, 0}) {
        CAPTURE(hz);
        CHECK(agree(slow, layer_after(effect, layer, seconds, hz)));
    }
}

const wick::Velocity any_way{{0, 1, 0}, {1, 5}, 3};

} // namespace

TEST_CASE("The trails of many parents are the same at any rate") {
    const MakeLayer make = WICK_EITHER_PATH;
    const Recipe parents{.rate = {GENERATE(7.0f, 10.0f)},
                         .life = {0.3f, 0.9f},
                         .velocity = any_way,
                         .force = {0, -10},
                         .alpha = {1, 0}};
    expect_same_at_any_rate({make(parents, {}, {.trails = {{"trail", 30, true}}}),
                             solved({.life = {0.5f, 1}, .velocity = any_way}, {}, {.name = "trail"})},
                            1, 1.21, 50);
}

TEST_CASE("A trail follows the arcs of a bouncing parent, with the colour of each moment") {
    const int hz = GENERATE(7, 60, 0);
    const Effect effect{stepped({.burst = {1},
                                 .life = 2,
                                 .force = {0, -8},
                                 .alpha = {1, 0},
                                 .offset = {0, 1},
                                 .floor = {.restitution = 1}},
                                {}, {.trails = {{"trail", 19, true}}}),
                        solved({}, {}, {.name = "trail"})};
    const std::vector<wick::Sprite> points = layer_after(effect, 1, 1.2, hz);
    REQUIRE(points.size() == 23);
    for (const wick::Sprite& point : points) {
        const double time = point.id / 19.0;
        const double from_top = time < 0.5 ? time : time - 1;
        CHECK(point.position.y == about(1 - 4 * from_top * from_top, 1e-3));
        CHECK(point.color.a == about(1 - time / 2, 1e-3));
    }
}

TEST_CASE("A layer with sources of every kind is the same at any rate") {
    const MakeLayer make = WICK_EITHER_ENDLESS_PATH;
    const int population = GENERATE(0, 20);
    const Effect effect{
        make({.rate = {20},
              .burst = {3, 0.1f, 0.2f},
              .life = {0.2f, 0.8f},
              .velocity = any_way,
              .population = population},
             {}, {.name = "all"}),
        solved({.rate = {10}, .life = 0.3f, .velocity = any_way}, {},
               {.sub_emitters = {{.layer = "all", .count = 2}, {.layer = "all", .on = EventType::birth}},
                .trails = {{"all", 10}}}),
        stepped({.rate = {9},
                 .velocity = any_way,
                 .force = {0, -20},
                 .floor = {.point = {0, -0.5f}, .kill = true}},
                {}, {.sub_emitters = {{.layer = "all", .on = EventType::collision}}})};
    expect_same_at_any_rate(effect, 0, 1.23, 40);
}

TEST_CASE("A population that lives for less than a frame is the same at any rate") {
    const MakeLayer make = WICK_EITHER_ENDLESS_PATH;
    expect_same_at_any_rate({make({.life = {0.004f, 0.03f}, .velocity = any_way, .population = 12}, {}, {})},
                            0, 0.41, 12);
}

} // namespace world_test
