#include "effects/candle.hpp"
#include "harness/picture.hpp"
#include "support/catch.hpp"

#include <vector>

namespace {

struct FlameFigures {
    double alive = 0;
    double height = 0;
    double alpha = 0;
};

struct Flame {
    wick::Emitter<decltype(effects::candle)> emitter{effects::candle, {.capacity = 500, .seed = 3}};
    std::vector<wick::Billboard> billboards = std::vector<wick::Billboard>(emitter.capacity());

    FlameFigures figures() {
        const std::size_t count = emitter.write(billboards);
        FlameFigures mean{.alive = static_cast<double>(count)};
        for (std::size_t i = 0; i < count; ++i) {
            mean.height += static_cast<double>(billboards[i].y) / mean.alive;
            mean.alpha += billboards[i].a / 255.0 / mean.alive;
        }
        return mean;
    }
};

} // namespace

TEST_CASE("the candle meets its steady state") {
    const int rate = GENERATE(30, 144);
    CAPTURE(rate);
    Flame flame;
    FlameFigures sum;
    int samples = 0;
    int short_steps = 0;
    for (int step = 0; step < 310 * rate; ++step) {
        flame.emitter.update(1.0f / static_cast<float>(rate));
        if (flame.emitter.size() != 500) ++short_steps;
        if (step < 10 * rate || step % (rate / 3) != 0) continue;
        const FlameFigures now = flame.figures();
        sum = {sum.alive + now.alive, sum.height + now.height, sum.alpha + now.alpha};
        ++samples;
    }
    CHECK(short_steps == 0);
    CHECK(sum.alive / samples == Approx(500));
    CHECK(sum.height / samples == Approx(3.16).epsilon(0.03));
    CHECK(sum.alpha / samples == Approx(0.5).epsilon(0.03));
}

TEST_CASE("the candle is steady from its first frame, also after a restart") {
    // A mean of 500 has a standard deviation of 0.09 in height and 0.013 in alpha; the margins are 5 of them.
    // Particles that all started together would swing from 0 to 5, and from 1 to 0.2.
    Flame flame;
    for (int frame = 0; frame < 240; ++frame) {
        CAPTURE(frame);
        if (frame == 120) flame.emitter.restart();
        flame.emitter.update(1.0f / 60);
        const FlameFigures now = flame.figures();
        REQUIRE(now.alive == 500);
        REQUIRE(now.height == Approx(3.16).margin(0.45));
        REQUIRE(now.alpha == Approx(0.5).margin(0.065));
    }
}

TEST_CASE("the candle looks like a flame") {
    using example::Pixel;
    const std::string frames = GENERATE("1", "120");
    CAPTURE(frames);
    const example::Image picture = harness::picture_of("candle", {"--frames", frames});

    const harness::Patch flame = harness::measure(picture);
    const int top = flame.origin.y;
    const int height = flame.size.y;
    { // Tall, centred and whole, on black.
        CHECK(height > 2 * flame.size.x);
        CHECK(height > picture.height / 2);
        CHECK(flame.centre.x == Approx(picture.width / 2).margin(15));
        CHECK(top > 0);
        CHECK(top + height < picture.height);
        CHECK(picture.at(20, 20) == Pixel{0, 0, 0, 255});
    }
    { // Narrowing upward.
        const auto width_at = [&](int percent) {
            return harness::lit_width(picture, top + (height * percent / 100));
        };
        CHECK(width_at(75) > width_at(50));
        CHECK(width_at(50) > width_at(25));
        CHECK(width_at(75) > 2 * width_at(15));
    }
    { // White within yellow within orange within red, with the core in the lower half.
        const harness::Patch core = harness::measure(picture, [](Pixel p) { return p.b > 200; });
        const harness::Patch yellow = harness::measure(picture, [](Pixel p) { return p.g > 220; });
        const harness::Patch orange = harness::measure(picture, [](Pixel p) { return p.g > 110; });
        CHECK(core.area > flame.area / 30);
        CHECK(core.centre.y > static_cast<float>(top) + (static_cast<float>(height) / 2));
        CHECK(yellow.size.x > core.size.x + 10);
        CHECK(orange.size.x > yellow.size.x + 10);
        CHECK(flame.size.x > orange.size.x + 10);
        CHECK(harness::measure(picture, [](Pixel p) { return p.b > p.g || p.g > p.r; }).area == 0);
    }
}
