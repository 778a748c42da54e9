// Forces and colliders that belong to the world.

#include "files.hpp"

namespace game_test {
namespace {

struct Weather {
    float updraft = 0;
};

struct Updraft {
    void accelerate(const wick::Particle<>& /*p*/, wick::Forces& f, wick::Context& c) const {
        if (const auto* weather = c.user_data<const Weather>()) f.acceleration.y += weather->updraft;
    }
};

Effect feeling(const std::string& module, const std::string& space = "world") {
    return effect_of(card("", space, ", " + module));
}

} // namespace

TEST_CASE("A world's wind reaches the layers that ask for it, while it is there") {
    const std::string space = GENERATE("world", "local");
    World world;
    const wick::PlayOptions turned{.rotation = 1.0f, .scale = 2};
    const Handle feels = world.play(feeling(R"({"world_forces": {}})", space), turned);
    const Handle other_channel = world.play(feeling(R"({"world_forces": {"channel": 1}})"));
    const Handle deaf = world.play(effect_of(card("")));
    const wick::InfluenceHandle wind = world.add(wick::Wind{{10, 0}, 2});
    run(world, 0.5);
    const auto speed = static_cast<float>(10 * (1 - std::exp(-1.0)));
    CHECK(is_at(only_sprite(world, feels).velocity, {speed, 0}));
    CHECK(is_at(only_sprite(world, other_channel).velocity, {}));
    CHECK(is_at(only_sprite(world, deaf).velocity, {}));

    wick::Snapshot snapshot;
    world.save(snapshot);
    CHECK(allocations_in([&] { world.set(wind, wick::ConstantForce{{0, 4}}); }) == 0);
    run(world, 0.5);
    world.remove(wind);
    world.remove(wind);
    run(world, 0.5);
    CHECK(is_at(only_sprite(world, feels).velocity, {speed, 2}));

    World another;
    another.restore(snapshot);
    run(another, 0.5);
    CHECK(is_at(only_sprite(another, feels).velocity, {10 * (1 - std::exp(-2.0)), 0}));
}

TEST_CASE("A blast pushes from where it is, and ends by itself") {
    World world;
    const Handle smoke = world.play(feeling(R"({"world_forces": 0.5})"), at(5));
    world.add(wick::Attractor{.strength = -8}, {.position = {5, -3}, .duration = 0.5f});
    world.shift_origin({100, 0});
    run(world, 2);
    CHECK(is_at(only_sprite(world, smoke).velocity, {0, 2}));
}

TEST_CASE("A world's collider gives the bits of the same one in a layer, and pushes when it is moved") {
    const std::string fall =
        R"({"modules": [{"burst": 50}, {"lifespan": 9}, {"velocity": {"spread": 3}}, {"constant_force": [0, -10]}, )";
    World world;
    const Handle own = world.play(
        effect_of(fall +
                  R"({"plane_collider": {"point": [0, -2], "friction": 0.3, "particle_radius": 0.25}}]})"),
        {.seed = 1});
    const Handle shared =
        world.play(effect_of(fall + R"({"world_colliders": {"particle_radius": 0.25}}]})"), {.seed = 1});
    const wick::InfluenceHandle floor =
        world.add(wick::PlaneCollider{.friction = 0.3f}, {.position = {0, -2}});
    run(world, 4);
    CHECK(agree(sprites(world, own), sprites(world, shared), 0));
    CHECK(sprites(world, shared).at(0).position.y == about(-1.75));
    world.move_to(floor, {0, -1});
    world.update(0.1f);
    CHECK(sprites(world, shared).at(0).velocity.y > 10);
    CHECK_THAT(error_of(card("", "local", R"(, {"world_colliders": {}})")),
               Catch::Contains("layers[0].space is local; it must be world"));
}

TEST_CASE("A world's collider meets what it is moved through, and not what it is teleported past") {
    World world;
    world.play(effect_of(card("", "world", R"(, {"world_colliders": {}})")));
    const wick::InfluenceHandle ball = world.add(wick::SphereCollider{.kill = true}, {.position = {-100, 0}});
    world.update(0.1f);
    world.teleport(ball, {100, 0});
    world.update(0.1f);
    CHECK(world.size() == 1);
    world.move_to(ball, {-100, 0});
    world.update(0.1f);
    CHECK(world.size() == 0);
}

TEST_CASE("No particle gets into a tile map's walls") {
    const int hz = GENERATE(20, 144);
    const float radius = GENERATE(0.0f, 3.0f);
    const auto is_solid = [](int x, int y) {
        return x < -4 || x > 4 || y < -4 || y > 4 || (x % 2 != 0 && y % 2 != 0) || (x == 2 && y == 2);
    };
    World world;
    world.add(wick::TileMapCollider{is_solid, {.size = 16, .restitution = 0.6f, .friction = 0.1f, .tag = 4}},
              {.position = {1000, 0}});
    const Handle handle = world.play(
        effect_of(
            R"({"events": {"capacity": 999}, "modules": [{"burst": 60}, {"lifespan": 9}, {"velocity_2d": {"speed": [50, 900], "spread": 3.14}},
        {"constant_force": [0, 400]}, {"world_colliders": {"particle_radius": )" +
            std::to_string(radius) + "}}]}"),
        at(1008, 8));
    int inside = 0;
    int hits = 0;
    for (int frame = 0; frame < 2 * hz; ++frame) {
        world.update(1.0f / static_cast<float>(hz));
        for (const wick::WorldEvent& event : world.events()) hits += event.tag == 4 ? 1 : 0;
        const float reach = std::max(radius - 0.01f, 0.0f);
        for (const wick::Sprite& s : sprites(world, handle))
            for (const float x : {-reach, reach})
                for (const float y : {-reach, reach})
                    inside += is_solid(static_cast<int>(std::floor((s.position.x - 1000 + x) / 16)),
                                       static_cast<int>(std::floor((s.position.y + y) / 16)))
                                  ? 1
                                  : 0;
    }
    CHECK(inside == 0);
    CHECK(hits > 200);
    CHECK(world.size() == 60);
}

TEST_CASE("A game's ray cast stops particles") {
    World world;
    world.add(wick::RayCastCollider{[](glm::vec3 from, glm::vec3 to) -> std::optional<wick::Contact> {
        if (from.x >= 3 || to.x < 3) return std::nullopt;
        return wick::Contact{
            .fraction = (3 - from.x) / (to.x - from.x), .point = {3, 0}, .normal = {-1, 0}, .restitution = 1};
    }});
    const Handle handle = world.play(feeling(R"({"box_velocity": {"x": 4}}, {"world_colliders": {}})"));
    run(world, 1, 7);
    CHECK(is_at(only_sprite(world, handle).position, {2, 0}));
}

TEST_CASE("Hooks find the play's data by its type, or else the world's") {
    Weather calm{1};
    const Weather storm{5};
    int unrelated = 0;
    World world{{.user_data = &calm}};
    world.add(Updraft{});
    const Effect effect = feeling(R"({"world_forces": {}})");
    const Handle own = world.play(effect, {.user_data = &storm});
    const Handle other = world.play(effect, {.user_data = &unrelated});
    run(world, 1);
    CHECK(is_at(only_sprite(world, own).velocity, {0, 5}));
    CHECK(is_at(only_sprite(world, other).velocity, {0, 1}));
    CHECK(wick::UserData{&storm}.as<Weather>() == nullptr);
}

} // namespace game_test
