// A call that runs out of memory changes nothing.

#include "checks.hpp"

namespace world_test {
namespace {

struct Stage {
    Effect small{solved({.rate = {40}, .life = 0.3f, .radius = 1}, {}, {.capacity = 16, .events = {4}}),
                 solved({.rate = {20}, .velocity = {{1, 0, 0}, 1}}, ribbon, {.capacity = 8})};
    Effect big = fireworks();
    World world{{.budget = 500, .max_events = 8}};
    Handle first = world.play(small);
    Handle second = world.play(small);
    wick::Snapshot saved;
    wick::Snapshot foreign; ///< Of another world, with more plays, tints and events.

    Stage() {
        world.update(0.05f);
        world.save(saved);
        world.update(0.05f);
        World other{{.budget = 400, .max_events = 64}};
        for (int i = 0; i < 5; ++i) other[other.play(i == 0 ? big : small)].burst(1, {.scale = 2});
        other.save(foreign);
    }

    /// All that can be seen of the world and the snapshot, now and as they go on.
    Trace future() {
        Trace trace;
        trace.add(world.size(), world.stats(), world[first].time(), world.play(small));
        for (int i = 0; i < 2; ++i) {
            const std::size_t allocations = allocations_in([&] { world.update(0.05f); });
            trace.add(allocations, world.stats());
            trace.add_drawn(draw(world));
            world.restore(saved);
        }
        return trace;
    }
};

void expect_no_change_on_failure(const std::function<void(Stage&)>& call) {
    const Trace untouched = Stage{}.future();
    std::int64_t spared = 0;
    for (;; ++spared) {
        Stage stage;
        if (!wick_test::runs_out_of_memory(spared, [&] { call(stage); })) break;
        CAPTURE(spared);
        REQUIRE(stage.future() == untouched);
    }
    CHECK(spared > 0);
}

} // namespace

TEST_CASE("A play, reserve, replace or shrink that runs out of memory changes nothing") {
    expect_no_change_on_failure([](Stage& s) { s.world.play(s.big); });
    expect_no_change_on_failure([](Stage& s) { s.world.reserve(s.small, 5); });
    expect_no_change_on_failure([](Stage& s) { s.world.replace(s.small, s.big); });
    expect_no_change_on_failure([](Stage& s) { s.world.shrink_to_fit(); });
}

TEST_CASE("A write or a tinted burst that runs out of memory changes nothing") {
    std::array<wick::Vertex, 256> vertices{};
    std::array<wick::Run, 16> runs{};
    expect_no_change_on_failure([&](Stage& s) { s.world.write(vertices, runs, camera()); });
    expect_no_change_on_failure([](Stage& s) { s.world[s.first].burst(2, {.scale = 2}); });
}

TEST_CASE("A restore or a copy of a snapshot that runs out of memory changes nothing") {
    expect_no_change_on_failure([](Stage& s) { s.world.restore(s.foreign); });
    expect_no_change_on_failure([](Stage& s) { s.saved = s.foreign; });
}

TEST_CASE("A save that runs out of memory leaves the snapshot as it was") {
    World larger;
    for (int i = 0; i < 9; ++i) larger.play(fireworks());
    larger.update(0.2f);
    expect_no_change_on_failure([&](Stage& s) { larger.save(s.saved); });
}

TEST_CASE("An instance's other controls need no memory") {
    Stage stage;
    const Handle h = stage.world.play(stage.big);
    const wick::Instance instance = stage.world[h];
    CHECK(allocations_in([&] {
              instance.burst(2);
              instance.prewarm(0.1f);
              instance.seek(0.05f);
              instance.sleep();
              stage.world.update(0.1f);
              stage.world[h].wake();
              stage.world[h].restart();
              stage.world[h].stop();
              stage.world.shift_origin({1, 0});
              stage.world.sleep_outside({});
              stage.world.clear();
          }) == 0);
}

} // namespace world_test
