#include "checks.hpp"

namespace world_test {
namespace {

double correlation(const std::vector<wick::Sprite>& a, const std::vector<wick::Sprite>& b, int lag) {
    double ab = 0;
    double aa = 0;
    double bb = 0;
    const wick::Sprite* shifted = b.data() + 2 + lag;
    for (std::size_t i = 0; i + 4 < a.size(); ++i) {
        const double x = a[i + 2].velocity.x;
        const double y = shifted[i].velocity.x;
        ab += (x - 1) * (y - 1);
        aa += (x - 1) * (x - 1);
        bb += (y - 1) * (y - 1);
    }
    return ab / std::sqrt(aa * bb);
}

/// It claims more than it may, which goes unnoticed while its parameter stays the same.
struct Blower {
    static constexpr bool steady = true;
    static void accelerate(const wick::Batch<>& /*b*/, wick::BatchForces& f, wick::BatchContext& c) {
        f.acceleration.x += c.parameter(0);
    }
};

} // namespace

TEST_CASE("A play starts with its own place, direction, tint and scale") {
    const MakeLayer make = WICK_EITHER_PATH;
    World world;
    const Effect effect{make({.burst = {1}, .velocity = {{0, 1, 0}, 3}, .color = {0.5f, 1, 1, 1}}, {}, {})};
    const Handle h = world.play(
        effect,
        {.position = Vec3{50, 20, 0}, .direction = Vec3{0, 0, 9}, .tint = {0.5f, 0, 1, 1}, .scale = 2});
    world.update(1);
    const wick::Sprite s = sprites(world, h).at(0);
    CHECK(is_at(s.position, {50, 20, 6}));
    CHECK((s.size == glm::vec2{2, 2} && s.color == glm::vec4{0.25f, 0, 1, 1}));
}

TEST_CASE("A game's own steady force is asked for each play that is drawn") {
    World world;
    const Effect effect{wick::layer(wick::Modules{wick::Burst{1}, wick::Lifespan{9}, Blower{}})};
    for (const float push : {2.0f, 6.0f}) world[world.play(effect)].set_parameter(0, push);
    world.update(1);
    const std::vector<wick::Billboard> drawn = draw(world).items;
    CHECK(drawn.at(0).x == about(1));
    CHECK(drawn.at(1).x == about(3));
}

TEST_CASE("An instance ends by itself, unless it is kept until it is stopped") {
    World world;
    const Effect effect{solved({.burst = {1, 0.5f}, .life = 1})};
    const Handle plain = world.play(effect);
    const Handle kept = world.play(effect, {.keep = true});
    run(world, 1.4);
    CHECK_FALSE(world[plain].finished());
    run(world, 0.2);
    CHECK_FALSE(world[plain]);
    CHECK((world[kept] && world[kept].finished()));
    world[kept].stop();
    world.update(0.01f);
    CHECK(world.stats().instances == 0);
}

TEST_CASE("A stale handle does nothing, even to the instance that took its place") {
    World world;
    const Effect effect{solved({.rate = {8}}, {}, {.name = "a"})};
    const Handle old = world.play(effect);
    world.clear();
    const Handle fresh = world.play(effect);
    REQUIRE(fresh.index == old.index);
    world.update(1);
    wick::Snapshot start;
    world.save(start);
    const auto next_frame = [&] {
        Trace trace;
        world.update(0.5f);
        trace.add_frame(world);
        return trace;
    };
    const Trace expected = next_frame();

    world.restore(start);
    for (const Handle stale : {old, Handle{}, Handle{99, 1}}) {
        const wick::Instance instance = world[stale];
        instance.move_to({1, 0});
        instance.teleport({2, 0});
        instance.rotate_to(1.0f);
        instance.set_scale(2);
        instance.set_tint({1, 0, 0, 1});
        instance.set_rate_scale(2);
        instance.set_parameter(0, 1);
        instance.set_time_scale(0);
        instance.burst(1);
        instance.burst("a", 1);
        instance.prewarm(1);
        instance.seek(5);
        instance.restart();
        instance.clear();
        instance.stop();
        instance.wake();
        instance.sleep();
        CHECK((!instance && instance.finished() && !instance.asleep() && instance.bounds().empty()));
        CHECK((instance.size() == 0 && instance.time() == 0 &&
               instance.dropped() + instance.overflowed() == 0));
        CHECK(sprites(world, stale).empty());
    }
    CHECK((next_frame() == expected));
}

TEST_CASE("A reused pool remembers nothing of the play before") {
    const Effect effect = fireworks();
    const auto seen = [&](World& world) {
        const Handle h = world.play(effect, {.seed = 3});
        Trace trace;
        while (world[h]) {
            world.update(0.02f);
            trace.add_drawn(draw(world));
        }
        return trace;
    };
    World used;
    const wick::Instance before =
        used[used.play(effect, {.position = Vec3{1, 2}, .tint = {1, 0, 0, 1}, .scale = 3})];
    before.prewarm(0.2f);
    before.burst("star", 3, {.tint = {0, 1, 0, 1}});
    before.set_parameter(0, 5);
    before.set_time_scale(0.5f);
    before.sleep();
    used.clear();
    World fresh;
    CHECK((seen(used) == seen(fresh)));
}

TEST_CASE("An instance's move is swept in every layer, and its teleport is not") {
    World world;
    const Handle h = world.play({solved({.rate = {64}}), stepped({.rate = {64}})}, at(0));
    world[h].move_to({8, 0});
    CHECK(is_at(world[h].transform().position, {8, 0}));
    world.update(0.125f);
    world[h].teleport({100, 0});
    world.update(0.125f);
    for (const std::size_t layer : {0U, 1U}) {
        const std::vector<wick::Sprite> all = sprites(world, h, layer);
        REQUIRE(all.size() == 16);
        for (const wick::Sprite& s : all) CHECK(is_at(s.position, {s.id < 8 ? s.id : 100, 0}));
    }
    CHECK(sprites(world, h, 2).empty());
}

TEST_CASE("Turn, scale, tint, rate scale and parameters reach an instance's particles") {
    World world;
    const Handle h = world.play({solved({.rate = {8}, .velocity = {{1, 0, 0}, 1}, .mark = 10})});
    world[h].rotate_to(wick::pi / 2);
    world[h].set_scale(3);
    world[h].set_rate_scale(2);
    world.update(1);
    world[h].set_tint({0, 1, 0, 0.5f});
    world[h].set_parameter(0, 5);
    CHECK(world[h].size() == 16);
    const wick::Sprite s = sprites(world, h).at(0);
    CHECK(is_at(s.position, {0, 3}));
    CHECK((s.size.x == 3 && s.color == glm::vec4{0, 1, 0, 0.5f} && s.frame == 15));
}

TEST_CASE("Burst, stop, clear, restart and prewarm act on an instance as on an emitter") {
    World world;
    const Handle h = world.play({solved({.rate = {8}, .life = 2}, {}, {.events = {.capacity = 64}})});
    world[h].prewarm(1);
    CHECK((world[h].size() == 8 && world[h].time() == about(1)));
    world[h].burst(10);
    CHECK(world[h].size() == 18);
    world[h].clear();
    world.update(0.45f);
    CHECK((world[h].size() == 4 && world.events().empty()));
    world[h].restart();
    CHECK((world[h].size() == 0 && world[h].time() == 0));
    world.update(0.5f);
    world[h].stop();
    world.update(1);
    CHECK(world[h].size() == 4);
    world.update(1);
    CHECK_FALSE(world[h]);
}

TEST_CASE("A burst goes to the layers that nothing feeds, or to the one that it names") {
    World world;
    const Handle h =
        world.play({solved({}, {}, {.sub_emitters = {{"child"}}}), solved({}, {}, {.name = "child"})});
    world[h].burst(2, {.position = Vec3{4, 0}});
    world[h].burst("child", 3);
    world[h].burst("nobody", 5);
    CHECK((sprites(world, h, 0).size() == 2 && sprites(world, h, 1).size() == 3));
    CHECK(is_at(sprites(world, h).at(1).position, {4, 0}));
}

TEST_CASE("Two plays of one effect, and two layers of one play, are uncorrelated") {
    const wick::Layer layer =
        solved({.burst = {100000}, .velocity = {{1, 0, 0}, {0, 2}}}, {}, {.capacity = 100000});
    World world;
    const Handle first = world.play({layer, layer});
    const Handle second = world.play({layer});
    world.update(0.01f);
    const std::vector<wick::Sprite> base = sprites(world, first);
    for (const std::vector<wick::Sprite>& other : {sprites(world, second), sprites(world, first, 1)})
        for (int lag = -2; lag <= 2; ++lag) CHECK(std::abs(correlation(base, other, lag)) < 0.015);
}

TEST_CASE("A play's randomness comes from the world's seed, or from its own") {
    const auto start = [](std::uint64_t seed, const wick::PlayOptions& options) {
        World world{{.seed = seed}};
        const Handle h = world.play(smoke(), options);
        world.update(0.1f);
        return Vec3{sprites(world, h).at(0).position};
    };
    CHECK(start(7, {}) == start(7, {}));
    CHECK(start(7, {}) != start(8, {}));
    CHECK(start(7, {.seed = 1}) == start(8, {.seed = 1}));
}

TEST_CASE("Replacing an effect keeps each instance's handle, controls and time") {
    const Effect old{solved({.rate = {8}, .mark = 1})};
    const Effect fresh{solved({.burst = {1}, .velocity = {{1, 0, 0}, 2}, .mark = 2}), solved({.rate = {16}})};
    World world;
    const Handle awake = world.play(old, {.position = Vec3{5, 0}, .tint = {1, 0, 0, 1}});
    const Handle asleep = world.play(old);
    const Handle stopped = world.play(old);
    world[asleep].sleep();
    world.update(0.97f);
    world[stopped].stop();
    world.replace(old, Effect{});
    CHECK(world[awake].size() == 8);
    world.replace(old, fresh);
    world[asleep].wake();
    CHECK((world[awake].size() == 17 && world[asleep].size() == 17));
    const wick::Sprite s = sprites(world, awake).at(0);
    CHECK(is_at(s.position, {6.94f, 0}));
    CHECK((s.frame == 2 && s.color.g == 0));
    CHECK(sprites(world, stopped).at(0).frame == 1);
}

TEST_CASE("A moved world keeps its instances, and the one that it left can be used again") {
    const Effect effect{solved({.rate = {8}})};
    std::vector<World> worlds(2);
    const Handle h = worlds[0].play(effect);
    worlds[0].update(1);
    worlds[1] = std::move(worlds[0]);
    worlds.resize(20);
    worlds[1].update(1);
    CHECK((worlds[1][h].size() == 16 && draw(worlds[1], camera()).items.size() == 16));
    CHECK((!worlds[0][h] && draw(worlds[0]).items.empty()));
    worlds[0].play(effect);
    worlds[0].update(1);
    CHECK(draw(worlds[0], camera()).items.size() == 8);
}

TEST_CASE("Any number of instances can be replaced") {
    const Effect old{solved({.rate = {10}}, {}, {.capacity = 8})};
    const Effect fresh{solved({.rate = {20}}, {}, {.capacity = 8})};
    for (std::size_t count = 1; count <= 40; ++count) {
        World world;
        for (std::size_t i = 0; i < count; ++i) world.play(old);
        world.update(0.12f);
        world.replace(old, fresh);
        world.update(0.1f);
        CHECK(world.size() == 5 * count); // Births at 0, 0.05, 0.1, 0.15 and 0.2 s.
    }
}

} // namespace world_test
