#include "effects/rain.hpp"
#include "harness/picture.hpp"
#include "support/catch.hpp"

#include <vector>

TEST_CASE("the heightmap has no step between or within its cells") {
    const scenery::Heightmap heightmap;
    float steepest = 0;
    for (int i = 0; i < 2000; ++i) {
        const glm::vec3 at = glm::vec3{40, 0, 3} + glm::vec3{0.01f, 0, 0.004f} * static_cast<float>(i);
        const float rise = heightmap.ground(at + glm::vec3{0.01f, 0, 0.004f}).y - heightmap.ground(at).y;
        steepest = std::max(steepest, std::abs(rise) / 0.01f);
    }
    CHECK(steepest > 0.2f);
    CHECK(steepest < 2);
}

TEST_CASE("rain stops at the heightmap, and splashes there") {
    const scenery::Heightmap heightmap;
    wick::World world;
    const wick::Handle rain = world.play(effects::rain(heightmap), {.position = heightmap.by_road(1)});
    for (int step = 0; step < 10; ++step) world.update(0.1f);

    std::vector<wick::Sprite> sprites(world.size());
    const auto heights = [&](std::size_t layer) {
        wick::Range range{1000, -1000};
        for (const wick::Sprite& s : std::span{sprites}.first(world[rain].write(layer, sprites))) {
            const float height = s.position.y - heightmap.ground(s.position).y;
            range = {std::min(range.min, height), std::max(range.max, height)};
        }
        return range;
    };
    const wick::Range drops = heights(0);
    CHECK(drops.min == Approx(0.02).margin(0.021));
    CHECK(drops.max > 6);
    const wick::Range ripples = heights(2); // They float 0.03 m off the ground.
    CHECK(ripples.min == Approx(0.03).margin(0.02));
    CHECK(ripples.max == Approx(0.03).margin(0.02));
    CHECK(world.stats().dropped.capacity == 0);
}

TEST_CASE("a torch keeps within the reach that it is put to sleep by") {
    wick::World world;
    const wick::Handle torch = world.play(effects::torch());
    float furthest = 0;
    for (int step = 0; step < 100; ++step) {
        world.update(0.1f);
        const wick::Bounds box = world[torch].bounds();
        furthest = std::max({furthest, box.max.x, box.max.y, box.max.z, -box.min.x, -box.min.y, -box.min.z});
    }
    CHECK(furthest > 2);
    CHECK(furthest < effects::torch_reach);
    CHECK(world.stats().dropped.capacity == 0);
}

TEST_CASE("the rain is a blue night with streaks, and flames that light the road") {
    using example::Pixel;
    const example::Image picture = harness::picture_of("rain", {"--frames=2", "--width=480", "--height=270"});
    const example::Image sky = harness::crop(picture, {0, 0}, {480, 40});
    const example::Image road = harness::crop(picture, {0, 180}, {480, 90});
    CHECK(harness::measure(sky, [](Pixel p) { return p.b > p.r; }).area > 480 * 40 * 3 / 4);
    CHECK(harness::measure(road, [](Pixel p) { return p.r > p.b + 20; }).area > 480 * 90 / 4);

    const harness::Patch flames = harness::measure(picture, [](Pixel p) { return p.r > 250 && p.g > 220; });
    CHECK(flames.area > 50);
    CHECK(flames.area < 480 * 270 / 30);
    CHECK(flames.size.x > 200);

    // The sky is even from side to side, but for the drops.
    int streaked = 0;
    for (int y = 0; y < sky.height; ++y) {
        for (int x = 1; x < sky.width; ++x) streaked += sky.at(x, y).b > sky.at(x - 1, y).b + 6 ? 1 : 0;
    }
    CHECK(streaked > 200);
}
