#include "checks.hpp"

namespace world_test {

using wick_test::heap_bytes;

TEST_CASE("Clearing and shrinking give back all that 5,000 plays and their drawing took") {
    const Effect puff{solved({.burst = {1}}, {}, {.capacity = 2})};
    const Effect streak{solved({.rate = {100}}, ribbon)};
    World world{{.budget = 10'000}};
    const std::int64_t before = heap_bytes();
    world.play(streak);
    for (int i = 0; i < 5000; ++i) world.play(puff);
    world.update(0.1f);
    const std::size_t drawn = draw(world, camera()).items.size();
    world.clear();
    world.shrink_to_fit();
    const std::int64_t kept = heap_bytes() - before;
    CHECK(drawn == 5000);
    CHECK(kept <= 256);
}

TEST_CASE("Shrinking lets go of effects that the game has dropped") {
    World world;
    const std::int64_t before = heap_bytes();
    world.reserve(fireworks(), 3);
    world.shrink_to_fit();
    const std::int64_t kept = heap_bytes() - before;
    CHECK(kept <= 256);
}

TEST_CASE("Drawing takes memory for what is drawn, and not for capacities or what is out of sight") {
    World world;
    world.play({solved({.burst = {10}}, {}, {.capacity = 50'000}),
                solved({.rate = {100}}, ribbon, {.capacity = 50'000})});
    world.play({solved({.burst = {1000}})}, at(1000));
    world.update(0.1f);
    const std::int64_t before = heap_bytes();
    const std::size_t drawn = draw<wick::Vertex>(world, camera()).items.size() / 4;
    const std::int64_t taken = heap_bytes() - before;
    CHECK(drawn == 10);
    CHECK(taken < 8000);
}

TEST_CASE("A play of a new effect costs the same however many others there are") {
    std::vector<Effect> effects;
    const wick::Layer dot = solved({.burst = {1}}, {}, {.capacity = 1});
    effects.reserve(2000);
    for (int i = 0; i < 2000; ++i) effects.push_back({dot});
    World world;
    const auto play_all = [&](std::size_t first, std::size_t end) {
        return allocations_in([&] {
            for (std::size_t i = first; i < end; ++i) world.play(effects[i]);
        });
    };
    const std::size_t early = play_all(0, 100);
    play_all(100, 1900);
    CHECK(play_all(1900, 2000) <= early);
    world.clear();
    CHECK(play_all(0, 2000) == 0);
}

TEST_CASE("Effects that are played once and dropped do not pile up") {
    const wick::Layer dot = solved({.burst = {1}}, {}, {.capacity = 1000});
    World world;
    const std::int64_t before = heap_bytes();
    for (int i = 0; i < 200; ++i) {
        world.play({dot});
        world.clear();
    }
    const std::int64_t kept = heap_bytes() - before;
    CHECK(kept < 200'000); // A pool takes 40,000.
}

TEST_CASE("Stale handles stay stale after shrinking, and live ones stay live") {
    const Effect effect = smoke();
    World world;
    std::vector<Handle> stale;
    for (int round = 0; round < 3; ++round) {
        std::vector<Handle> played(6);
        for (Handle& h : played) h = world.play(effect);
        for (const Handle h : stale) CHECK_FALSE(world[h]);
        for (const std::size_t i : {0U, 1U, 3U, 4U, 5U}) world[played[i]].stop();
        world.update(0.1f);
        world.shrink_to_fit();
        CHECK(allocations_in([&] { world.update(0.1f); }) == 0);
        CHECK((world[played[2]].size() > 0 && world.stats().instances == 1));
        world.clear();
        world.shrink_to_fit();
        stale.insert(stale.end(), played.begin(), played.end());
    }
}

TEST_CASE("A snapshot from before a shrink can be restored") {
    World world;
    const Handle h = world.play(smoke());
    run(world, 0.3);
    const std::vector<wick::Sprite> before = sprites(world, h);
    wick::Snapshot saved;
    world.save(saved);
    world.clear();
    world.shrink_to_fit();
    world.restore(saved);
    CHECK(agree(before, sprites(world, h), 0));
}

} // namespace world_test
