// What the 2D reference examples draw, once they are steady.

#include "harness/picture.hpp"
#include "support/catch.hpp"

#include <algorithm>

using example::Image;
using example::Pixel;
using harness::crop;
using harness::measure;
using harness::Patch;
using harness::picture_of;

TEST_CASE("the confetti is a many-coloured heap around the mouse") {
    const Image picture = picture_of("confetti", {"--frames=90"});
    const Patch heap = measure(picture);
    CHECK(heap.centre.x == Approx(400).margin(8));
    CHECK(heap.centre.y == Approx(240).margin(8));
    // At most 59 px of travel each way, and half a piece.
    CHECK(std::max(heap.size.x, heap.size.y) <= 2 * (59 + 12));
    CHECK(std::min(heap.size.x, heap.size.y) > 70);
    const auto leads = [](int one, int second, int third) { return one > std::max(second, third) + 50; };
    CHECK(measure(picture, [&](Pixel p) { return leads(p.r, p.g, p.b); }).area > 100);
    CHECK(measure(picture, [&](Pixel p) { return leads(p.g, p.r, p.b); }).area > 100);
    CHECK(measure(picture, [&](Pixel p) { return leads(p.b, p.r, p.g); }).area > 100);
}

#ifdef WICK_HAS_SDL
TEST_CASE("SDL draws the same confetti as OpenGL") {
    const Image from_sdl = picture_of("sdl", {"--frames=90", "--seed=5"});
    const Image from_gl = picture_of("confetti", {"--frames=90", "--seed=5"});
    REQUIRE(from_sdl.pixels.size() == from_gl.pixels.size());
    int unlike = 0;
    for (std::size_t i = 0; i < from_gl.pixels.size(); ++i)
        unlike += harness::difference(from_sdl.pixels[i], from_gl.pixels[i]) > 60 ? 1 : 0;
    // Edges differ: SDL's software renderer does not filter, and snaps corners to pixels.
    CHECK(measure(from_sdl).area > 2000);
    CHECK(unlike < measure(from_gl).area / 3);
}
#endif

TEST_CASE("the bounce is blue tiles that fall from the corner and gather on the floor") {
    const Image picture = picture_of("bounce", {"--frames=300"});
    const Patch tiles = measure(picture);
    CHECK(measure(picture, [](Pixel p) { return harness::lit(p) && p.b <= p.r; }).area == 0);
    CHECK(tiles.area > 138 * 16 / 2); // Those that slide overlap, and are half under the floor.
    CHECK(tiles.area < 160 * 16);
    CHECK(tiles.origin.x + tiles.origin.y < 20);
    CHECK(tiles.size.x > 760);
    CHECK(harness::lit_width(picture, 479) > 100);
    CHECK(measure(crop(picture, {500, 0}, {300, 200})).area == 0); // No bounce is that high.
}

TEST_CASE("the sparks are a fountain of thin red lines") {
    const Image picture = picture_of("sparks", {"--frames=420"});
    const Patch fountain = measure(picture);
    CHECK(fountain.centre.x == Approx(400).margin(15));
    // The fastest rise 480^2 / (2 * 294.3) = 391 px, and go 75 px/s * 3.26 s = 245 px to a side.
    CHECK(480 - fountain.origin.y == Approx(391).margin(15));
    CHECK(fountain.size.x > 300);
    CHECK(fountain.size.x < 495);
    // 1,025 lines, each one pixel wide and at most 16 long.
    CHECK(fountain.area > 1025 * 2);
    CHECK(fountain.area < 1025 * 16);
    CHECK(measure(picture, [](Pixel p) { return p.r > 226 || p.g > p.r / 3 + 2 || p.b > p.g; }).area == 0);
}

TEST_CASE("the smoke is a grey plume that widens and thins as it rises") {
    const Image picture = picture_of("smoke", {"--frames=360"});
    const Patch plume = measure(picture);
    const Patch thick = measure(picture, [](Pixel p) { return p.r > 140; });
    CHECK(plume.centre.x == Approx(250).margin(10));
    CHECK(plume.origin.y + plume.size.y == Approx(352).margin(6));
    CHECK(plume.size.y > 70);
    CHECK(harness::lit_width(picture, 305) > 3 * harness::lit_width(picture, 345) / 2);
    CHECK(thick.area > 100);
    CHECK(thick.centre.y > plume.centre.y + 10);
    CHECK(measure(picture, [](Pixel p) { return p.r != p.g || p.g != p.b; }).area == 0);
}
