#include "checks.hpp"
#include "workers.hpp"

#ifdef WICK_HAS_TBB
#include <tbb/parallel_for.h>
#endif

namespace world_test {
namespace {

constexpr wick::WorldSettings crowded{.seed = 4, .budget = 400, .interpolate = true};

/// A game whose calls depend only on its frame number and handles, which it rolls back itself.
struct Game {
    Effect boom = fireworks();
    Effect puffs = smoke();
    std::vector<Handle> handles;
    int frame = 0;

    template <class Parallel = wick::Serial>
    Trace play(World& world, int frames, const Parallel& parallel = {}) {
        Trace trace;
        for (const int last = frame + frames; frame < last; ++frame) {
            const auto x = static_cast<float>(frame * 7 % 50 - 25);
            for (const Effect& effect : {boom, boom, puffs}) {
                handles.push_back(world.play(effect, {.position = Vec3{x, 0, x / 3}, .priority = frame % 3}));
                trace.add(handles.back());
            }
            const auto some = [&](int k) {
                return world[handles[static_cast<std::size_t>(frame * k + 2) % handles.size()]];
            };
            some(5).wake();
            some(7).sleep();
            some(11).stop();
            some(13).set_time_scale(0.5f);
            world.update(0.05f, parallel);
            trace.add_frame(world, parallel);
            // These are pending when the world is saved.
            some(17).move_to({x, 1});
            world[handles[handles.size() - 2]].burst("star", 2, {.tint = {0, 1, 0, 1}});
        }
        return trace;
    }
};

template <class Parallel>
bool matches_serial(const Parallel& parallel) {
    const auto play = [](const auto& with) {
        World world{crowded};
        return Game{}.play(world, 12, with);
    };
    static const Trace serial = play(wick::Serial{});
    return serial.bytes.size() > 100000 && play(parallel) == serial;
}

} // namespace

TEST_CASE("After a restore, the same calls give the same bits, events and handles") {
    World world{crowded};
    Game game;
    game.play(world, 12);
    wick::Snapshot snapshot;
    world.save(snapshot);
    Game replay = game;
    Trace saved;
    saved.add_frame(world);
    REQUIRE((!world.events().empty() && world.stats().asleep > 0));
    const Trace expected = game.play(world, 10);

    World other{{.seed = 9}};
    other.play(game.boom);
    World& target = GENERATE(false, true) ? other : world;
    const wick::Snapshot copy = std::exchange(snapshot, {});
    target.restore(wick::Snapshot{copy});
    Trace restored;
    restored.add_frame(target);
    CHECK((restored == saved));
    CHECK((replay.play(target, 10) == expected));
}

TEST_CASE("A restore revives handles, with effects that the game has let go") {
    wick::Snapshot snapshot;
    World world;
    const Handle h = world.play(
        {solved({}, {}, {.sub_emitters = {{"child", EventType::birth}}}), solved({}, {}, {.name = "child"})});
    world[h].burst(3);
    world.save(snapshot);
    world.clear();
    world.shrink_to_fit();
    REQUIRE_FALSE(world[h]);
    world.restore(snapshot);
    world.restore(wick::Snapshot{}); // It holds no save, so it does nothing.
    world.update(0.1f);
    CHECK(world[h].size() == 6);
}

TEST_CASE("Saving and restoring allocate nothing once warm") {
    const Effect effect = fireworks(1);
    World world;
    world.reserve(effect, 200);
    wick::Snapshot snapshot;
    const auto play_for = [&](int frames) {
        for (int frame = 0; frame < frames; ++frame) {
            world.save(snapshot);
            for (int pass = 0; pass < 2; ++pass) {
                if (pass > 0) world.restore(snapshot);
                for (int i = 0; i < 15; ++i) world.play(effect);
                world.update(0.05f);
            }
        }
    };
    play_for(14);
    CHECK(allocations_in([&] { play_for(14); }) == 0);
    CHECK(world.stats().instances > 100);
}

TEST_CASE("A world that was restored from another updates without allocating") {
    World world;
    const Effect effect{solved({.burst = {1}, .life = 0.5f})};
    for (int i = 0; i < 100; ++i) world.play(effect);
    world.update(1);
    world.play(effect);
    wick::Snapshot snapshot;
    world.save(snapshot);
    World other;
    other.reserve(effect, 1);
    other.restore(wick::Snapshot{snapshot});
    CHECK(allocations_in([&] { other.update(1); }) == 0);
    CHECK(other.stats().instances == 0);
}

TEST_CASE("The bytes are the same for any number of workers") {
    CHECK(matches_serial(Threads{GENERATE(1, 2, 3, 8)}));
}

TEST_CASE("The bytes are the same with the tasks in reverse order") {
    std::size_t tasks = 0;
    const auto in_reverse = [&](std::size_t count, const wick::Task& task) {
        tasks += count;
        for (std::size_t i = count; i > 0; --i) task(i - 1);
    };
    CHECK(matches_serial(in_reverse));
    CHECK(tasks > 100);
}

#ifdef WICK_HAS_TBB
TEST_CASE("The bytes are the same with oneTBB") {
    const auto parallel_for = [](std::size_t count, const wick::Task& task) {
        tbb::parallel_for(std::size_t{0}, count, task);
    };
    CHECK(matches_serial(parallel_for));
}
#endif

} // namespace world_test
