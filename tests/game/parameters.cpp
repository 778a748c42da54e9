#include "files.hpp"

namespace game_test {
namespace {

Effect ring(const std::string& radius = "1") {
    return effect_of(
        R"({"material": {"stretch": "$radius"}, "modules": [{"rate": 10}, {"lifespan": 100}, {"circle": {"radius": "$radius", "inner_radius": 0.5}},
                         {"color": "$tint"}, {"size": "$size"}, {"constant_force": "$gravity"}]})",
        R"({"radius": )" + radius + R"(, "tint": "#ff0000", "size": 1, "gravity": [0, 0]})");
}

} // namespace

TEST_CASE(
    "A parameter changes the looks and forces of the living, and the starts of newborns, in one instance") {
    World world;
    const Effect effect = ring("0.5");
    const Handle changed = world.play(effect, {.seed = 1});
    const Handle other = world.play(effect, {.seed = 1});
    run(world, 1);
    const wick::Sprite before = sprites(world, changed).at(0);
    CHECK(allocations_in([&] {
              world[changed].set_parameter("tint", wick::Rgba{0, 2, 0});
              world[changed].set_parameter("gravity", {0, 0, -2});
              world[changed].set_parameter("radius", 50.0f);
              world[changed].set_parameter("size", wick::Range{2, 3});
          }) == 0);
    run(world, 2);
    const std::vector<wick::Sprite> after = sprites(world, changed);
    CHECK(after[0].color.y == 2);
    CHECK(after[0].size.x >= 2);
    CHECK(is_at(after[0].position, Vec3{before.position} + Vec3{0, 0, -4}));
    CHECK(glm::length(glm::vec2{after[10].position}) > 1);
    for (const wick::Sprite& s : sprites(world, other)) {
        CHECK(s.color.x == 1);
        CHECK(glm::length(s.position) == about(0.5));
    }
    CHECK(written<wick::Sprite>(world).runs.at(0).material.stretch == 50);
}

TEST_CASE("Values are clamped to each field, and one that cannot be taken changes nothing") {
    World world;
    const Handle handle =
        world.play(ring(), {.parameters = {{"size", -3}, {"radius", 0.25f}, {"unknown", 1}}});
    CHECK(world.stats().ignored_parameters == 1);
    CHECK_FALSE(world[handle].set_parameter("unknown", 1));
    CHECK_FALSE(world[handle].set_parameter("radius", {1, 2}));
    CHECK_FALSE(world[handle].set_parameter("radius", std::numeric_limits<float>::quiet_NaN()));
    CHECK_FALSE(world[Handle{}].set_parameter("radius", 1));
    world[handle].set_parameter(0, 1);
    CHECK(world[handle].parameter("radius") == wick::ParameterValue{0.25f});
    world.update(0.05f);
    CHECK(only_sprite(world, handle).size.x == 0);
    CHECK(glm::length(only_sprite(world, handle).position) == about(0.25));

    // The hollow was squeezed by the radius, and comes back.
    world[handle].set_parameter("radius", 0.6f);
    world[handle].restart();
    run(world, 5);
    for (const wick::Sprite& s : sprites(world, handle))
        CHECK(glm::length(s.position) == about(0.55, 0.0501));

    wick::PlayOptions crowded;
    for (int i = 0; i < 9; ++i) crowded.parameters.add({"size", 1});
    CHECK(!world[world.play(ring(), crowded)]);
    CHECK(world.stats().refused.error == 1);
}

TEST_CASE("Parameters last through rollbacks and reloads, and not into the next play") {
    World world;
    const Effect old = ring("1");
    const Handle handle = world.play(old, {.parameters = {{"size", 3}}});
    run(world, 0.5);
    wick::Snapshot snapshot;
    world.save(snapshot);
    world[handle].set_parameter("size", 7);
    world[handle].set_parameter("gravity", {9, 9});
    world.play(old, {.parameters = {{"unknown", 1}}});
    run(world, 0.5);
    CHECK(world.stats().ignored_parameters == 1);
    world.restore(snapshot);
    CHECK(world.stats().ignored_parameters == 0);
    run(world, 0.5);
    CHECK(sprites(world, handle).at(0).size.x == 3);
    CHECK(is_at(sprites(world, handle).at(0).velocity, {}));

    world.replace(old, ring("2"));
    CHECK(sprites(world, handle).at(0).size.x == 3);
    CHECK(world[handle].parameter("radius") == wick::ParameterValue{2});

    const Handle next = world.play(old);
    world.update(0.05f);
    CHECK(only_sprite(world, next).size.x == 1);
}

TEST_CASE("Links follow parameters") {
    World world;
    const Effect effect = effect_of(
        R"({"modules": [{"burst": 1}, {"lifespan": 1}], "sub_emitters": [{"layer": "stars", "count": "$count"}],
                                        "trails": [{"layer": "tail", "per_second": "$count"}]},
                                       {"name": "stars"}, {"name": "tail", "modules": [{"lifespan": 9}]})",
        R"({"count": 2})");
    const Handle few = world.play(effect);
    const Handle many = world.play(effect, {.parameters = {{"count", 20}}});
    run(world, 1.5);
    CHECK(world[few].layer("stars").size() == 2);
    CHECK(world[many].layer("stars").size() == 20);
    CHECK(world[many].layer("tail").size() == 21);
}

TEST_CASE("C++ binds fields by their paths, and the bindings are saved") {
    const wick::Layer plain = effect_of(card("")).layers()[0];
    const Effect bound{plain.bind("size.size", "width").bind("material.order", "depth")};
    REQUIRE(bound.parameters().size() == 2);
    CHECK(bound.parameters()[0] == wick::Parameter{"width", 2});
    std::string text;
    REQUIRE(!wick::format_effect(bound, text));
    for (const Effect& effect : {bound, wick::parse_effect(text), Effect{bound.layers()[0]}}) {
        World world;
        const Handle handle = world.play(effect, {.parameters = {{"width", 5}, {"depth", 3}}});
        world.update(0.1f);
        CHECK(only_sprite(world, handle).size == glm::vec2{5, 10});
        CHECK(draw(world).runs.at(0).material.order == 3);
    }
    const auto complaint = [](const wick::Layer& layer) {
        return Effect{layer}.error().value_or(wick::Error{}).message;
    };
    CHECK_THAT(complaint(plain.bind("size.radius", "r")),
               Catch::Contains(R"("size.radius" cannot be bound to "r")"));
    CHECK_THAT(complaint(plain.bind("size.size", "a").bind("material.axis", "a")),
               Catch::Contains("another kind"));
    CHECK_THAT(complaint(plain.bind("size.size", "a").bind("modules[2].size", "b")),
               Catch::Contains("bound already"));
}

} // namespace game_test
