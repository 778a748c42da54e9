// Quads that face their velocity, when that comes to nothing.

#include "segments.hpp"

namespace world_test {
namespace {

constexpr wick::Material pointing{.facing = wick::Facing::velocity};

glm::vec3 way_of_quad(World& world) {
    const Segment quad = segments(world).at(0);
    return glm::normalize(quad.front() - quad.back());
}

} // namespace

TEST_CASE("A shard that friction stops keeps its heading, on the level and on slopes") {
    const float slope = GENERATE(0.0f, 0.3f, -0.3f);
    const float drag = GENERATE(0.0f, 2.0f);
    const int hz = GENERATE(30, 144);
    CAPTURE(slope, drag, hz);
    const Vec3 along{std::cos(slope), std::sin(slope)};
    World world;
    const Handle h =
        world.play({stepped({.burst = {1},
                             .velocity = {along, 2},
                             .force = {0, -10},
                             .drag = drag,
                             .floor = {.normal = {-along.y, along.x}, .restitution = 0, .friction = 0.8f}},
                            pointing)});
    run(world, 0.5, hz);
    for (int i = 0; i < 5; ++i) {
        run(world, 0.1, hz);
        CHECK(is_at(only_sprite(world, h).velocity, {}));
        CHECK(is_at(way_of_quad(world), along, 0.01f));
    }
}

TEST_CASE("A shard that drag stops keeps its heading") {
    const MakeLayer make = WICK_EITHER_PATH;
    World world;
    world.play({make({.burst = {1}, .velocity = {{3, -4, 0}, 2}, .drag = 50}, pointing, {})});
    for (int i = 0; i < 30; ++i) {
        world.update(0.1f);
        CHECK(is_at(way_of_quad(world), {0.6f, -0.8f}, 0.01f));
    }
}

TEST_CASE("A heading in local space turns and mirrors with the instance") {
    World world;
    const Handle h = world.play({stepped({.burst = {1}, .velocity = {{1, 0, 0}, 2}, .drag = 100}, pointing,
                                         {.space = wick::Space::local})});
    run(world, 1);
    world[h].set_scale({-1, 1, 1});
    world[h].rotate_to(wick::pi / 2);
    world.update(0.1f);
    CHECK(is_at(way_of_quad(world), {0, -1}, 0.01f));
}

TEST_CASE("Only layers that face their velocity keep a heading") {
    const auto bytes_with = [](const wick::Material& material, Vec3 heading) {
        const Effect effect{
            solved({.burst = {1}, .velocity = {{1, 0, 0}, 2}, .drag = 1000}, material, {.capacity = 10'000})};
        World world;
        const std::int64_t before = wick_test::heap_bytes();
        const Handle h = world.play(effect);
        const std::int64_t bytes = wick_test::heap_bytes() - before;
        world.update(0.1f);
        CHECK(is_at(only_sprite(world, h).heading, heading));
        return static_cast<double>(bytes);
    };
    CHECK(bytes_with(pointing, {2, 0}) - bytes_with({}, {}) == about(12 * 11'000, 2000));
}

} // namespace world_test
