// Sprites that follow their effect: alignment, pivots, turns about three axes, beams, and brief flashes.

#include "files.hpp"

namespace game_test {

TEST_CASE("An aligned sprite turns and flips with its instance, and in world space stays as it was born") {
    const std::string space = GENERATE("world", "local");
    const Effect effect = effect_of(card(R"("align": "emitter")", space));
    World world;
    const Handle handle = world.play(effect, {.rotation = wick::pi / 2});
    world.update(0.1f);
    // With y down the top left is at (-1, -2), and a quarter turn takes (x, y) to (-y, x).
    check_top(world, {}, {2, -1}, {2, 1});
    CHECK(draw(world).items.at(0).rotation == about(wick::pi / 2));

    world[handle].rotate_to(0);
    world[handle].set_scale({-1, 1, 1});
    world.update(0.1f);
    if (space == "world")
        check_top(world, {}, {2, -1}, {2, 1});
    else
        check_top(world, {}, {1, -2}, {-1, -2});

    world.clear();
    world.play(effect, {.rotation = wick::pi / 2, .axis_scale = {-1, 1, 1}});
    world.update(0.1f);
    check_top(world, {}, {2, 1}, {2, -1});
    CHECK(draw(world).items.at(0).width == about(-2));
    check_top(world, front_view(), {-2, 1}, {-2, -1});
}

TEST_CASE("An instance that is turned and at rest gives turned births, after a restart too") {
    World world;
    const Handle handle = world.play(effect_of(R"({"modules": [{"rate": 30}, {"point": [1, 0]}]})"),
                                     {.rotation = wick::pi / 2});
    world.update(0.1f);
    world[handle].restart();
    for (int i = 0; i < 4; ++i) world.update(0.1f);
    REQUIRE(world.size() >= 10);
    for (const wick::Billboard& sprite : draw(world).items) CHECK(is_at(place_of(sprite), {0, 1}));
}

TEST_CASE("Without alignment a sprite stays upright") {
    World world;
    world.play(effect_of(card("")), {.rotation = 1.0f, .axis_scale = {-1, 1, 1}});
    world.update(0.1f);
    check_top(world, {}, {-1, -2}, {1, -2});
}

TEST_CASE("Aligned planes and axes turn with a burst, and with the normal of a collision") {
    World world;
    SECTION("a ring on a wall") {
        world.play(effect_of(
            R"({"modules": [{"burst": 1}, {"box_velocity": {"x": 10}}, {"plane_collider": {"point": [1, 0], "normal": [-1, 0], "kill": true}}],
                                 "sub_emitters": [{"layer": "ring", "on": "collision"}]},
                                {"name": "ring", "material": {"facing": "plane", "align": "emitter"}})"));
        world.update(0.2f);
        const std::vector<wick::Vertex> corners = written<wick::Vertex>(world, front_view()).items;
        REQUIRE(corners.size() == 4);
        for (const wick::Vertex& corner : corners) {
            CHECK(corner.x == about(1));
            CHECK(std::hypot(corner.y, corner.z) == about(std::sqrt(0.5)));
        }
    }
    SECTION("a flame along a gun") {
        const Handle gun = world.play(
            effect_of(R"({"material": {"facing": "axis", "align": "emitter", "pivot": [0, -0.5]}})"),
            {.keep = true});
        world[gun].burst(1, {.direction = {1, 0}});
        check_top(world, front_view(), {1, 0.5f}, {1, -0.5f});
    }
}

TEST_CASE("A pivot is the point of the quad that is at the particle") {
    World world;
    const Handle handle = world.play(effect_of(card(R"("pivot": [-0.5, 0.5])")), at(10));
    world.update(0.1f);
    check_top(world, {}, {10, 0}, {12, 0});
    CHECK(is_at(place_of(draw(world).items.at(0)), {11, 2}));
    CHECK(world[handle].bounds().max.y >= 4);
    // Only the far end of it is in this view.
    CHECK(draw(world, {{11, 3}, {20, 9}}).items.size() == 1);
}

TEST_CASE("Tumble starts with turns about x, y and z, and spins about its axis") {
    World world;
    const Handle handle = world.play(effect_of(card(
        "", "world", R"(, {"tumble": {"x": "90deg", "speed": "90deg", "axis": [0, 0, 1], "spread": 0}})")));
    run(world, 1);
    const wick::Rotation turn = only_sprite(world, handle).orientation;
    CHECK(is_at(turn.turn({1, 0, 0}), {0, 1, 0}));
    CHECK(is_at(turn.turn({0, 1, 0}), {0, 0, 1}));
    CHECK(is_at(turn.quat() * glm::vec3{0, 0, 1}, {1, 0, 0}));
    CHECK(turn.angle() == about(wick::pi / 2));
}

TEST_CASE("Spin can stop at rest") {
    const int hz = GENERATE(30, 144);
    World world;
    // It falls 5 in 1 s, and does not bounce.
    const Handle handle = world.play(effect_of(
        card("", "world",
             R"(, {"constant_force": [0, -10]}, {"plane_collider": {"point": [0, -5], "restitution": 0}},
        {"spin": {"speed": 2}}, {"tumble": 3}, {"spin_stops_at_rest": 0.01})")));
    run(world, 2, hz);
    const wick::Sprite landed = only_sprite(world, handle);
    CHECK(landed.rotation == about(2, 2.1 / hz));
    run(world, 3, hz);
    for (const float moment : {0.3f, 1.0f}) {
        const wick::Sprite later = sprites(world, handle, 0, moment).at(0);
        CHECK(later.rotation == about(landed.rotation));
        CHECK(is_at(later.orientation.turn({1, 0, 0}), landed.orientation.turn({1, 0, 0})));
    }
}

TEST_CASE("A particle with a radius rests that far from each kind of collider") {
    const std::string collider = GENERATE(R"("plane_collider": {"point": [0, -5],)",
                                          R"("sphere_collider": {"center": [0, -7], "radius": 2,)",
                                          R"("box_collider": {"center": [0, -6], "size": [4, 2],)");
    World world;
    const Handle handle = world.play(effect_of(card("", "world",
                                                    R"(, {"constant_force": [0, -10]}, {)" + collider +
                                                        R"("restitution": 0, "particle_radius": 0.5}})")));
    run(world, 2);
    CHECK(is_at(only_sprite(world, handle).position, {0, -4.5f}));
}

TEST_CASE("A beam joins two moving points, and lasts while it is on") {
    World world;
    const Handle handle = world.play(effect_of(R"({"name": "ray", "material": {"facing": "ribbon"},
        "modules": [{"beam": {"to": "$target", "to_attached": false, "points": 5}}]})",
                                               R"({"target": [8, 0]})"),
                                     at(0));
    world.set_quality(0.1f);
    const auto check_ends = [&](Vec3 from, Vec3 to) {
        const std::vector<wick::Vertex> corners = written<wick::Vertex>(world).items;
        REQUIRE(corners.size() == 16);
        CHECK(is_at((place_of(corners[2]) + place_of(corners[3])) / 2.0f, to));
        CHECK(is_at((place_of(corners[12]) + place_of(corners[13])) / 2.0f, from));
        CHECK(corners[3].v == 1);
        CHECK(corners[4].v == 0.5f);
        CHECK(corners[12].v == 0);
    };
    world.update(0.1f);
    check_ends({0, 0}, {8, 0});
    world[handle].move_to({0, 3});
    world[handle].set_parameter("target", {-4, 5});
    world.update(0.1f);
    check_ends({0, 3}, {-4, 5});

    world[handle].layer("ray").set_enabled(false);
    world.update(0.1f);
    CHECK(world.size() == 0);
    world[handle].layer("ray").set_enabled(true);
    world.update(0.1f);
    check_ends({0, 3}, {-4, 5});
    world[handle].stop();
    world.update(0.1f);
    CHECK(!world[handle]);
}

TEST_CASE("Lightning strays within its jitter, keeps its ends, and changes at its rate") {
    World world;
    const Handle handle = world.play(effect_of(
        R"({"modules": [{"beam": {"to": [10, 0], "points": 41, "jitter": 2, "jitter_rate": 1, "planar": true}}]})"));
    world.update(0.1f);
    const std::vector<wick::Sprite> first = sprites(world, handle);
    float widest = 0;
    for (const wick::Sprite& s : first) {
        widest = std::max(widest, std::abs(s.position.y));
        CHECK(s.position.z == 0);
    }
    CHECK(widest > 0.2f);
    CHECK(widest <= 2);
    CHECK(is_at(first.front().position, {10, 0}));
    CHECK(is_at(first.back().position, {0, 0}));
    world.update(0.5f);
    CHECK(sprites(world, handle).at(20).position == first.at(20).position);
    world.update(0.5f);
    CHECK(sprites(world, handle).at(20).position != first.at(20).position);
}

TEST_CASE("A ribbon's texture can repeat by distance, and scroll") {
    World world;
    world.play(effect_of(
        R"({"material": {"facing": "ribbon", "texture_length": 4, "texture_scroll": 0.5}, "modules": [{"beam": {"to": [6, 8]}}]})"));
    world.update(0.5f);
    for (const wick::Vertex& v : written<wick::Vertex>(world).items)
        CHECK(v.v == about((v.x * 0.6 + v.y * 0.8) / 4 - 0.25));
    CHECK(world.size() == 16);
}

TEST_CASE("Ribbons whose texture repeats have runs of their own, and are warned of an atlas's rows") {
    const auto beam = [](const std::string& more) {
        return R"({"material": {"facing": "ribbon", )" + more + R"(}, "modules": [{"beam": {}}]})";
    };
    World world;
    world.play(effect_of(beam(R"("texture_length": 0)") + ',' + beam(R"("texture_length": 2)") + ',' +
                         beam(R"("texture_scroll": 1)")));
    world.update(0.1f);
    const std::vector<wick::Run> runs = written<wick::Vertex>(world).runs;
    REQUIRE(runs.size() == 2);
    CHECK(!runs[0].material.repeats());
    CHECK(runs[1].material.repeats());
    CHECK(effect_of(beam(R"("texture_length": 2, "atlas": {"columns": 2})")).warnings().empty());
    CHECK(effect_of(beam(R"("texture_length": 2, "atlas": {"rows": 2})")).warnings().size() == 1);
}

TEST_CASE("A flash that is shorter than a frame can ask to be drawn once") {
    const std::string more = GENERATE("", R"(, {"attractor": {}})");
    const auto flash = [&](const std::string& asks) {
        return effect_of(R"({"draw_at_least_once": )" + asks +
                         R"(, "modules": [{"burst": 1}, {"lifespan": 0.03}, {"alpha_over_life": [1, 0]})" +
                         more + "]}");
    };
    World world;
    world.play(flash("false"));
    const Handle handle = world.play(flash("true"), {.keep = true});
    for (int shot = 0; shot < 200; ++shot) {
        world.update(1.0f / 30);
        REQUIRE(world.size() == 1);
        CHECK(only_sprite(world, handle).color.w == about(0.5));
        CHECK(sprites(world, handle, 0, 0.1f).size() == 1);
        world.update(1.0f / 30);
        REQUIRE(world.size() == 0);
        world[handle].burst(1);
    }
}

} // namespace game_test
