// The four 2D reference effects against the figures of an independent model.

#include "effects/bounce.hpp"
#include "effects/confetti.hpp"
#include "effects/smoke.hpp"
#include "effects/sparks.hpp"
#include "support/catch.hpp"

#include <vector>

namespace {

struct SteadyState {
    double alive = 0;
    double y = 0;
    double distance = 0; ///< From (0, 0).
    double width = 0;
    double alpha = 0;
};

/// Means over 300 s, after 10 s of warm-up.
template <wick::Policy P>
SteadyState steady_state(wick::Emitter<P>& emitter, int rate) {
    std::vector<wick::Sprite> sprites(emitter.capacity());
    SteadyState sum;
    int samples = 0;
    for (int step = 0; step < 310 * rate; ++step) {
        emitter.update(1.0f / static_cast<float>(rate));
        if (step < 10 * rate || step % (rate / 3) != 0) continue;
        ++samples;
        for (const wick::Sprite& s : std::span{sprites}.first(emitter.write(sprites))) {
            sum = {sum.alive + 1, sum.y + s.position.y, sum.distance + std::hypot(s.position.x, s.position.y),
                   sum.width + s.size.x, sum.alpha + s.color.a};
        }
    }
    CHECK(emitter.dropped() == 0);
    const double all = sum.alive;
    return {all / samples, sum.y / all, sum.distance / all, sum.width / all, sum.alpha / all};
}

} // namespace

TEST_CASE("the confetti meets its steady state") {
    const int rate = GENERATE(30, 144);
    CAPTURE(rate);
    wick::Emitter emitter{effects::confetti, {.capacity = 600}};
    const SteadyState mean = steady_state(emitter, rate);
    CHECK(mean.alive == Approx(395).epsilon(0.03));
    CHECK(mean.distance == Approx(16.3).epsilon(0.03));
    CHECK(mean.width / effects::confetti_size == Approx(0.5).epsilon(0.03));
    CHECK(mean.alpha == 1);
}

TEST_CASE("the bounce meets its steady state") {
    const int rate = GENERATE(30, 144);
    CAPTURE(rate);
    wick::Emitter emitter{effects::bounce, {.capacity = 300}};
    const SteadyState mean = steady_state(emitter, rate);
    CHECK(mean.alive == Approx(138).epsilon(0.03));
    CHECK(mean.y == Approx(375).epsilon(0.03));
}

TEST_CASE("the sparks meet their steady state") {
    const int rate = GENERATE(30, 144);
    CAPTURE(rate);
    wick::Emitter emitter{effects::sparks, {.capacity = 1100}};
    emitter.teleport(effects::sparks_origin);
    const SteadyState mean = steady_state(emitter, rate);
    CHECK(mean.alive == Approx(1025).epsilon(0.03));
    CHECK(480 - mean.y == Approx(210).epsilon(0.03));
    CHECK(mean.alpha == Approx(0.55).epsilon(0.03));
}

TEST_CASE("the sparks burst 30 times a second at most, 20 to 99 at a time") {
    wick::Emitter emitter{effects::sparks, {.capacity = 1100}};
    emitter.teleport(effects::sparks_origin);
    int bursts = 0;
    for (int step = 0; step < 46; ++step) { // 0.319 s: ten bursts are due, too few to pass 1,000.
        const std::size_t before = emitter.size();
        emitter.update(1.0f / 144);
        if (emitter.size() == before) continue;
        ++bursts;
        CHECK(emitter.size() >= before + 20);
        CHECK(emitter.size() <= before + 99);
    }
    CHECK(bursts == 10);
}

TEST_CASE("the smoke meets its steady state") {
    const int rate = GENERATE(30, 144);
    CAPTURE(rate);
    wick::Emitter emitter{effects::smoke, {.capacity = 250}};
    const SteadyState mean = steady_state(emitter, rate);
    CHECK(mean.alive == Approx(57.8).epsilon(0.05));
    CHECK(mean.alpha == Approx(0.167).epsilon(0.05));
    CHECK(mean.width == Approx(51.6).epsilon(0.05));
    CHECK(350 - mean.y == Approx(33.7).epsilon(0.05));
}
