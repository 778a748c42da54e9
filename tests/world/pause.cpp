#include "checks.hpp"

namespace world_test {
namespace {

enum class Pause { instance, world, empty_update };

/// One frame of a game that may be paused in any of the three ways.
void game_frame(World& world, Handle h, Pause how, bool is_paused, Vec3 position, float angle) {
    const float scale = is_paused ? 0.0f : 1.0f;
    if (how == Pause::instance) world[h].set_time_scale(scale);
    if (how == Pause::world) world.set_time_scale(scale);
    world[h].move_to(position);
    world[h].rotate_to(angle);
    world.update(how == Pause::empty_update ? scale / 50 : 1.0f / 50);
}

#define WICK_ANY_PAUSE GENERATE(Pause::instance, Pause::world, Pause::empty_update)

} // namespace

TEST_CASE("A paused instance follows its owner, and leaves what is in the world where it is") {
    const Pause how = WICK_ANY_PAUSE;
    const Recipe dot{.burst = {1}, .offset = {1, 0}};
    World world;
    const Handle h = world.play({solved(dot, {}, {.space = wick::Space::local}), solved(dot)});
    game_frame(world, h, how, false, {}, 0);
    game_frame(world, h, how, true, {5, 0}, wick::pi / 2);
    for (const float moment : {1.0f, 0.5f}) {
        CHECK(is_at(sprites(world, h, 0, moment).at(0).position, {5, 1}));
        CHECK(is_at(sprites(world, h, 1, moment).at(0).position, {1, 0}));
    }
    CHECK(world[h].time() == about(0.02));
}

TEST_CASE("A move or a turn during a pause is not taken for speed afterwards") {
    const Pause how = WICK_ANY_PAUSE;
    World world;
    const Handle h = world.play({solved({.rate = {200}, .offset = {0, 1}, .inherit = 1})}, at(0));
    for (int i = 1; i <= 30; ++i) {
        const auto frame = static_cast<float>(i);
        game_frame(world, h, how, i > 5 && i <= 25, {frame / 50, 0}, std::clamp(frame - 5, 0.0f, 20.0f) / 10);
    }
    REQUIRE(world[h].size() == 40);
    for (const wick::Sprite& s : sprites(world, h)) CHECK(is_at(s.velocity, {1, 0}, 1e-3f));
}

TEST_CASE("A burst during a pause inherits no speed from a move in that pause") {
    const Pause how = WICK_ANY_PAUSE;
    World world;
    const Handle h = world.play({solved({.inherit = 1})}, {.position = Vec3{}, .keep = true});
    game_frame(world, h, how, true, {9, 0}, 0);
    world[h].burst(1);
    CHECK(is_at(only_sprite(world, h).position, {9, 0}));
    CHECK(is_at(only_sprite(world, h).velocity, {}));
}

TEST_CASE("An attached floor that is moved during a pause flings nothing") {
    const Pause how = WICK_ANY_PAUSE;
    World world;
    const Handle h =
        world.play({stepped({.burst = {1}, .offset = {0, 1}, .floor = {.attached = true}})}, at(0));
    game_frame(world, h, how, false, {}, 0);
    game_frame(world, h, how, true, {0, 3}, 0);
    game_frame(world, h, how, false, {0, 3}, 0);
    CHECK(is_at(only_sprite(world, h).position, {0, 3}));
    CHECK(is_at(only_sprite(world, h).velocity, {}));
}

TEST_CASE("A pause without a move leaves no trace") {
    const Pause how = WICK_ANY_PAUSE;
    const auto trace = [how](int paused_frames) {
        World world;
        const Handle h = world.play(fireworks());
        for (int i = 0; i < 12 + paused_frames; ++i)
            game_frame(world, h, how, i >= 4 && i < 4 + paused_frames, {1, 0.5f}, 0.3f);
        Trace all;
        all.add_drawn(draw<wick::Vertex>(world));
        return all;
    };
    CHECK_FALSE(trace(0).bytes.empty());
    CHECK(trace(3) == trace(0));
}

} // namespace world_test
