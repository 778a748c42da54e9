#include "segments.hpp"

namespace world_test {
namespace {

/// Moves to each point in turn, in the time that it takes a rate of 8 to give one birth.
void follow(World& world, Handle handle, const std::vector<Vec3>& path) {
    for (const Vec3 point : path) {
        world[handle].move_to(point);
        world.update(0.125f);
    }
}

Effect with_trail(wick::Layer parent, float per_second, const wick::Material& material = ribbon) {
    parent.material.id = 1;
    parent.settings.trails = {{"trail", per_second, true}};
    return {parent, solved({}, material, {.name = "trail"})};
}

} // namespace

TEST_CASE("A ribbon runs from its oldest point to the emitter, between ticks too") {
    const MakeLayer make = WICK_EITHER_PATH;
    World world;
    const Handle h = world.play({make({.rate = {8}}, ribbon, {})}, at(0));
    follow(world, h, {{1, 0}, {2, 0}, {3, 0}});
    const std::vector<Segment> all = segments(world);
    REQUIRE(all.size() == 3);
    for (std::size_t i = 0; i < 3; ++i) {
        CHECK(is_at(all[i].back(), {i, 0}));
        CHECK(is_at(all[i].front(), {i + 1, 0}));
    }
    CHECK(is_at(segments(world, {}, 0.25f).back().front(), {2.25f, 0}));

    const std::vector<wick::Billboard> stand_ins = draw(world).items;
    REQUIRE(stand_ins.size() == 3);
    CHECK(
        (stand_ins[2].x == 2.5f && stand_ins[2].height == 1 && stand_ins[2].rotation == about(wick::pi / 2)));
}

TEST_CASE("A ribbon's width, colour and texture change along its length") {
    World world;
    const Handle h =
        world.play({solved({.rate = {8}, .life = 1, .size = {2, 0}, .alpha = {1, 0}}, ribbon)}, at(0));
    follow(world, h, {{1, 0}, {2, 0}, {3, 0}, {4, 0}});
    const std::vector<Segment> all = segments(world);
    REQUIRE(all.size() == 4);
    for (const Segment& s : all) {
        const float age = (4 - s.back().x) / 8;
        CHECK(glm::distance(s.corner(2), s.corner(3)) == about(2 * (1 - age)));
        CHECK(s.vertices[3].a == about(255 * (1 - age), 0.51));
        CHECK(s.vertices[3].v == about(2 * age));
    }
    CHECK(all[3].vertices[0].v == 0);
}

TEST_CASE("A ribbon faces the camera") {
    World world;
    const Handle h = world.play({solved({.rate = {8}}, ribbon)}, at(0, 15));
    follow(world, h, {{1, 15}});
    const Segment s = segments(world, camera()).at(0);
    CHECK(is_at(s.corner(1) - s.corner(0), {0, -0.8f, -0.6f})); // The line of sight is (0, 15, -20).
}

TEST_CASE("Two trails with interleaved points are never joined") {
    const bool wraps = GENERATE(false, true);
    World world;
    const Handle h =
        world.play(with_trail(solved({.velocity = {{1, 0, 0}, 8}}, {}, {.capacity = 2}), 8), {.keep = true});
    if (wraps) { // The parents get the ids 2^32 - 1 and 0, and the points pass 2^32 too.
        world[h].burst(0xffffffffLL);
        world[h].burst("trail", 0xfffffffdLL);
        world[h].clear();
    }
    world[h].burst(1, {.position = Vec3{0, 0}});
    world[h].burst(1, {.position = Vec3{0, 10}});
    run(world, 0.5, 8);
    REQUIRE(sprites(world, h).at(1).id == (wraps ? 0U : 1U));
    REQUIRE(sprites(world, h, 1).back().id == (wraps ? 4U : 7U));
    const std::vector<Segment> all = segments(world);
    REQUIRE(all.size() == 8);
    for (std::size_t i = 0; i < 8; ++i) {
        CHECK(is_at(all[i].front() - all[i].back(), {1, 0}));
        CHECK(all[i].back().x == about(static_cast<double>(i % 4)));
    }
    CHECK(std::abs(all[0].back().y - all[4].back().y) == about(10));
}

TEST_CASE("A trail's points are evenly timed, with its parent's colour, and its head is at the parent") {
    const MakeLayer make = WICK_EITHER_PATH;
    World world;
    const Handle h = world.play(
        with_trail(make({.burst = {1}, .velocity = {{1, 0, 0}, 10}, .color = {1, 0, 0, 1}}, {}, {}), 100));
    run(world, 0.505, WICK_ANY_RATE);
    const std::vector<wick::Sprite> points = sprites(world, h, 1);
    REQUIRE(points.size() == 51);
    for (const wick::Sprite& s : points) {
        REQUIRE(is_at(s.position, {s.id * 0.1, 0}));
        REQUIRE((s.age == about(0.505 - s.id * 0.01) && s.color.g == 0));
    }
    CHECK(is_at(segments(world).back().front(), {5.05f, 0}));
}

TEST_CASE("A trail ends where its parent died, which the game is not told") {
    World world;
    world.play(with_trail(solved({.burst = {1}, .life = 0.33f, .velocity = {{1, 0, 0}, 10}}), 10));
    run(world, 0.32, WICK_ANY_RATE);
    world.update(0.02f);
    CHECK(world.events().empty());
    CHECK(is_at(segments(world).back().front(), {3.3f, 0}));
}

TEST_CASE("A trail has the same points at any rate, up to its parent's death") {
    const MakeLayer make = WICK_EITHER_PATH;
    World world;
    const Handle h = world.play(with_trail(make({.burst = {1}, .life = 0.335f}, {}, {}), 100));
    run(world, 0.5, GENERATE(2, 10, 30, 60, 144, 0));
    CHECK(world[h].size() == 35);
}

TEST_CASE("A trail does not dip under the floor that its parent bounces on") {
    World world;
    const Handle h = world.play(
        with_trail(stepped({.burst = {1}, .velocity = {{0, -1, 0}, 10}, .floor = {.restitution = 1}}), 100,
                   {}),
        at(0, 1.9f));
    run(world, 0.3, 10);
    REQUIRE(sprites(world, h, 1).size() == 30);
    for (const wick::Sprite& s : sprites(world, h, 1)) REQUIRE(s.position.y >= 0);
}

TEST_CASE("A parent that its emitter carries leaves an even trail, which a teleport breaks") {
    World world;
    const Handle h =
        world.play(with_trail(solved({.burst = {1}}, {}, {.space = wick::Space::local}), 32), at(0));
    follow(world, h, {{4, 0}, {8, 0}});
    REQUIRE(sprites(world, h, 1).size() == 8);
    for (const wick::Sprite& s : sprites(world, h, 1)) CHECK(is_at(s.position, {s.id, 0}));
    world[h].teleport({100, 0});
    follow(world, h, {{104, 0}});
    CHECK(segments(world).size() == 7 + 4);
    for (const Segment& s : segments(world)) CHECK(s.length() == about(1));
}

TEST_CASE("A teleport breaks a ribbon, and a shift of the origin does not") {
    World world;
    const Handle h = world.play({solved({.rate = {8}}, ribbon)}, at(0));
    follow(world, h, {{1, 0}, {2, 0}, {3, 0}});
    world[h].teleport({100, 0});
    follow(world, h, {{101, 0}});
    world[h].move_to({102, 0});
    world.shift_origin({1000, 0});
    world.update(0.125f);
    const std::vector<Segment> all = segments(world);
    REQUIRE(all.size() == 4);
    for (const Segment& s : all) CHECK(s.length() == about(1));
    CHECK(is_at(all.front().back(), {1000, 0}));
    CHECK(is_at(all.back().front(), {1102, 0}));
}

TEST_CASE("A ribbon does not fold at any turn, and its bounds hold it") {
    const float width = GENERATE(0.2f, 1.0f, 30.0f);
    const Effect effect{solved({.rate = {8}, .size = width}, ribbon)};
    for (int degrees = -180; degrees <= 180; degrees += 15) {
        INFO(degrees << " degrees, width " << width);
        const float angle = glm::radians(static_cast<float>(degrees));
        World world;
        const Handle h = world.play(effect, at(-1));
        follow(world, h, {{0, 0}, {std::cos(angle), std::sin(angle)}});
        const std::vector<Segment> all = segments(world);
        REQUIRE(all.size() == 2);
        CHECK((all[0].is_sound() && all[1].is_sound()));
        if (width < 0.5f && std::abs(degrees) < 90) CHECK(is_at(all[0].corner(0), all[1].corner(3)));
        const wick::Bounds box = world[h].bounds();
        for (std::size_t i = 0; i < 4; ++i)
            REQUIRE(is_at(glm::clamp(all[1].corner(i), box.min, box.max), all[1].corner(i)));
    }
}

TEST_CASE("Points at one place add no segment to a ribbon, and leave no gap") {
    World world;
    const Handle h = world.play({solved({.rate = {8}}, ribbon)}, at(0));
    follow(world, h, {{0, 0}, {0, 0}});
    CHECK(segments(world).empty());
    follow(world, h, {{1, 0}, {1, 0}, {1, 0}, {2, 0}, {2, 0}});
    const std::vector<Segment> all = segments(world);
    REQUIRE(all.size() == 2);
    CHECK((all[0].is_sound() && all[1].is_sound()));
    CHECK(is_at(all[0].corner(0), all[1].corner(3)));
}

} // namespace world_test
