// Whatever an effect asks for, a step or a seek costs bounded work. Work is counted in calls of hooks.

#include "checks.hpp"

namespace world_test {
namespace {

/// Counts calls, and ends a test that would otherwise never end.
struct Meter {
    int most;
    int calls = 0;

    std::function<void()> hook() {
        return [this] {
            if (++calls > most) FAIL("more than " << most << " calls");
        };
    }
};

/// Layers that do nothing. They share the effect's spare births, which keeps these tests short.
Effect among_idle_layers(std::vector<wick::Layer> layers) {
    layers.resize(64, solved({}, {}, {.capacity = 1}));
    return Effect{layers};
}

} // namespace

TEST_CASE("A storm of short-lived children costs as much as their pool, and not as their number") {
    Meter meter{6000};
    World world;
    const Handle h = world.play(among_idle_layers(
        {solved({.burst = {200}, .life = 0.01f}, {},
                {.sub_emitters = {{.layer = "child", .count = 1'000'000}}}),
         solved({.life = 0.001f, .on_hook = meter.hook()}, {}, {.name = "child", .capacity = 100})}));
    world.update(1.0f / 60);
    CHECK(meter.calls > 0);
    CHECK(world[h].size() == 0);
}

TEST_CASE("Room for events does not let a small pool run more births") {
    Meter meter{6000};
    World world;
    const Handle h = world.play(among_idle_layers({solved(
        {.rate = {1e6f}, .life = 1e-9f, .on_hook = meter.hook()}, {}, {.capacity = 1, .events = {20'000}})}));
    world.update(1.0f / 60);
    CHECK(world[h].overflowed() > 10'000);
}

TEST_CASE("A population that dies at once costs bounded work, and is still at full strength") {
    Meter meter{8000};
    World world;
    const Handle h = world.play(among_idle_layers(
        {solved_endless({.life = 1e-7f, .on_hook = meter.hook(), .population = 1}, {}, {.capacity = 500})}));
    world.update(1.0f / 60);
    CHECK(world[h].size() == 1);
}

TEST_CASE("A trail costs nothing for the rest of a huge step once its parent is killed") {
    Meter meter{2000};
    World world;
    const Handle h = world.play({stepped({.burst = {3},
                                          .velocity = {{0, -1, 0}, 1},
                                          .on_hook = meter.hook(),
                                          .floor = {.point = {0, -0.0205f}, .kill = true}},
                                         {}, {.trails = {{"trail", 1000}}}),
                                 solved({}, {}, {.name = "trail"})});
    world.update(1e6f);
    CHECK(world[h].size() == 66); // Each leaves 21 on the way, and one at the end.
    CHECK(world[h].dropped() == 0);
}

TEST_CASE("Many trails into one ribbon share its room") {
    const Effect effect{solved({.burst = {1}}, {},
                               {.capacity = 1000, .trails = std::vector<wick::Trail>(256, {"strip", 1000})}),
                        solved({}, ribbon, {.name = "strip", .capacity = 100})};
    World world;
    const std::int64_t before = wick_test::heap_bytes();
    const Handle h = world.play(effect);
    const std::int64_t bytes = wick_test::heap_bytes() - before;
    CHECK(bytes < 300'000);
    world.update(0.0105f);
    CHECK(world[h].size() == 101);
    CHECK(world[h].dropped() == 256 * 11 - 100);
}

TEST_CASE("A seek takes a bounded number of steps, however far it goes") {
    const MakeLayer make = WICK_EITHER_ENDLESS_PATH;
    std::atomic<int> steps{0};
    World world;
    const Handle h = world.play({make({.life = 0.2f, .steps = &steps, .population = 4}, {},
                                      {.capacity = 4, .sub_emitters = {{"child"}}}),
                                 solved({.life = 0.2f}, {}, {.name = "child", .capacity = 8})});
    world[h].seek(GENERATE(1e4f, 1e9f));
    CHECK(steps < 100);
    CHECK(sprites(world, h).size() == 4);
}

TEST_CASE("A seek gives up on frames that a full pool cannot afford") {
    // Thousands of links that never fire make each particle count as heavy, without the test being slow.
    std::atomic<int> steps{0};
    const std::vector<wick::SubEmitter> links(2000, {.layer = "child", .on = EventType::custom});
    World world;
    const Handle h = world.play({stepped({.burst = {1000}, .steps = &steps}, {}, {.sub_emitters = links}),
                                 solved({}, {}, {.name = "child"})});
    world[h].seek(100);
    CHECK(world[h].size() == 1000);
    CHECK(steps < 60); // 2^26 / (1000 * 2000) is 33, and a quarter more are run first.
}

TEST_CASE("A large population with a second source is not all reborn singly") {
    constexpr int count = 60'000;
    Meter meter{3 * count}; // Singly, each birth is a call. In blocks, a batch of births is.
    World world;
    const Handle h = world.play(among_idle_layers({solved_endless(
        {.rate = {100}, .life = {0.012f, 0.016f}, .on_hook = meter.hook(), .population = count}, {},
        {.capacity = count + 2})}));
    world.update(0.001f);
    meter.calls = 0;
    world.update(0.01f); // Five in seven die.
    CHECK(meter.calls < 8000 + 2 * count / static_cast<int>(wick::lane_count));
    CHECK(world[h].size() >= count);
    CHECK(world[h].dropped() == 0);
}

TEST_CASE("Births that take turns between two sources are all born, at their own times") {
    constexpr int each = 20'000;
    const wick::Rate stream{each, 0, 1};
    Meter meter{4 * each};
    World world;
    const Handle h = world.play(among_idle_layers(
        {solved({.rate = stream, .on_hook = meter.hook()}, {},
                {.name = "child", .capacity = std::size_t{2} * each}),
         solved({.rate = stream}, {},
                {.capacity = each, .sub_emitters = {{.layer = "child", .on = EventType::birth}}})}));
    world.update(1);
    CHECK(meter.calls < 6000 + 2 * each / static_cast<int>(wick::lane_count));
    std::vector<wick::Sprite> children = sprites(world, h);
    REQUIRE(children.size() == std::size_t{2} * each);
    std::sort(children.begin(), children.end(), [](const auto& a, const auto& b) { return a.age > b.age; });
    int wrong = 0;
    for (std::size_t k = 0; k < each; ++k)
        for (const wick::Sprite& child : {children[2 * k], children[2 * k + 1]})
            wrong += child.age == about(1 - static_cast<double>(k) / each, 1e-5) ? 0 : 1;
    CHECK(wrong == 0);
}

TEST_CASE("Many trails do not each step every parent that dies on contact") {
    constexpr int count = 2000;
    Meter meter{100 * count};
    std::vector<wick::Layer> layers(65, solved({}, {}, {.capacity = 1}));
    wick::LayerSettings parent{.capacity = count};
    for (std::size_t i = 1; i < layers.size(); ++i)
        parent.trails.push_back({layers[i].settings.name = std::to_string(i), 1});
    layers[0] = stepped({.burst = {count},
                         .velocity = {{0, -1, 0}, 1},
                         .on_hook = meter.hook(),
                         .floor = {.point = {0, -0.5f, 0}, .kill = true}},
                        {}, parent);
    World world;
    const Handle h = world.play(Effect{layers});
    world.update(0.1f);
    REQUIRE(sprites(world, h).size() == count);
    meter.calls = 0;
    world.update(1);
    // Each death is shaded, and so is each copy. A copy for each trail would be 64 calls a batch.
    CHECK(meter.calls < count + 16 * count / static_cast<int>(wick::lane_count));
}

namespace {

/// Particles that cross a gap of 1 a thousand times in a step of 1/60 s.
wick::Layer rattling(int count, const wick::LayerSettings& settings, std::function<void()> on_step = {}) {
    struct Steps {
        std::function<void()> call;
        void emit(wick::EmitContext& /*c*/) const {
            if (call) call();
        }
    };
    return wick::layer(wick::Modules{Steps{std::move(on_step)}, wick::Burst{count},
                                     wick::Lifespan{wick::forever}, wick::Velocity{{0, 1, 0}, 60'000},
                                     wick::PlaneCollider{{0, -0.5f, 0}, {0, 1, 0}, 1},
                                     wick::PlaneCollider{{0, 0.5f, 0}, {0, -1, 0}, 1}},
                       {}, settings);
}

} // namespace

TEST_CASE("The layers of an effect share its contacts, and a crowd has fewer each") {
    // With an idle layer of 63 times its capacity, it has 2^23 / 64 contacts, which is 8 for each of 16,000.
    const auto [count, contacts] = GENERATE(std::pair{100, 16U}, std::pair{16'000, 8U});
    World world;
    const Handle h = world.play({rattling(count, {.capacity = 16'000, .events = {1}}),
                                 solved({}, {}, {.capacity = std::size_t{63} * 16'000})});
    world.update(1.0f / 60);
    REQUIRE(world[h].size() == static_cast<std::size_t>(count));
    const std::uint64_t before = world[h].overflowed();
    world.update(1.0f / 60);
    CHECK(world[h].overflowed() - before + 1 == contacts * world[h].size());
}

TEST_CASE("A seek counts bounces as work") {
    int steps = 0;
    const std::vector<wick::SubEmitter> links(500, {.layer = "child", .on = EventType::custom});
    World world;
    const Handle h = world.play({rattling(100, {.capacity = 100, .sub_emitters = links}, [&] { ++steps; }),
                                 solved({}, {}, {.name = "child"})});
    world[h].seek(20);
    CHECK(world[h].size() == 100);
    CHECK(steps < 60); // 2^27 / (100 * 500 * (1 + 14 * 4)) is 47. Without the bounces, all 1200 would fit.
}

TEST_CASE("A huge buffer that overflows keeps the events of the oldest particles") {
    constexpr std::uint32_t room = 17'000;
    World world{{.max_events = room}};
    const Handle h = world.play(
        {solved({.burst = {20'000}, .life = {0.1f, 0.9f}}, {}, {.capacity = 20'000, .events = {room}})},
        {.keep = true});
    world.update(1);
    REQUIRE(world.events().size() == room);
    CHECK(world[h].overflowed() == 3000);
    CHECK(
        std::all_of(world.events().begin(), world.events().end(), [](const auto& e) { return e.id < room; }));
    CHECK(std::is_sorted(world.events().begin(), world.events().end(),
                         [](const auto& a, const auto& b) { return a.time < b.time; }));
}

TEST_CASE("A unit of capacity takes no more memory than the manual says") {
    constexpr std::size_t capacity = 10'000;
    const wick::LayerSettings rich{
        .name = "rich", .capacity = capacity, .trails = {{.layer = "tail", .inherit_burst = true}}};
    const Effect effect{
        solved({}, {}, {.capacity = 1, .trails = {{"rich", 30, true}}}),
        stepped_endless({}, {.facing = wick::Facing::ribbon, .align = wick::Align::emitter}, rich),
        solved({}, ribbon, {.name = "tail", .capacity = 1})};
    World world{{.interpolate = true}};
    const std::int64_t before = wick_test::heap_bytes();
    world.play(effect);
    const std::int64_t bytes = wick_test::heap_bytes() - before;
    // The layer's trail makes its capacity count once more, for deaths.
    CHECK(bytes <= static_cast<std::int64_t>((248 + 176) * capacity + 100'000));
    CHECK(bytes > static_cast<std::int64_t>((248 + 176) * capacity));
}

} // namespace world_test
