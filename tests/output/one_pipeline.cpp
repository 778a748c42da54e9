#include "cameras.hpp"

#include <cstring>

namespace {

template <class Record>
bool same_bytes(const std::vector<Record>& a, const std::vector<Record>& b) {
    return a.size() == b.size() && std::memcmp(a.data(), b.data(), a.size() * sizeof(Record)) == 0;
}

} // namespace

TEST_CASE("Billboards and quads have the same bits straight from the pool as by way of sprites") {
    using namespace wick;
    const Material material{.blend = Blend::additive,
                            .atlas = {3, 2},
                            .facing = GENERATE(Facing::camera, Facing::velocity, Facing::axis, Facing::plane),
                            .axis = {1, 2, 3},
                            .stretch = 0.1f};
    const Modules spray{Rate{300},   Lifespan{0.3f, 2},  Velocity{.speed = {1, 9}, .spread = 2},
                        Drag{1.7f},  Spin{{0, 3}, 1},    ConstantForce{{0, -9.8f}},
                        Flipbook{6}, AlphaOverLife{1, 0}};
    World world;
    const Handle h = world.play({layer(spray, material, {.space = GENERATE(Space::world, Space::local)})},
                                {.position = {1.3f, 2.7f}, .rotation = 0.4f});
    if (GENERATE(false, true)) world[h].burst(9, {.tint = {1, 0.3f, 0}, .scale = 0.7f});
    world.update(0.9f);
    world[h].move_to({2, 3});
    world.update(0.1f);

    const float moment = GENERATE(1.0f, 0.3f);
    const View view{glm::translate(glm::mat4{1}, {0, 0, -30}), glm::perspective(1.5f, 1.0f, 0.1f, 99.0f)};
    std::vector<Sprite> sprites(world.size());
    sprites.resize(world[h].write(0, sprites, moment));
    REQUIRE(sprites.size() > 200); // More than go through the stack at once.
    std::array<Run, 1> runs{};

    std::vector<Billboard> direct(sprites.size());
    std::vector<Billboard> by_sprites(sprites.size());
    CHECK(world.write(direct, runs, view, moment).count ==
          write_billboards(sprites, by_sprites, material, view));
    CHECK(same_bytes(direct, by_sprites));

    std::vector<Vertex> quads(vertices_per_quad * sprites.size());
    std::vector<Vertex> own_type = quads;
    std::vector<Vertex> quads_by_sprites = quads;
    CHECK(world.write(quads, runs, view, moment).count ==
          write_quads(sprites, quads_by_sprites, material, view));
    world.write(own_type, runs, view, [](const Vertex& v) { return v; }, moment);
    CHECK(same_bytes(quads, quads_by_sprites));
    CHECK(same_bytes(quads, own_type));
}

TEST_CASE("Any frame number wraps round the atlas") {
    const std::uint32_t frame = GENERATE(0U, 20U, 21U, 1048575U, 1048576U, 123456789U, 0xffffffffU);
    std::array<wick::Vertex, 4> quad{};
    wick::write_quads(std::array{wick::Sprite{.frame = frame}}, quad, {.atlas = {7, 3, 0}});
    CHECK(quad[0].u == Approx(frame % 7 / 7.0));
    CHECK(quad[0].v == Approx(static_cast<double>(frame / 7 % 3) / 3));
}
