// Places and looks that differ from one particle to the next.

#include "files.hpp"

namespace game_test {
namespace {

using Sprites = std::vector<wick::Sprite>;

/// Particles that are `life` of the way through their lives.
Sprites crowd(const std::string& modules, double life = 0.5, int count = 4000) {
    return played(R"({"burst": )" + std::to_string(count) + "}, " + modules, life, 2);
}

void check_places(const Sprites& all, const std::vector<Vec3>& places) {
    REQUIRE(all.size() == places.size());
    for (std::size_t i = 0; i < all.size(); ++i) CHECK(is_at(all[i].position, places[i]));
}

} // namespace

TEST_CASE("The two ends of a value are drawn apart") {
    // The mean of two even draws from 0 to 4 is below 1 one time in eight. With one draw, it would be one in
    // four.
    const Sprites halfway = crowd(
        R"({"size_between": {"from": [0, 4], "to": [0, 4]}}, {"rotation_over_life": {"from": [0, 4], "to": [0, 4]}})");
    CHECK(mean_of(halfway, [](const wick::Sprite& s) { return s.size.x < 1; }) == about(0.125, 0.02));
    CHECK(mean_of(halfway, [](const wick::Sprite& s) { return s.rotation < 1; }) == about(0.125, 0.02));
    // Half the starts count as 0, and the others have a mean of 1.
    CHECK(mean_of(crowd(R"({"size_between": {"from": [-2, 2], "to": 0}})"),
                  [](const wick::Sprite& s) { return s.size.y; }) == about(0.25, 0.02));
}

TEST_CASE("A value lies between two curves, and keeps its place there") {
    const std::string size =
        R"({"size_between": {"from": 1, "to": 2, "relative": true, "curve": [0, 1], "variation": [0, 0.5]}})";
    const Sprites early = crowd(size, 0.25, 500);
    const Sprites late = crowd(size, 0.5, 500);
    CHECK(mean_of(late, [](const wick::Sprite& s) { return std::abs(s.size.x - 2) <= 0.5f; }) == 1);
    CHECK(mean_of(late, [](const wick::Sprite& s) { return s.size.x > 2.25f; }) == about(0.25, 0.06));
    CHECK(mean_of(late, [&](const wick::Sprite& s) {
              return std::abs((s.size.x - 2) - 2 * (early[s.id].size.x - 1.5f));
          }) < 1e-5);
}

TEST_CASE("Width and height have curves of their own") {
    const wick::Sprite s =
        crowd(
            R"({"size_between": {"to": 8, "side": "width"}}, {"size_between": {"from": 3, "to": 1, "side": "height"}})",
            0.25, 1)
            .at(0);
    CHECK(s.size == glm::vec2{2, 2.5f});
}

TEST_CASE("Each channel of each end of a colour is drawn apart, and held at the ends or only in the result") {
    const std::string color =
        R"({"color_between": {"from": [1, 0.5, 0], "to": [0, 0.5, 0], "from_variation": [1, 0.5, 0, 0], "clamp_ends": )";
    const auto red = [](const wick::Sprite& s) { return s.color.r; };
    const Sprites held = crowd(color + "true}}");
    CHECK(mean_of(held, red) == about(0.375, 0.01));
    CHECK(mean_of(crowd(color + "false}}"), red) == about(0.5, 0.015));
    CHECK(mean_of(held, [](const wick::Sprite& s) { return s.color.r < 0.5f && s.color.g < 0.5f; }) ==
          about(0.25, 0.03));
}

TEST_CASE("A hue turns from red to green, keeps greys, and never leaves the range") {
    CHECK(is_at(glm::vec3{crowd(R"({"color": [1, 0, 0]}, {"random_hue": "120deg"})", 0.5, 1).at(0).color},
                {0, 1, 0}));
    CHECK(is_at(glm::vec3{crowd(R"({"color": [1, 0, 0]}, {"random_hue": "60deg"})", 0.5, 1).at(0).color},
                {0.5f, 0.5f, 0}));
    CHECK(is_at(glm::vec3{crowd(R"({"color": [0.3, 0.3, 0.3]}, {"random_hue": 2})", 0.5, 1).at(0).color},
                {0.3f, 0.3f, 0.3f}));
}

TEST_CASE("A sprite's right side leads, now or as it set out") {
    const std::string thrown = R"({"box_velocity": {"x": 1, "y": 1}}, {"constant_force": [0, -4]}, )";
    CHECK(crowd(thrown + R"({"rotation_from_heading": 1})", 0.5, 1).at(0).rotation ==
          about(1 - wick::pi / 4));
    CHECK(crowd(thrown + R"({"rotation_from_heading": {"at_start": true}})", 0.5, 1).at(0).rotation ==
          about(wick::pi / 4));
    CHECK(crowd(R"({"box_velocity": {"y": 1}}, {"thrust": -9}, {"rotation_from_heading": {}})", 0.5, 1)
              .at(0)
              .rotation == about(wick::pi / 2));
    CHECK(crowd(R"({"spin": {"speed": 2, "acceleration": 8}})", 0.5, 1).at(0).rotation == about(2));
    std::vector<float> turns;
    for (const wick::Sprite& s : crowd(R"({"spin": {"acceleration": [8, 16]}})", 0.5, 1000))
        turns.push_back(s.rotation);
    CHECK(*std::min_element(turns.begin(), turns.end()) == Approx(1).margin(0.01));
    CHECK(*std::max_element(turns.begin(), turns.end()) == Approx(2).margin(0.01));
}

TEST_CASE("A list of frames plays in its order, or is dealt out") {
    const auto frame = [](const std::string& fields, double life) {
        return crowd(R"({"frame_list": {"frames": [7, 7, 2, 5])" + fields + "}}", life, 1).at(0).frame;
    };
    CHECK(frame("", 0.4) == 7);
    CHECK(frame("", 0.6) == 2);
    CHECK(frame(R"(, "per_second": 10)", 0.65) == 5);
    CHECK(frame(R"(, "per_second": 10, "loop": true)", 0.65) == 2);
    for (const wick::Sprite& s :
         crowd(R"({"frame_list": {"frames": [1, 2, 3, 4, 5, 6], "clips": 3, "in_turn": true}})", 0.75, 20))
        CHECK(s.frame == 2 + s.id % 3 * 2);
    CHECK(mean_of(crowd(R"({"frame_list": {"frames": [9, 9, 9, 4], "clips": 4}})"),
                  [](const wick::Sprite& s) { return s.frame == 4; }) == about(0.25, 0.03));
}

TEST_CASE("Steps take both ends of a line or a fan, and a whole turn once") {
    check_places(crowd(R"({"line": {"from": [0, 0], "to": [4, 0], "steps": 3}})", 0.5, 4),
                 {{0, 0}, {2, 0}, {4, 0}, {0, 0}});
    check_places(crowd(R"({"circle": {"inner_radius": 1, "steps": 4, "aspect": 3}})", 0.5, 4),
                 {{1, 0}, {0, 3}, {-1, 0}, {0, -3}});
    check_places(crowd(R"({"velocity_2d": {"speed": 2, "spread": "90deg", "steps": 3}})", 0.5, 3),
                 {{1, 0}, {0, 1}, {-1, 0}});
    // A quarter turn from each normal.
    check_places(
        crowd(
            R"({"circle": {"inner_radius": 1, "steps": 2}}, {"velocity_2d": {"direction": [-1, 0], "speed": 2, "from_normal": true}})",
            0.5, 2),
        {{1, 1}, {-1, -1}});
}

TEST_CASE("A disc can be even in its radius") {
    CHECK(mean_of(crowd(R"({"circle": {"radius": 4, "even_radius": true}})"),
                  [](const wick::Sprite& s) { return glm::length(s.position) < 1; }) == about(0.25, 0.03));
}

TEST_CASE("A path is filled by length, but for the gaps between its strips") {
    const std::string strips = R"({"on_path": {"path": [[[0, 0], [1, 0]], [[5, 0], [5, 1], [5, 3]]])";
    const Sprites all = crowd(strips + R"(}}, {"normal_velocity": 2})");
    CHECK(mean_of(all, [](const wick::Sprite& s) { return s.position.x <= 1 && s.position.y == 1; }) ==
          about(0.25, 0.03));
    CHECK(mean_of(all, [](const wick::Sprite& s) { return s.position.x == 4; }) == about(0.75, 0.03));
    check_places(crowd(strips + R"(, "steps": 3}})", 0.5, 3), {{0, 0}, {5, 1}, {5, 3}});
    check_places(crowd(strips + R"(, "steps": 1, "points_only": true}})", 0.5, 6),
                 {{0, 0}, {1, 0}, {5, 0}, {5, 1}, {5, 3}, {0, 0}});
    CHECK(mean_of(crowd(strips + R"(, "points_only": true}})"),
                  [](const wick::Sprite& s) { return s.position.y == 3; }) == about(0.2, 0.03));
}

TEST_CASE("A faulty path or list is refused with its cause") {
    CHECK(says(error_of(R"({"modules": [{"on_path": []}]})"), "path point count is 0"));
    CHECK(says(error_of(R"({"modules": [{"on_path": [[0, 0], 1]}]})"), "path[1] is 1; it must be [x, y]"));
    CHECK(says(error_of(R"({"modules": [{"on_path": [[0, 1e20]]}]})"), "path.y is 1e20"));
    CHECK(says(error_of(R"({"modules": [{"frame_list": []}]})"), "frames length is 0"));
    CHECK(says(error_of(R"({"modules": [{"frame_list": [0, -1]}]})"), "frames is -1"));
}

TEST_CASE("Every field of every stock module can be at either end of its range") {
    const wick::Registry registry;
    const wick::EffectDescription plain = wick::description_of(
        effect_with(R"({"timeline": {"per_second": 40}}, {"velocity": {}})", R"("capacity": 16)"));
    for (const std::string_view name : registry.names()) {
        for (const wick::NamedField& one : registry.make(name).fields()) {
            for (const float end : {one.field.min, one.field.max}) {
                wick::EffectDescription description = plain;
                wick::ModuleDescription& module =
                    description.layers[0].modules.emplace_back(registry.make(name));
                const bool is_set = !module.set(one.path, end) ||
                                    !module.set(one.path, Vec3{end, end, end}) ||
                                    !module.set(one.path, glm::vec4{end}) ||
                                    (one.value.is<int>() && !module.set(one.path, static_cast<int>(end)));
                const Effect effect = wick::build_effect(description);
                if (!is_set || effect.error()) continue; // It has no numbers, or another field limits it.
                World world;
                const Handle h = world.play(effect, at(0));
                run(world, 0.3, 10);
                INFO(name << '.' << one.path << " = " << end);
                for (const wick::Sprite& s : sprites(world, h))
                    REQUIRE(std::isfinite(s.position.x + s.position.y + s.position.z + s.velocity.y +
                                          s.size.x + s.size.y + s.rotation + s.color.r + s.color.a));
            }
        }
    }
}

} // namespace game_test
