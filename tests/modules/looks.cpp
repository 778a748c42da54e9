#include "rig.hpp"

namespace rig {
namespace {

Sprite at_age(std::vector<Module> looks, float age) { return shoot(std::move(looks), {}).run(age, 1).only(); }
std::vector<Sprite> crowd(const Module& look) { return Scene{{look}, 20000}.sprites(); }

const Gradient red_to_blue{rgb(0xff0000), rgb(0x0000ff, 0)};

} // namespace

TEST_CASE("random looks are uniform, and a particle keeps its own") {
    Scene scene{{Size{{1, 3}, 0.5f}, Spin{{0, 4}}, Frame{4, 3}, RandomColor{red_to_blue}}, 20000};
    const auto first = scene.sprites();
    CHECK(mean(first, [](const Sprite& s) { return s.size.x < 1.5f; }) == about(0.25, 0.015));
    CHECK(mean(first, [](const Sprite& s) { return s.size.y == s.size.x / 2; }) == 1);
    CHECK(mean(first, [](const Sprite& s) { return s.rotation > 3; }) == about(0.25, 0.015));
    CHECK(mean(first, [](const Sprite& s) { return s.color.b < 0.25f; }) == about(0.25, 0.015));
    CHECK(highest(first, [](const Sprite& s) { return std::abs(s.color.r + s.color.b - 1); }) < 1e-6);
    for (const std::uint32_t cell : {4U, 5U, 6U})
        CHECK(mean(first, [&](const Sprite& s) { return s.frame == cell; }) == about(1.0 / 3, 0.015));
    CHECK(mean(scene.run(1, 2).sprites(), [&](const Sprite& s) {
              const Sprite& old = first[s.id];
              return s.size == old.size && s.color == old.color && s.rotation == old.rotation &&
                     s.frame == old.frame;
          }) == 1);
}

TEST_CASE("a colour can be drawn for each channel on its own") {
    const auto drawn = crowd(RandomColor{Gradient{glm::vec4{0}, glm::vec4{1}}, true});
    CHECK(mean(drawn, [](const Sprite& s) { return glm::all(glm::lessThan(s.color, glm::vec4{0.5f})); }) ==
          about(1.0 / 16, 0.007));
}

TEST_CASE("looks combine: sizes and colours multiply, rotations and frames add") {
    const Sprite s =
        at_age({Lifespan{2}, Size{4}, SizeOverLife{1, 0}, Color{{2, 1, 1, 0.5f}}, ColorOverLife{red_to_blue},
                AlphaOverLife{{0, 0}, {0.5f, 1}, {1, 0}}, Spin{1, 3}, Spin{0.25f}, Frame{10}, Flipbook{8}},
               0.5f);
    CHECK(s.size == glm::vec2{3, 3});
    CHECK(s.color == glm::vec4{1.5f, 0, 0.25f, 0.5f * 0.75f * 0.5f});
    CHECK(s.rotation == 2.75f);
    CHECK(s.frame == 12);
}

TEST_CASE("an immortal particle is drawn with its curves' first values") {
    const Sprite s =
        at_age({Lifespan{forever}, SizeOverLife{2, 0}, ColorOverLife{red_to_blue}, Flipbook{6}}, 1000);
    CHECK(s.size.x == 2);
    CHECK(s.color.r == 1);
    CHECK(s.frame == 0);
}

TEST_CASE("a flipbook spans the life, or runs at its own rate and holds or loops") {
    CHECK(Scene{{Lifespan{1}, Flipbook{6}}, 1}.only().frame == 0);
    CHECK(at_age({Lifespan{1}, Flipbook{6}}, 0.55f).frame == 3);
    CHECK(at_age({Lifespan{1}, Flipbook{6}}, 0.999f).frame == 5);
    CHECK(at_age({Flipbook{6, 10}}, 0.25f).frame == 2);
    CHECK(at_age({Flipbook{6, 10}}, 0.6f).frame == 5);
    CHECK(at_age({Flipbook{6, 10}}, 100).frame == 5);
    CHECK(at_age({Flipbook{6, 10, true}}, 1.35f).frame == 1);
}

TEST_CASE("a flipbook with a random start plays on from it") {
    Scene scene{{Flipbook{4, 10, true, true}}, 20000};
    const auto first = scene.sprites();
    CHECK(mean(first, [](const Sprite& s) { return s.frame == 3; }) == about(0.25, 0.015));
    CHECK(mean(scene.run(0.15f, 1).sprites(),
               [&](const Sprite& s) { return s.frame == (first[s.id].frame + 1) % 4; }) == 1);
}

TEST_CASE("size and colour follow speed, and hold beyond the ends of its range") {
    const auto at_speed = [](float speed) {
        return shoot({SizeBySpeed{{2, 6}, {1, 5}}, ColorBySpeed{{2, 6}, red_to_blue}}, {}, {0, -speed, 0})
            .only();
    };
    CHECK(at_speed(0).size.x == 1);
    CHECK(at_speed(3).size.x == 2);
    CHECK(at_speed(3).color == glm::vec4{0.75f, 0, 0.25f, 0.75f});
    CHECK(at_speed(50).size.x == 5);
}

TEST_CASE("an easing that overshoots makes no size or colour negative") {
    const Gradient to_black{glm::vec4{1}, glm::vec4{0}, Ease::out_back};
    const Curve to_zero{1, 0, Ease::out_back};
    for (const Module& look :
         std::vector<Module>{SizeOverLife{to_zero}, AlphaOverLife{to_zero}, ColorOverLife{to_black},
                             SizeBySpeed{{0, 1}, to_zero}, ColorBySpeed{{0, 1}, to_black}}) {
        const Sprite s = shoot({Lifespan{1}, look}, {}, {0.6f, 0, 0}).run(0.6f, 1).only();
        CHECK(std::min({s.size.x, s.color.r, s.color.a}) == 0);
    }
}

} // namespace rig
