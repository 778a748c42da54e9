// Births that fall at one moment get the same ids whether or not a step ends there. Here that moment is 0.5
// s, and each child has the speed of its parent.

#include "checks.hpp"

namespace world_test {
namespace {

wick::LayerSettings feeding_child(EventType on, std::string name = {}) {
    return {.name = std::move(name), .sub_emitters = {{.layer = "child", .on = on, .inherit_velocity = 1}}};
}

/// Along x and by id, for the first layer. At 2 and at 60 Hz a step ends at the tie, and at 3 Hz none does.
std::vector<long> speeds_of_children(const Effect& effect) {
    World world;
    const Handle handle = world.play(effect);
    run(world, 0.9, GENERATE(2, 3, 60));
    std::vector<long> speeds;
    for (const wick::Sprite& child : sprites(world, handle)) speeds.push_back(std::lround(child.velocity.x));
    return speeds;
}

} // namespace

TEST_CASE("the child of a population's replacement comes before its layer's own birth") {
    const MakeLayer make = WICK_EITHER_ENDLESS_PATH;
    const Effect effect{solved({.burst = {1, 0.5f}}, {}, {.name = "child"}),
                        make({.burst = {1}, .life = 0.5f, .velocity = {{1, 0, 0}, 2}, .population = 1}, {},
                             feeding_child(EventType::birth))};
    CHECK(speeds_of_children(effect) == std::vector<long>{2, 2, 0});
}

TEST_CASE("the grandchild of a death comes before the child of a timed birth") {
    const Effect effect{
        solved({}, {}, {.name = "child"}),
        solved({.burst = {1, 0.5f}, .velocity = {{1, 0, 0}, 1}}, {}, feeding_child(EventType::birth)),
        solved({.burst = {1}, .life = 0.5f}, {}, {.sub_emitters = {{"heir"}}}),
        solved({.velocity = {{1, 0, 0}, 2}}, {}, feeding_child(EventType::birth, "heir"))};
    CHECK(speeds_of_children(effect) == std::vector<long>{2, 1});
}

TEST_CASE("the child of a death comes before that of a contact at a timed birth") {
    const Recipe buried{
        .burst = {1, 0.5f}, .velocity = {{1, 0, 0}, 1}, .floor = {.point = {0, 1, 0}, .kill = true}};
    const Effect effect{solved({}, {}, {.name = "child"}),
                        stepped(buried, {}, feeding_child(EventType::collision)),
                        solved({.burst = {1}, .life = 0.5f, .velocity = {{1, 0, 0}, 2}}, {},
                               feeding_child(EventType::death))};
    CHECK(speeds_of_children(effect) == std::vector<long>{2, 1});
}

TEST_CASE("the end of a step does not part deaths that only rounding sets apart") {
    const MakeLayer make = WICK_EITHER_PATH;
    const auto parent = [&](float life, float speed) {
        return make({.burst = {1}, .life = life, .velocity = {{1, 0, 0}, speed}}, {},
                    feeding_child(EventType::death));
    };
    const Effect effect{solved({}, {}, {.name = "child"}), parent(0.5000005f, 1), parent(0.5f, 2)};
    CHECK(speeds_of_children(effect) == std::vector<long>{1, 2});
}

TEST_CASE("a population replaces the last of many that die together") {
    // The seeded member is gone by 0.5 s, when the burst dies. Its one replacement is then born at once.
    World world;
    const Handle handle = world.play(
        Effect{solved_endless({.burst = {9000}, .life = 0.5f, .population = 1}, {}, {.capacity = 9001})});
    run(world, 0.9, GENERATE(1, 3, 60));
    CHECK(only_sprite(world, handle).age == about(0.4));
}

} // namespace world_test
