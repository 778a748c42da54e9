// Frames of reference: what passes between layers, on an instance that moves, turns, scales or mirrors.

#include "checks.hpp"

namespace world_test {
namespace {

using wick::Space;

#define WICK_ANY_SCALE GENERATE(Vec3{1, 1, 1}, Vec3{2, 2, 2}, Vec3{-1, 1, 1}, Vec3{1, -1, 1}, Vec3{-2, -3, 1})

Vec3 turned(Vec3 v, float angle) {
    return {v.x * std::cos(angle) - v.y * std::sin(angle), v.x * std::sin(angle) + v.y * std::cos(angle),
            v.z};
}

Vec3 scaled(Vec3 v, Vec3 scale) { return {v.x * scale.x, v.y * scale.y, v.z * scale.z}; }

/// An owner that flies at 6 units/s along x and turns at 1 rad/s.
struct Ship {
    Vec3 scale;
    World world{};
    Handle handle{};

    void fly(const Effect& effect, int hz, double seconds) {
        handle = world.play(effect, {.position = Vec3{}, .rotation = 0.0f, .keep = true});
        world[handle].set_scale(scale);
        const float dt = 1.0f / static_cast<float>(hz);
        for (int frame = 1; frame <= std::lround(seconds * hz); ++frame) {
            const float time = static_cast<float>(frame) * dt;
            world[handle].move_to({6 * time, 0});
            world[handle].rotate_to(time);
            world.update(dt);
        }
    }

    [[nodiscard]] Vec3 vector(Vec3 local, float time) const { return turned(scaled(local, scale), time); }
    [[nodiscard]] Vec3 point(Vec3 local, float time) const { return vector(local, time) + Vec3{6 * time, 0}; }
    [[nodiscard]] Vec3 carried(Vec3 local, float time) const {
        return Vec3{6, 0} + turned(vector(local, time), wick::pi / 2);
    }
    /// The vector in its frame that is `v` in the world.
    [[nodiscard]] Vec3 own(Vec3 v, float time) const {
        return scaled(turned(v, -time), {1 / scale.x, 1 / scale.y, 1 / scale.z});
    }
};

} // namespace

TEST_CASE("A child starts where its parent died, with the velocity that its own space measures") {
    const Space parent = WICK_EITHER_SPACE;
    const Space child = WICK_EITHER_SPACE;
    Ship ship{WICK_ANY_SCALE};
    const int hz = GENERATE(30, 144);
    const float share = GENERATE(0.0f, 1.0f);
    CAPTURE(parent, child, ship.scale.x, ship.scale.y, hz, share);
    constexpr float death = 0.21f;
    ship.fly({solved({.burst = {1}, .life = death, .velocity = {{0, 1, 0}, 2}, .offset = {1, 0}}, {},
                     {.space = parent, .sub_emitters = {{.layer = "child", .inherit_velocity = share}}}),
              solved({}, {}, {.name = "child", .space = child})},
             hz, 0.5);

    const Vec3 end{1, 2 * death};
    const bool is_carried = parent == Space::local;
    const Vec3 place = is_carried ? ship.point(end, death) : ship.point(end, 0);
    const Vec3 velocity =
        is_carried ? ship.vector({0, 2}, death) + ship.carried(end, death) : ship.vector({0, 2}, 0);
    const Vec3 own_place = ship.own(place - ship.point({}, death), death);
    const Vec3 own_velocity = ship.own(velocity - ship.carried(own_place, death), death);
    const float flown = share * (0.5f - death);
    CHECK(is_at(only_sprite(ship.world, ship.handle, 1).position,
                child == Space::world ? place + velocity * flown
                                      : ship.point(own_place + own_velocity * flown, 0.5f),
                1e-3f));
}

TEST_CASE("A trail lies along its parent's path, as the trail's space sees it") {
    const MakeLayer make = WICK_EITHER_PATH;
    const Space parent = WICK_EITHER_SPACE;
    const Space child = WICK_EITHER_SPACE;
    Ship ship{WICK_ANY_SCALE};
    CAPTURE(parent, child, ship.scale.x, ship.scale.y);
    ship.fly({make({.burst = {1}, .velocity = {{0, 1, 0}, 2}, .offset = {1, 0}}, {},
                   {.space = parent, .trails = {{"trail", 13}}}),
              solved({}, {}, {.name = "trail", .space = child})},
             30, 0.5);
    const std::vector<wick::Sprite> points = sprites(ship.world, ship.handle, 1);
    REQUIRE(points.size() == 7);
    for (const wick::Sprite& point : points) {
        const float time = static_cast<float>(point.id) / 13;
        Vec3 place = ship.point({1, 2 * time}, parent == Space::local ? time : 0);
        if (child == Space::local) place = ship.point(ship.own(place - ship.point({}, time), time), 0.5f);
        CHECK(is_at(point.position, place, 1e-3f));
    }
}

TEST_CASE("Events and inherited velocity include being carried and turned") {
    Ship ship{WICK_ANY_SCALE};
    ship.fly(
        {solved({.burst = {1}, .life = 0.49f, .offset = {2, 0}}, {}, {.space = Space::local, .events = {1}}),
         solved({.burst = {1, 0.21f}, .offset = {2, 0}, .inherit = 0.5f})},
        30, 0.5);
    REQUIRE(ship.world.events().size() == 1);
    CHECK(is_at(ship.world.events()[0].position, ship.point({2, 0}, 0.49f), 1e-3f));
    CHECK(is_at(ship.world.events()[0].velocity, ship.carried({2, 0}, 0.49f), 1e-3f));
    CHECK(is_at(only_sprite(ship.world, ship.handle, 1).velocity, ship.carried({2, 0}, 0.21f) * 0.5f, 1e-3f));
}

TEST_CASE("A splash leaves a slope along its normal in the world") {
    const Space parent = WICK_EITHER_SPACE;
    const Space child = WICK_EITHER_SPACE;
    const Vec3 scale = WICK_ANY_SCALE;
    const float angle = GENERATE(0.0f, 2.0f);
    CAPTURE(parent, child, scale.x, scale.y, angle);
    World world;
    const Handle h = world.play(
        {stepped(
             {.burst = {1}, .force = {0, -10}, .floor = {.point = {0, -1}, .normal = {3, 4}, .kill = true}},
             {}, {.space = parent, .sub_emitters = {{.layer = "splash", .on = EventType::collision}}}),
         solved({.velocity = {{0, 1, 0}, 2}}, {}, {.name = "splash", .space = child})},
        {.position = Vec3{}, .rotation = angle});
    world[h].set_scale(scale);
    world.update(0.5f);

    // A normal is divided by a scale, which keeps it at right angles to the surface.
    const Vec3 normal = parent == Space::world ? Vec3{3, 4} : turned({3 / scale.x, 4 / scale.y}, angle);
    REQUIRE(world.events().size() == 1);
    CHECK(is_at(world.events()[0].normal, glm::normalize(glm::vec3{normal})));
    const glm::vec3 velocity = only_sprite(world, h, 1).velocity;
    CHECK(is_at(glm::normalize(velocity), glm::normalize(glm::vec3{normal})));
    if (std::abs(scale.x) == std::abs(scale.y)) CHECK(glm::length(velocity) == about(2 * std::abs(scale.x)));
}

TEST_CASE("A burst's direction is in the world, and its rotation stands in for the instance's") {
    const Space space = WICK_EITHER_SPACE;
    const Vec3 scale =
        GENERATE(Vec3{1, 1, 1}, Vec3{-1, 1, 1}, Vec3{1, -1, 1}, Vec3{-2, -2, 2}, Vec3{1, 1, -1});
    CAPTURE(space, scale.x, scale.y, scale.z);
    World world;
    const Handle h =
        world.play({solved({.velocity = {{0, 1, 0}, 1}, .offset = {1, 0}}, {}, {.space = space})},
                   {.position = {5, 5}, .rotation = 0.7f});
    world[h].set_scale(scale);
    world[h].burst(1, {.position = {1, 2}, .direction = {2, 1, -2}});
    world[h].burst(1, {.position = {1, 2}, .rotation = 2.0f, .velocity = {0, 0, 3}});
    const std::vector<wick::Sprite> all = sprites(world, h);
    CHECK(is_at(all.at(0).velocity, Vec3{2, 1, -2} * (std::abs(scale.y) / 3)));
    CHECK(is_at(all.at(1).velocity, turned({0, scale.y, 3}, 2)));
    CHECK(is_at(all.at(1).position, Vec3{1, 2} + turned({scale.x, 0}, 2)));
}

TEST_CASE("Children of a burst's births start as the instance stood at the burst") {
    const Space parent = WICK_EITHER_SPACE;
    const Space child = WICK_EITHER_SPACE;
    const bool moves_first = GENERATE(true, false);
    const float mirror = GENERATE(1.0f, -1.0f);
    CAPTURE(parent, child, moves_first, mirror);
    World world;
    const Handle h =
        world.play({solved({.offset = {0, 1}}, {},
                           {.space = parent, .sub_emitters = {{.layer = "child", .on = EventType::birth}}}),
                    solved({.velocity = {{0, 1, 0}, 2}}, {}, {.name = "child", .space = child})},
                   {.position = Vec3{}, .rotation = 0.0f, .keep = true});
    world[h].set_scale({mirror, 1, 1});
    world.update(0.1f);
    if (!moves_first) world[h].burst(1);
    world[h].move_to({10, 0});
    world[h].rotate_to(-wick::pi / 2);
    if (moves_first) world[h].burst(1);
    world.update(0.1f);
    const bool is_left_behind = !moves_first && child == Space::world;
    CHECK(is_at(only_sprite(world, h, 1).position, is_left_behind ? Vec3{0, 1.2f} : Vec3{11.2f, 0}));
}

TEST_CASE("A burst's scale and direction reach its descendants only on request") {
    const Space parent = WICK_EITHER_SPACE;
    const Space child = WICK_EITHER_SPACE;
    const bool inherits = GENERATE(false, true);
    const float mirror = GENERATE(1.0f, -1.0f);
    CAPTURE(parent, child, inherits, mirror);
    const Recipe rising{.velocity = {{0, 1, 0}, 1}};
    const wick::SubEmitter at_birth{.layer = "grandchild", .on = EventType::birth, .inherit_burst = inherits};
    World world;
    const Handle h = world.play(
        {solved({.life = 0.1f}, {},
                {.space = parent,
                 .sub_emitters = {{.layer = "child", .inherit_burst = inherits}},
                 .trails = {{.layer = "trail", .inherit_burst = inherits}}}),
         solved(rising, {}, {.name = "child", .space = child, .sub_emitters = {at_birth}}),
         solved(rising, {}, {.name = "trail", .space = child}), solved(rising, {}, {.name = "grandchild"})},
        {.rotation = wick::pi / 2});
    world[h].set_scale({1, mirror, 1});
    world[h].burst(1, {.direction = {3, 4}, .scale = 5});
    run(world, 0.2);
    for (const std::size_t layer : {1U, 2U, 3U}) {
        REQUIRE_FALSE(sprites(world, h, layer).empty());
        for (const wick::Sprite& s : sprites(world, h, layer)) {
            CHECK(is_at(s.velocity, inherits ? Vec3{3, 4} : Vec3{-mirror, 0}));
            CHECK(s.size.x == about(inherits ? 5 : 1));
        }
    }
    CHECK_FALSE((wick::SubEmitter{}.inherit_burst || wick::Trail{}.inherit_burst));
}

TEST_CASE("A shift of the origin takes an effect's floor along only on request, in later plays too") {
    const bool shifts = GENERATE(false, true);
    const Effect stone{stepped({.burst = {1}, .force = {0, -200}, .floor = {.restitution = 0}})};
    World world{shifts ? wick::WorldSettings{.shift_places = true} : wick::WorldSettings{}};
    const Handle early = world.play(stone, at(0, 1));
    run(world, 0.05);
    world.shift_origin({0, 3});
    wick::Snapshot saved;
    world.save(saved);
    world.shift_origin({0, 100});
    world.restore(saved);
    const Handle late = world.play(stone, at(0, 4));
    run(world, 0.5);
    for (const Handle h : {early, late}) CHECK(only_sprite(world, h).position.y == about(shifts ? 3 : 0));
}

} // namespace world_test
