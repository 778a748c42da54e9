#include "checks.hpp"
#include "workers.hpp"

namespace world_test {
namespace {

wick::Layer dots(int count, const wick::Material& material = {}, std::uint32_t mark = 0) {
    return solved({.burst = {count}, .mark = mark}, material);
}

/// Each run as "id:first+count".
template <class Record>
std::string runs_of(const Drawn<Record>& drawn) {
    std::string text;
    for (const wick::Run& r : drawn.runs)
        text += std::to_string(r.material.id) + ":" + std::to_string(r.first) + "+" +
                std::to_string(r.count) + " ";
    return text;
}

} // namespace

TEST_CASE("In 3D, alpha-blended particles sort across instances, and additive ones follow in few runs") {
    const Effect fire{dots(2, {.id = 9, .blend = wick::Blend::additive}), dots(1, {.id = 1}),
                      dots(3, {.id = 8, .blend = wick::Blend::additive})};
    World world;
    for (const float z : {3.0f, -5.0f, -4.0f}) world.play(fire, at(0, 0, z));
    world.play({dots(1, {.id = 2})});
    world.update(0.1f);
    const Drawn<wick::Billboard> billboards = draw(world, camera());
    const Drawn<wick::Vertex> quads = draw<wick::Vertex>(world, camera());
    CHECK(runs_of(billboards) == "1:0+2 2:2+1 1:3+1 8:4+9 9:13+6 ");
    CHECK(runs_of(quads) == runs_of(billboards));
    const std::array depths{-5.0f, -4.0f, 0.0f, 3.0f};
    for (std::size_t i = 0; i < 4; ++i)
        CHECK((billboards.items[i].z == depths[i] && quads.items[4 * i].z == depths[i]));
}

TEST_CASE("Additive layers of one id make one run for each atlas, however many are playing") {
    const Effect effect{dots(1, additive), dots(2, {.blend = wick::Blend::additive, .atlas = {2, 2}}),
                        dots(1, {.blend = wick::Blend::additive, .facing = wick::Facing::velocity})};
    World world;
    for (int i = 0; i < 100; ++i) world.play(effect);
    world.update(0.1f);
    CHECK(runs_of(draw(world, camera())) == "0:0+200 0:200+200 ");
}

TEST_CASE("Thousands of particles are sorted from far to near, each in the run of its own material") {
    World world;
    for (std::uint32_t i = 0; i < 6; ++i)
        world.play({solved({.burst = {900}, .radius = 10, .mark = i % 2}, {.id = i % 2})});
    world.update(0.1f);
    const Drawn<wick::Billboard> drawn = draw(world, camera());
    REQUIRE(drawn.items.size() == 5400);
    CHECK(std::is_sorted(drawn.items.begin(), drawn.items.end(),
                         [](const auto& a, const auto& b) { return 20 - a.z > 20 - b.z; }));
    std::size_t matching = 0;
    for (const wick::Run& r : drawn.runs)
        for (std::size_t i = r.first; i < r.first + r.count; ++i)
            matching += drawn.items[i].frame == r.material.id ? 1U : 0U;
    CHECK(matching == 5400);
}

TEST_CASE("Particles at one place keep the order of their layers, whatever their sizes and facings") {
    std::vector<wick::Layer> layers;
    layers.reserve(8);
    for (std::uint32_t i = 0; i < 8; ++i)
        layers.push_back(
            solved({.burst = {1}, .size = 0.37f * static_cast<float>(1 + i * i)},
                   {.id = i, .facing = i % 2 == 0 ? wick::Facing::plane : wick::Facing::camera}));
    World world;
    world.play(Effect{layers}, at(0.1f, 0.2f, 0.3f));
    world.update(0.1f);
    const std::string in_order = "0:0+1 1:1+1 2:2+1 3:3+1 4:4+1 5:5+1 6:6+1 7:7+1 ";
    const wick::View tilted = camera({0.5f, 0.4f, 0.7f});
    CHECK(runs_of(draw(world, tilted)) == in_order);
    CHECK(runs_of(draw<wick::Vertex>(world, tilted)) == in_order);
}

TEST_CASE("In 2D the order is by layer and then by play, whichever slots the plays got") {
    const Effect effect{dots(1, {.id = 5, .blend = wick::Blend::additive}), dots(1, {.id = 1})};
    World world;
    const Handle first = world.play(effect);
    world.play(effect, at(1, 0, -7));
    world[first].stop();
    world.update(0.1f);
    REQUIRE(world.play(effect, at(2, 0, 7)).index == first.index);
    world.update(0.1f);
    const Drawn<wick::Billboard> drawn = draw(world);
    CHECK(runs_of(drawn) == "5:0+2 1:2+2 ");
    for (std::size_t i = 0; i < 4; ++i) CHECK(drawn.items.at(i).x == static_cast<float>(1 + i % 2));
}

TEST_CASE("An instance is drawn if any of it is in sight, wherever its emitter is") {
    World world;
    world.play({dots(1, {}, 1)}, at(30));
    world.play({dots(1, {}, 2)}, at(0, 0, 25));
    world.play({solved({.burst = {1}, .size = 22, .mark = 3})}, at(30));
    world.play({solved({.burst = {1}, .velocity = {{-1, 0, 0}, 15}, .mark = 4})}, at(30));
    world.play({solved({.burst = {1}, .velocity = {{1, 0, 0}, 1}, .mark = 5},
                       {.facing = wick::Facing::velocity, .stretch = 30})},
               at(30));
    world.update(1);
    std::vector<std::uint32_t> marks;
    for (const wick::Billboard& b : draw(world, camera()).items) marks.push_back(b.frame);
    CHECK(marks == std::vector<std::uint32_t>{3, 4, 5});
    CHECK(draw(world, {glm::vec2{46, -1}, glm::vec2{50, 1}}).items.size() == 1);
}

TEST_CASE("An instance's bounds cover all of its layers") {
    World world;
    const Handle h = world.play(
        {solved({.burst = {1}, .size = 2}), stepped({.burst = {1}, .velocity = {{1, 0, 0}, 10}, .size = 2})});
    world.update(1);
    CHECK(is_at(world[h].bounds().min, {-1.41421f, -1.41421f, -1.41421f}));
    CHECK(is_at(world[h].bounds().max, {11.41421f, 1.41421f, 1.41421f}));
}

TEST_CASE("A world leaves out what does not fit, and touches nothing past the end") {
    World world;
    world.play({dots(40), dots(30, additive),
                dots(30, {.id = 1, .blend = wick::Blend::additive, .facing = wick::Facing::axis})});
    world.update(0.1f);
    const wick::View view = GENERATE(wick::View{}, camera());
    const std::size_t room = GENERATE(0U, 7U, 50U, 75U, 100U);
    std::array<wick::Run, 3> runs;
    std::vector<wick::Billboard> billboards(120, wick::Billboard{99});
    std::vector<wick::Vertex> vertices(480, wick::Vertex{99});
    CHECK(world.write(std::span{billboards}.first(room), runs, view).count == room);
    CHECK(world.write(std::span{vertices}.first(4 * room + 3), runs, view).count == room);
    for (std::size_t i = 0; i < 120; ++i)
        REQUIRE(((billboards[i].x == 99) == (i >= room) && (vertices[4 * i].x == 99) == (i >= room)));

    const wick::Written two_runs = world.write(billboards, std::span{runs}.first(2), view);
    CHECK((two_runs.runs == 2 && two_runs.count == 70));
    CHECK(world.write(billboards, {}, view).count == 0);
}

TEST_CASE("A world writes quads in the game's own vertex type") {
    World world;
    world.play({dots(1), dots(1, additive)}, at(3));
    world.update(0.1f);
    std::vector<float> xs(8);
    std::array<wick::Run, 2> runs;
    CHECK(world.write(xs, runs, camera(), [](const wick::Vertex& v) { return v.x; }).count == 2);
    CHECK(xs == std::vector{2.5f, 3.5f, 3.5f, 2.5f, 2.5f, 3.5f, 3.5f, 2.5f});
}

TEST_CASE("The game's own vertices are the world's quads, however many there are and whatever the room") {
    World world;
    for (const wick::Facing facing : {wick::Facing::camera, wick::Facing::ribbon})
        for (const wick::Blend blend : {wick::Blend::alpha, wick::Blend::additive})
            world.play({solved({.rate = {700}, .radius = 3}, {.blend = blend, .facing = facing})});
    run(world, 0.5);
    const float moment = GENERATE(1.0f, 0.3f);
    const Drawn<wick::Vertex> all = draw<wick::Vertex>(world, camera(), moment);
    REQUIRE(all.items.size() / 4 > 1300);

    const std::size_t room = GENERATE(65U, 900U, 1200U, 1500U);
    std::vector<wick::Vertex> quads(4 * room);
    std::vector<float> xs(4 * room + 1, 99);
    std::vector<wick::Run> runs(room);
    const std::size_t count = world.write(quads, runs, camera(), moment).count;
    const auto x_of = [](const wick::Vertex& v) { return v.x; };
    REQUIRE(world.write(std::span{xs}.first(4 * room), runs, camera(), x_of, moment, Threads{3}).count ==
            count);
    CHECK(count + 30 > std::min(room, all.items.size() / 4)); // Room is kept for those that are not yet born.
    CHECK(xs.back() == 99);
    for (std::size_t i = 0; i < 4 * count; ++i) REQUIRE((xs[i] == quads[i].x && xs[i] == all.items[i].x));
}

} // namespace world_test
