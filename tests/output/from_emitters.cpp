#include "cameras.hpp"

namespace output_test {
namespace {

auto idle_emitter(float size = 1, float angle = 0) {
    return wick::Emitter{
        wick::Modules{wick::Size{size}, wick::Spin{.angle = angle}, wick::Flipbook{.count = 6}}};
}

std::vector<wick::Sprite> sprites_of(const decltype(idle_emitter())& emitter) {
    std::vector<wick::Sprite> sprites(emitter.size());
    sprites.resize(emitter.write(sprites));
    return sprites;
}

} // namespace

TEST_CASE("Survivors are written in birth order, which depth ties keep") {
    auto emitter = idle_emitter();
    emitter.burst(5, {},
                  [](wick::Particle<>& p) { p.lifespan = std::array{5.0f, 1.0f, 5.0f, 2.0f, 5.0f}[p.id]; });
    emitter.update(1.5f);
    std::vector<wick::Sprite> sprites = sprites_of(emitter);
    for (int pass = 0; pass < 2; ++pass) {
        std::string names;
        for (const wick::Sprite& s : sprites) names += static_cast<char>('A' + s.id);
        CHECK(names == "ACDE");
        wick::DepthSorter{}.sort(sprites, cameras_at({3, 4, 5})[0].view());
    }
}

TEST_CASE("An emitter fills a short buffer and touches nothing past its end") {
    auto emitter = idle_emitter();
    emitter.burst(100);
    const std::size_t room = GENERATE(0U, 7U, 100U);
    std::vector<wick::Billboard> billboards(120, wick::Billboard{99});
    std::vector<wick::Sprite> sprites(120, {.frame = 99});
    CHECK(emitter.write(std::span{billboards}.first(room)) == room);
    CHECK(emitter.write(std::span{sprites}.first(room)) == room);
    for (std::size_t i = 0; i < 120; ++i) {
        REQUIRE(billboards[i].x == (i < room ? 0.0f : 99.0f));
        REQUIRE(sprites[i].frame == (i < room ? 0 : 99));
    }
}

TEST_CASE("A flipbook that does not loop walks through the atlas and ends on its last frame") {
    const auto [life, frame] =
        GENERATE(table<float, unsigned>({{0.0f, 0}, {0.55f, 3}, {0.999f, 5}, {0.9999999f, 5}}));
    auto emitter = idle_emitter();
    emitter.burst(1);
    emitter.update(life);
    const wick::Sprite sprite = sprites_of(emitter).at(0);
    CHECK(sprite.frame == frame);
    CHECK(quad(sprite, {.atlas = {3, 2, 0}})[0].v == (frame < 3 ? 0 : 0.5f));
}

TEST_CASE("A resting particle that is aligned to velocity stays where it is, at its size") {
    auto emitter = idle_emitter(2);
    emitter.burst(1, {.position = wick::Vec3{5, 3, 0}});
    for (int i = 0; i < 100; ++i) emitter.update(0.005f);
    const wick::Material streak{.facing = wick::Facing::velocity, .stretch = 1};
    CHECK(spans(quad(sprites_of(emitter).at(0), streak, cameras_at({0, 0, 10})[0].view()), {5, 3}, {1, 0},
                {0, 1}));
}

TEST_CASE("Bounds hold a turned quad") {
    auto emitter = idle_emitter(2, wick::pi / 4);
    CHECK(emitter.bounds().empty());
    emitter.burst(1, {.position = wick::Vec3{10, 0, 0}});
    CHECK(emitter.bounds().min.x == about(8.5858));
    CHECK(emitter.bounds().max.x == about(11.4142));
}

TEST_CASE("Bounds hold the corners of every facing") {
    using wick::Facing;
    const Facing facing = GENERATE(Facing::camera, Facing::velocity, Facing::axis, Facing::plane);
    const wick::Material material{
        .facing = facing, .axis = {1, 2, 3}, .stretch = facing == Facing::velocity ? 0.5f : 0};
    auto emitter = idle_emitter(2, 0.7f);
    emitter.burst(1, {.velocity = {20, -3, 1}});
    const wick::Bounds box = emitter.bounds(material.stretch);
    for (const Camera& camera : cameras_at({3, 4, 5}))
        for (const wick::Vertex& v : quad(sprites_of(emitter).at(0), material, camera.view()))
            CHECK(is_at(glm::clamp(place(v), box.min, box.max), place(v)));
}

} // namespace output_test
