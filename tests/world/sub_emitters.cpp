#include "checks.hpp"

namespace world_test {
namespace {

Effect parent_and_child(wick::Layer parent, wick::SubEmitter link, wick::Layer child = solved({})) {
    child.settings.name = link.layer = "child";
    parent.settings.sub_emitters = {link};
    return {parent, child};
}

std::string error_of(const Effect& effect) { return effect.error().value_or(wick::Error{}).message; }

} // namespace

TEST_CASE("Children start at the time and place of their parent's death") {
    const MakeLayer parent = WICK_EITHER_PATH;
    const MakeLayer child = WICK_EITHER_PATH;
    const int hz = GENERATE(2, 8, 30, 60, 144, 0);
    World world;
    const Handle h =
        world.play(parent_and_child(parent({.burst = {1}, .life = 0.3f, .velocity = {{1, 0, 0}, 8}}, {}, {}),
                                    {.count = 3}, child({.velocity = {{0, 1, 0}, 5}}, {}, {})));
    run(world, 0.5, hz);
    REQUIRE(world[h].size() == 3);
    for (const wick::Sprite& s : sprites(world, h, 1)) {
        CHECK(is_at(s.position, {2.4f, 1}));
        CHECK(s.age == about(0.2));
    }
}

TEST_CASE("Children start at each birth, a burst's too") {
    World world;
    const Handle h = world.play(parent_and_child(solved({.rate = {4}}), {.on = EventType::birth}), at(3));
    world[h].burst(1, {.position = Vec3{9, 0}});
    run(world, 0.9, WICK_ANY_RATE);
    const std::vector<wick::Sprite> children = sprites(world, h, 1);
    REQUIRE(children.size() == 5);
    CHECK(is_at(children[0].position, {9, 0}));
    for (std::size_t i = 1; i < 5; ++i) {
        CHECK(is_at(children[i].position, {3, 0}));
        CHECK(children[i].age == about(0.9 - 0.25 * static_cast<double>(i - 1)));
    }
}

TEST_CASE("Children of a collision leave along the surface's normal, if its tag is theirs") {
    const int tag = GENERATE(-1, 4, 5);
    const Recipe bullet{.burst = {1},
                        .velocity = {{1, 0, 0}, 10},
                        .floor = {.point = {2.1f, 0}, .normal = {-1, 0}, .kill = true, .tag = 4}};
    World world;
    const Handle h = world.play(parent_and_child(stepped(bullet), {.on = EventType::collision, .tag = tag},
                                                 solved({.velocity = {{0, 1, 0}, 2}})));
    run(world, 0.5, WICK_ANY_RATE);
    REQUIRE(world[h].size() == (tag == 5 ? 0U : 1U));
    for (const wick::Sprite& s : sprites(world, h, 1)) {
        CHECK(is_at(s.position, {2.1f - 2 * 0.29f, 0}));
        CHECK(s.age == about(0.29));
    }
}

TEST_CASE("Children of a hook's own event start where and when it was raised") {
    World world;
    const Handle h =
        world.play(parent_and_child(stepped({.burst = {1}, .velocity = {{1, 0, 0}, 8}, .alarm = 0.31f}),
                                    {.on = EventType::custom, .count = 2, .tag = alarm_tag}));
    run(world, 1, WICK_ANY_RATE);
    const std::vector<wick::Sprite> children = sprites(world, h, 1);
    REQUIRE(children.size() == 2);
    const float raised = 1 - children[0].age; // At the end of a step, which is 0.05 s long at most.
    CHECK(raised == about(0.335, 0.025));
    CHECK(is_at(children[0].position, {8 * raised, 0}));
}

TEST_CASE("Children inherit velocity and colour on request, and the instance's tint once") {
    const bool inherit = GENERATE(false, true);
    const Recipe parent{
        .burst = {1}, .life = 0.3f, .velocity = {{1, 0, 0}, 8}, .color = {1, 0.5f, 0, 1}, .alpha = {1, 0}};
    World world;
    const Handle h = world.play(
        parent_and_child(solved(parent), {.inherit_velocity = inherit ? 0.5f : 0, .inherit_color = inherit}),
        {.tint = {0.5f, 1, 1, 0.5f}});
    run(world, 0.5);
    const wick::Sprite s = sprites(world, h, 1).at(0);
    CHECK(is_at(s.position, {inherit ? 3.2f : 2.4f, 0}));
    CHECK(s.color == (inherit ? glm::vec4{0.5f, 0.5f, 0, 0.5f} : glm::vec4{0.5f, 1, 1, 0.5f}));
}

TEST_CASE("Three generations pass in one step, whatever the order of their layers") {
    const MakeLayer make = WICK_EITHER_PATH;
    World world;
    const Handle h = world.play(
        {make({}, {}, {.name = "c"}),
         make({.life = 0.2f, .velocity = {{0, 1, 0}, 5}}, {},
              {.name = "b", .sub_emitters = {{"c", EventType::death, 3}}}),
         make({.burst = {2}, .life = 0.1f, .velocity = {{1, 0, 0}, 20}}, {}, {.sub_emitters = {{"b"}}})});
    world.update(1);
    REQUIRE(world[h].size() == 6);
    CHECK(is_at(sprites(world, h).at(5).position, {2, 1}));
    CHECK(sprites(world, h).at(5).age == about(0.7));
}

TEST_CASE("A stopped instance still has its children, and a cleared one has none") {
    const Effect effect = parent_and_child(solved({.burst = {2}, .life = 0.3f}), {});
    World world;
    const Handle stopped = world.play(effect);
    const Handle cleared = world.play(effect);
    world.update(0.1f);
    world[stopped].stop();
    world[cleared].clear();
    world.update(0.5f);
    CHECK((world[stopped].size() == 2 && world.events().size() == 2));
    CHECK_FALSE(world[cleared]);
}

TEST_CASE("A million children fill their pool, and the rest are counted, without allocating") {
    World world;
    const Handle h = world.play(
        parent_and_child(solved({.burst = {10000}, .life = 0.1f}, {}, {.capacity = 10000}), {.count = 100}));
    CHECK(allocations_in([&] { run(world, 0.2, 20); }) == 0);
    CHECK(world[h].size() == 1000);
    CHECK(world[h].dropped() == 999000);
    CHECK(world[h].overflowed() == 0);
}

TEST_CASE("An effect that cannot run says why, and does not play") {
    const wick::Layer a = solved({}, {}, {.name = "A", .sub_emitters = {{"B"}}});
    const auto [effect, expected] = GENERATE_COPY(table<Effect, std::string>({
        {{a, solved({}, {}, {.name = "B", .sub_emitters = {{"A"}}})}, R"(cycle: "A" -> "B" -> "A")"},
        {{a, solved({}, {}, {.name = "B", .trails = {{"C"}}}),
          solved({}, {}, {.name = "C", .trails = {{"A"}}})},
         R"(cycle: "A" -> "B" -> "C" -> "A")"},
        {{solved({}, {}, {.name = "A", .trails = {{"A"}}})}, R"(cycle: "A" -> "A")"},
        {{a}, R"(layer "A": SubEmitter.layer is "B"; it must be the name of a layer: "A")"},
        {{solved({}, {}, {.name = "B"}), solved({}, {}, {.name = "B"})}, "same name"},
        {{solved({}), solved({.rate = {-1}})}, "layer 1: Rate.per_second"},
        {{solved({}, {.atlas = {0, 1}})}, "Atlas.columns"},
        {{solved({}, {}, {.capacity = 0})}, "capacity"},
        {{wick::Layer{}}, "no policy"},
        {Effect{}, "no layers"},
    }));
    INFO(error_of(effect));
    CHECK(error_of(effect).find(expected) != std::string::npos);
    World world;
    CHECK_FALSE(world[world.play(effect)]);
    CHECK(world.stats().refused.error == 1);
}

TEST_CASE("A world's events come in order of play, layer and time, on the world's clock") {
    const wick::LayerSettings reported{.events = {.capacity = 8}};
    const Effect effect{solved({.burst = {1}, .life = 0.3f, .velocity = {{1, 0, 0}, 10}}, {}, reported),
                        stepped({.rate = {10, 0, 0.2f}, .life = 0.1f}, {}, reported),
                        solved({.burst = {1}, .life = 0.1f})};
    World world;
    world.update(100);
    const Handle slow = world.play(effect, at(5));
    const Handle plain = world.play(effect);
    world[slow].set_time_scale(0.5f);
    world.update(1);
    REQUIRE(world.events().size() == 6);
    const std::array times{100.6, 100.2, 100.4, 100.3, 100.1, 100.2};
    for (std::size_t i = 0; i < 6; ++i) {
        const wick::WorldEvent& e = world.events()[i];
        CHECK(e.time == about(times[i]));
        CHECK((e.type == EventType::death && e.instance == (i < 3 ? slow : plain) &&
               e.layer == (i % 3 == 0 ? 0U : 1U)));
    }
    CHECK(is_at(world.events()[0].position, {8, 0}));

    for (const wick::WorldEvent& e : world.events()) world.play(effect, {.position = e.position});
    CHECK(world.stats().instances == 6);
    world.update(0);
    CHECK(world.events().empty());
}

} // namespace world_test
