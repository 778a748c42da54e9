#include "effects/fireworks.hpp"
#include "common/camera.hpp"
#include "common/offscreen.hpp"
#include "common/render/world_renderer.hpp"
#include "harness/picture.hpp"
#include "support/catch.hpp"

namespace {

wick::Handle launch_at(wick::World& world, const effects::Shell& shell, glm::vec2 burst) {
    const wick::Handle rocket = world.play(effects::firework(shell), {.position = glm::vec2{200, 395}});
    world[rocket].set_parameter(0, burst.x);
    world[rocket].set_parameter(1, burst.y);
    return rocket;
}

} // namespace

TEST_CASE("every firework fits its pools, and ends by itself") {
    for (const effects::Shell& shell : effects::shells) {
        CAPTURE(shell.color);
        wick::World world;
        const wick::Handle rocket = launch_at(world, shell, {200, 150});
        REQUIRE(world[rocket].finished() == false);
        for (int step = 0; step < 70; ++step) world.update(0.1f);
        CHECK(world.stats().instances == 0);
        CHECK(world.stats().dropped.capacity == 0);
        CHECK(world.stats().overflowed.capacity == 0);
    }
}

TEST_CASE("a firework bursts where it was aimed, and is drawn alike as quads and as billboards") {
    const example::OffscreenContext context;
    example::WorldRenderer renderer{{.assets = WICK_ASSET_DIR}, effects::textures::files};
    const example::View view = example::PixelCamera{{400, 400}}.view();
    wick::World world;
    launch_at(world, {.color = 0x0000ff, .radius = 100, .gravity = 0}, {240, 150});
    for (int step = 0; step < 40; ++step) world.update(0.05f);

    const auto stars = [](const std::function<void()>& draw) {
        return harness::measure(example::capture({400, 400}, draw),
                                [](example::Pixel p) { return p.b > 170 && p.r < 100; });
    };
    const harness::Patch quads = stars([&] { renderer.draw_quads(world, view); });
    const harness::Patch billboards = stars([&] { renderer.draw_billboards(world, view); });
    CHECK(quads.centre.x == Approx(240).margin(10));
    CHECK(quads.centre.y == Approx(150).margin(10));
    // In 0.7 s under a drag of 1.8, the fastest go 210 * (1 - e^-1.26) / 1.8 = 84 px.
    CHECK(quads.size.x == Approx(168).margin(12));
    CHECK(quads.size.y == Approx(168).margin(12));
    CHECK(billboards.area == Approx(quads.area).epsilon(0.1));
}

TEST_CASE("the fireworks fill the sky with colours, and show in the water") {
    using example::Pixel;
    const auto bright = [](Pixel p) { return std::max({p.r, p.g, p.b}) > 130; };
    const example::Image before =
        harness::picture_of("fireworks", {"--frames=0", "--width=480", "--height=240"});
    const example::Image picture =
        harness::picture_of("fireworks", {"--frames=170", "--width=480", "--height=240"});
    const example::Image sky = harness::crop(picture, {0, 0}, {480, 160});
    CHECK(harness::measure(before, bright).area < 200);
    CHECK(harness::measure(sky, bright).area > 3000);
    CHECK(harness::measure(sky, bright).size.x > 300);
    CHECK(harness::measure(sky, [](Pixel p) { return p.r > p.b + 80; }).area > 300);
    CHECK(harness::measure(sky, [](Pixel p) { return p.b > p.r + 80; }).area > 300);
    CHECK(harness::measure(harness::crop(picture, {0, 210}, {480, 30}), bright).area > 100);
}
