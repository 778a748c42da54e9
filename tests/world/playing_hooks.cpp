// `play` from inside a hook.

#include "checks.hpp"
#include "workers.hpp"

namespace world_test {

TEST_CASE("A hook may play on its own world, whatever called it") {
    const int call = GENERATE(0, 1, 2, 3, 4, 5);
    const Threads threads{GENERATE(1, 3)};
    CAPTURE(call, threads.workers);
    World world{{.budget = 10'000}};
    const wick::Layer dot = solved({.burst = {1}}, {}, {.capacity = 1});
    const Effect known{dot};
    std::atomic<bool> is_armed{false};
    std::atomic<std::size_t> played{0};
    // Enough plays to outgrow every list, of an effect that the world has seen and of ones that it has not.
    const auto play_some = [&] {
        if (!is_armed || played > 60) return;
        for (int i = 0; i < 5; ++i) played += world.play(i == 0 ? Effect{dot} : known) == Handle{} ? 0U : 1U;
    };
    const wick::Layer playing =
        stepped({.rate = {20}, .life = 1, .on_hook = play_some}, {}, {.capacity = 32});
    const Effect effect{playing};
    std::array<Handle, 4> hosts;
    for (Handle& h : hosts) h = world.play(effect);
    run(world, 0.21);

    is_armed = true;
    if (call == 0) world.update(0.01f, threads);
    if (call == 1) CHECK(draw(world, camera(), 1, threads).items.size() == 20);
    if (call == 2) world[hosts[0]].seek(0.22f);
    if (call == 3) world.replace(effect, {playing});
    if (call == 4) world[hosts[0]].burst(1, {.tint = wick::Rgba{}});
    if (call == 5) CHECK_FALSE(world[hosts[0]].bounds().empty());
    is_armed = false;

    CHECK(played >= 5);
    CHECK(world.stats().instances == hosts.size() + played);
    const std::size_t of_hosts = call == 4 ? 21 : 20;
    CHECK(world.size() == of_hosts); // The new plays start in the next update.
    world.update(0.01f);
    CHECK(world.size() == of_hosts + played);
}

} // namespace world_test
