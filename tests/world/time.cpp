#include "checks.hpp"

namespace world_test {
namespace {

Recipe jet() {
    return {.rate = {37},
            .life = {0.5f, 1.5f},
            .radius = 0.5f,
            .velocity = {{0, 1, 0}, {2, 4}, 0.4f},
            .force = {0, -10, 0},
            .floor = {.point = {0, -1, 0}}};
}

/// Whether a layer of two instances holds the same particles. Children's ids count only the births that ran.
bool same_layer(const World& world, Handle a, Handle b, std::size_t layer = 0) {
    const std::vector<wick::Sprite> x = sprites(world, a, layer);
    const std::vector<wick::Sprite> y = sprites(world, b, layer);
    UNSCOPED_INFO(x.size() << " and " << y.size() << " alive");
    return !x.empty() &&
           std::is_permutation(x.begin(), x.end(), y.begin(), y.end(), [](const auto& p, const auto& q) {
               return std::abs(p.age - q.age) < 1e-3f && glm::distance(p.position, q.position) < 2e-3f;
           });
}

} // namespace

TEST_CASE("The world's and an instance's time scales multiply, and 0 pauses") {
    const Effect effect{solved({.burst = {1}, .velocity = {{1, 0, 0}, 8}})};
    World world;
    const Handle plain = world.play(effect);
    const Handle slow = world.play(effect);
    world[slow].set_time_scale(0.25f);
    world.set_time_scale(0.5f);
    run(world, 1);
    CHECK(world.time() == about(0.5));
    CHECK(is_at(sprites(world, slow).at(0).position, {1, 0}));

    world[slow].set_time_scale(0);
    run(world, 1);
    CHECK(is_at(sprites(world, plain).at(0).position, {8, 0}));
    CHECK(is_at(sprites(world, slow, 0, 0.3f).at(0).position, {1, 0}));

    world.set_time_scale(0);
    const Handle waiting = world.play(effect);
    run(world, 1);
    CHECK(draw(world, {}, 0.3f).items.at(0).x == about(8));
    CHECK((world[waiting] && world.time() == about(1)));
}

TEST_CASE("A world ignores times and scales that are not finite") {
    const float bad =
        GENERATE(std::numeric_limits<float>::quiet_NaN(), std::numeric_limits<float>::infinity());
    World world;
    const Handle h = world.play({solved({.rate = {8}})});
    world.update(bad);
    world.update(-1);
    world.set_time_scale(bad);
    world.shift_origin({bad, 0});
    world[h].set_time_scale(bad);
    world[h].seek(bad);
    world[h].prewarm(bad);
    world.update(1);
    CHECK((world.time() == 1 && world[h].time() == 1));
    CHECK(draw(world, camera(), bad).items.size() == 8);
    CHECK_FALSE(world[world.play(smoke(), at(bad))]);
}

TEST_CASE("Output between ticks shows that share of the step") {
    const MakeLayer make = WICK_EITHER_PATH;
    World world;
    world.play({make({.rate = {8}, .velocity = {{1, 0, 0}, 8}}, {}, {})});
    run(world, 0.5, 4);
    const std::vector<wick::Billboard> drawn = draw(world, {}, 0.25f).items;
    REQUIRE(drawn.size() == 3); // The fourth is not born until half way.
    for (std::size_t i = 0; i < 3; ++i) CHECK(drawn[i].x == about(2.5 - static_cast<double>(i)));
}

TEST_CASE("With interpolate, output between ticks stays above the floor at a bounce") {
    World world{{.interpolate = true}};
    world.play({stepped({.burst = {1}, .velocity = {{0, -1, 0}, 10}, .floor = {.restitution = 1}})},
               at(0, 1.8f));
    run(world, 0.2, 10);
    for (const float blend : {0.0f, 0.5f, 1.0f})
        CHECK(draw(world, {}, blend).items.at(0).y == about(0.8 - 0.6 * blend));
}

TEST_CASE("Seeking either way gives what playing to that time gives, without events") {
    const MakeLayer make = WICK_EITHER_PATH;
    const Effect effect{make(jet(), {}, {.events = {.capacity = 16}})};
    World world;
    const Handle played = world.play(effect, {.seed = 1});
    run(world, 3.25);
    const Handle sought = world.play(effect, {.seed = 1});
    world[sought].seek(GENERATE(1.0f, 1e6f));
    world[sought].seek(3.25f);
    CHECK(world[sought].time() == about(3.25));
    CHECK(same_layer(world, played, sought));
    world.update(1e-4f);
    CHECK(world.events().empty());
}

TEST_CASE("A sleeper is not drawn, and wakes as if it had run") {
    const MakeLayer make = WICK_EITHER_PATH;
    const bool linked = GENERATE(false, true);
    wick::LayerSettings settings{.events = {.capacity = 16}};
    if (linked)
        settings = {.sub_emitters = {{.layer = "child", .count = 2, .inherit_velocity = 0.1f}},
                    .trails = {{"trail", 2}}};
    const Effect effect{make(jet(), {}, settings), solved({.life = 0.4f}, {}, {.name = "child"}),
                        solved({.life = 0.3f}, {}, {.name = "trail"})};
    World world;
    const Handle awake = world.play(effect, {.seed = 1});
    const Handle sleeper = world.play(effect, {.seed = 1});
    run(world, 0.5);
    world[sleeper].sleep();
    run(world, GENERATE(0.25, 40.25));
    CHECK(draw(world).items.size() == world[awake].size());
    CHECK(world[sleeper].time() == about(world[awake].time()));
    world[sleeper].wake();
    for (std::size_t layer = 0; layer < (linked ? 3U : 1U); ++layer)
        CHECK(same_layer(world, awake, sleeper, layer));
    CHECK((world[sleeper].overflowed() == 0 && world[sleeper].dropped() == 0));
}

TEST_CASE("A sleeper that was moved or turned wakes with no streak") {
    const bool moves = GENERATE(false, true);
    World world;
    const Handle h = world.play({solved({.rate = {8}, .life = 1, .velocity = {{1, 0, 0}, 1}})},
                                {.position = Vec3{}, .direction = Vec3{0, 1}});
    world[h].sleep();
    run(world, 0.5);
    if (moves) world[h].move_to({50, 0});
    world[h].rotate_to(wick::pi / 2);
    world[h].wake();
    REQUIRE(world[h].size() == 4);
    for (const wick::Sprite& s : sprites(world, h)) CHECK(is_at(s.position, {moves ? 50 : 0, s.age}));
}

TEST_CASE("A sleeper ends if it is finite or stopped, and raises no events") {
    const MakeLayer make = WICK_EITHER_PATH;
    const wick::LayerSettings reported{.events = {.capacity = 16}};
    World world;
    const Handle finite = world.play({make({.rate = {8, 0, 5}, .life = 2}, {}, reported)});
    const Handle endless = world.play({make({.rate = {8}, .life = 2}, {}, reported)});
    world[finite].sleep();
    world[endless].sleep();
    run(world, 6.5);
    CHECK((world[finite] && world[endless]));
    world[endless].stop();
    for (int i = 0; i < 40; ++i) {
        world.update(0.1f);
        REQUIRE(world.events().empty());
    }
    CHECK(world.stats().instances == 0);
}

TEST_CASE("An endless sleeper does no work, and waking it does a bounded amount") {
    const MakeLayer make = WICK_EITHER_PATH;
    std::atomic<int> steps{0};
    World world;
    const Handle h = world.play({make({.rate = {8}, .life = 1, .steps = &steps}, {}, {})});
    world.update(0.0625f);
    world[h].sleep();
    for (int i = 0; i < 1000; ++i) world.update(60);
    CHECK(steps == 1);
    world[h].wake();
    CHECK(steps <= 63);
    CHECK(world[h].size() == 8);
}

TEST_CASE("Instances sleep while they are further out of sight than their reach") {
    const wick::View screen{glm::vec2{0, 0}, glm::vec2{100, 100}};
    World world;
    const Handle close = world.play(smoke(), {.position = {104, 0}, .reach = 5});
    const Handle distant = world.play(smoke(), {.position = {108, 0}, .reach = 5});
    const Handle endless = world.play(smoke(), at(1000));
    const Handle large = world.play(smoke(), {.position = {108, 0}, .scale = 2, .reach = 5});
    world.sleep_outside(screen);
    CHECK((!world[close].asleep() && world[distant].asleep() && !world[large].asleep()));
    CHECK(!world[endless].asleep());
    world.update(0.11f);
    world[distant].move_to({50, 50});
    world.sleep_outside(screen);
    CHECK((!world[distant].asleep() && world[distant].size() == 5));
}

} // namespace world_test
