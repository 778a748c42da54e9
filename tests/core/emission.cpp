#include "effects.hpp"

namespace core_test {

WICK_TEST_BOTH_PATHS("Birth k of a rate is at k / rate, at any frame rate") {
    for (const int hz : any_rate) {
        auto emitter = make<TestType>({.rate = {7}});
        run(emitter, 10.5, hz);
        CAPTURE(hz);
        REQUIRE(emitter.size() == 74);
        for (const auto& p : living(emitter)) REQUIRE(p.age == about(10.5 - p.id / 7.0));
    }
}

WICK_TEST_BOTH_PATHS("Steps and durations are half-open") {
    const auto births = [](wick::Rate rate, float dt, int count) {
        auto emitter = make<TestType>({.rate = rate});
        for (int i = 0; i < count; ++i) emitter.update(dt);
        return emitter.size();
    };
    CHECK(births({1000, 0, 0.0105f}, 0.1f, 1) == 11);
    CHECK(births({3, 0, 2}, 0.3f, 10) == 6);
    CHECK(births({10, 0, 0.3f}, 0.3f, 10) == 3);
    CHECK(births({10, 0.7f, 0.3f}, 0.1f, 20) == 3);
    CHECK(births({10}, 0.1f, 3) == 3);
    CHECK(births({60}, 1.0f / 60, 600) == 600);
    CHECK(births({10, 0.5f}, 0.1f, 5) == 0);
    CHECK(births({10, 0, 0}, 0.1f, 5) == 0);
}

WICK_TEST_BOTH_PATHS("A long step leaves what short steps would have left") {
    for (const std::size_t capacity : {50U, 1000U}) {
        auto emitter = make<TestType>({.rate = {50}, .life = 1}, {.capacity = capacity});
        emitter.update(60.01f);
        const auto all = living(emitter);
        REQUIRE(all.size() == 50);
        for (std::size_t i = 0; i < 50; ++i) CHECK(all[i].age == about(0.99 - 0.02 * static_cast<double>(i)));
        CHECK(emitter.dropped() == 0);
    }
    auto brief = make<TestType>({.rate = {50, 0, 2}, .life = 1});
    brief.update(60.01f);
    CHECK(brief.finished());
}

WICK_TEST_BOTH_PATHS("A huge step fills the pool with distinct ages") {
    for (const float rate : {1e6f, 1e9f}) {
        auto emitter = make<TestType>({.rate = {rate}, .life = 1});
        emitter.update(1e9f);
        const auto all = living(emitter);
        REQUIRE(all.size() == 1000);
        if (rate > 1e6f) continue; // Floats cannot tell these births apart.
        for (std::size_t i = 1; i < all.size(); ++i) REQUIRE(all[i].age < all[i - 1].age);
    }
}

WICK_TEST_BOTH_PATHS("A rate of zero stores up no burst") {
    auto emitter = make<TestType>({.rate = {0}});
    run(emitter, 10);
    CHECK(emitter.size() == 0);
    emitter.edit_policy([](wick::Rate& rate) { rate.per_second = 100; });
    emitter.update(0.105f);
    CHECK(emitter.size() == 11);
}

WICK_TEST_BOTH_PATHS("Lives shorter than a step need no more room than the living") {
    for (const int hz : any_rate) {
        auto emitter = make<TestType>({.rate = {20000}, .life = 0.005f}, {.capacity = 128});
        for (const float dt : steps(0.5, hz)) {
            emitter.update(dt);
            if (emitter.time() > 0.005) REQUIRE(static_cast<double>(emitter.size()) == about(100, 1));
        }
        CHECK(emitter.dropped() == 0);
    }
}

WICK_TEST_BOTH_PATHS("Rates and ages stay exact after twelve days") {
    auto emitter = make<TestType>({.rate = {7}, .life = 20});
    emitter.update(0x1p20f);
    emitter.clear();
    run(emitter, 10);
    const auto all = living(emitter);
    REQUIRE(static_cast<double>(all.size()) == about(70, 1));
    for (std::size_t i = 1; i < all.size(); ++i) REQUIRE(all[i - 1].age - all[i].age == about(1 / 7.0));
}

TEST_CASE("An immortal particle's age is right after an hour") {
    // Both paths share the clock, and half a million steps of a larger policy are slow under sanitizers.
    wick::Emitter emitter{wick::Lifespan{wick::forever}};
    emitter.burst(1);
    for (int i = 0; i < 144 * 3600; ++i) emitter.update(1.0f / 144);
    CHECK(living(emitter).at(0).age == about(3600, 0.1));
}

WICK_TEST_BOTH_PATHS("One seed gives the same particles at any frame rate, on either path") {
    auto reference = make<Solved>(fountain(), {.seed = 3});
    reference.update(5.03f);
    REQUIRE(reference.size() > 150);
    for (const int hz : any_rate) {
        auto emitter = make<TestType>(fountain(), {.seed = 3});
        run(emitter, 5.03, hz);
        CAPTURE(hz);
        CHECK(agree(living(emitter), living(reference), 1e-3f));
    }
}

WICK_TEST_BOTH_PATHS("A rate and a burst are born in order of time, and ties in order of the list") {
    const std::vector<double> births{0, 0.25, 0.25, 0.25, 0.5, 0.625, 0.625, 0.75};
    for (const int hz : any_rate) {
        auto emitter = make<TestType>({.rate = {4}, .burst = {2, 0.25f, 0.375f}});
        run(emitter, 0.9, hz);
        REQUIRE(emitter.size() == births.size());
        for (const auto& p : living(emitter)) CHECK(p.age == about(0.9 - births.at(p.id)));
    }
}

WICK_TEST_BOTH_PATHS("A rate follows its curve, after its delay") {
    // The rate is 100 t, so 50 t^2 have been born at t.
    for (const int hz : any_rate) {
        auto emitter = make<TestType>({.rate = {200, 1, 2, {0, 1}}});
        run(emitter, 1, hz);
        CHECK(emitter.size() == 0);
        run(emitter, 2.5, hz);
        REQUIRE(static_cast<double>(emitter.size()) == about(200, 1));
        for (const auto& p : living(emitter)) REQUIRE(2.5 - p.age == about(std::sqrt(p.id / 50.0), 2e-3));
    }
}

WICK_TEST_BOTH_PATHS("A burst repeats as often as it is told to") {
    for (const int hz : {30, 60, 144, 0, 1}) {
        auto thrice = make<TestType>({.burst = {5, 0.2f, 0.3f, 3}});
        auto always = make<TestType>({.burst = {5, 0, 0.1f}});
        run(thrice, 2, hz);
        run(always, 2, hz);
        REQUIRE(thrice.size() == 15);
        for (const auto& p : living(thrice)) CHECK(p.age == about(1.8 - 0.3 * std::floor(p.id / 5.0)));
        CHECK(always.size() == 100);
    }
}

WICK_TEST_BOTH_PATHS("The rate scale multiplies rates and bursts from then on") {
    auto emitter = make<TestType>({.rate = {10}, .burst = {4, 1.5f}});
    run(emitter, 1);
    emitter.set_rate_scale(2.5f);
    run(emitter, 0.99);
    CHECK(emitter.size() == 10 + 25 + 10);
    emitter.set_rate_scale(-1);
    run(emitter, 1);
    CHECK(emitter.size() == 45);
}

WICK_TEST_BOTH_PATHS("An emitter finishes when its last birth has died, and not before") {
    for (const int hz : any_rate) {
        for (const Recipe& recipe :
             {Recipe{.burst = {3, 1}, .life = 0.25f}, Recipe{.burst = {3, 0, 0.5f, 3}, .life = 0.25f},
              Recipe{.rate = {2, 0.5f, 0.6f}, .life = 0.25f}}) {
            auto emitter = make<TestType>(recipe);
            for (const float dt : steps(1.24, hz)) {
                REQUIRE_FALSE(emitter.finished());
                emitter.update(dt);
            }
            CHECK(emitter.size() > 0);
            emitter.update(0.02f);
            CHECK(emitter.finished());
        }
    }
}

WICK_TEST_ENDLESS_PATHS("Births by distance are evenly spaced, however the path is cut") {
    auto emitter = make<TestType>({.per_distance = 4});
    emitter.teleport({0, 0});
    for (const float x : {0.1f, 0.1f, 0.2f, 1.0f, 1.3f, 4.9f}) {
        emitter.move_to({x, 0});
        emitter.update(0.02f);
    }
    REQUIRE(emitter.size() == 20);
    for (const auto& p : living(emitter)) CHECK(p.position.x == about(p.id / 4.0));
    emitter.teleport({100, 0});
    emitter.update(0.02f);
    CHECK(emitter.size() == 20);
}

WICK_TEST_ENDLESS_PATHS("A population is whole after every update") {
    for (const wick::Range life : {wick::Range{0.003f}, {1e-6f}, {0, 0.2f}, {wick::forever}}) {
        auto emitter = make<TestType>({.population = 100, .life = life}, {.capacity = 100});
        for (const int hz : any_rate)
            // The briefest lives use up all the work that a step is allowed, which is slow.
            for (const float dt : steps(life.max < 0.001f ? 0.04 : 0.2, hz)) {
                emitter.update(dt);
                REQUIRE(emitter.size() == 100);
            }
        for (const float dt : {60.0f, 1e9f, 1e-9f}) {
            emitter.update(dt);
            REQUIRE(living(emitter).size() == 100);
        }
        CHECK(emitter.dropped() == 0);
    }
}

WICK_TEST_ENDLESS_PATHS("A population starts in its steady state, and stays there") {
    // Renewal theory: the mean age is E[L^2] / 2 E[L], which is 13/12 for L uniform from 1 to 3.
    auto emitter =
        make<TestType>({.population = 4000, .life = {1, 3}, .velocity = {{1, 0, 0}, 2}}, {.capacity = 4000});
    for (const float dt : {0.01f, 1.0f, 1.5f, 1e6f}) {
        emitter.update(dt);
        double ages = 0;
        double error = 0;
        for (const auto& p : living(emitter)) {
            ages += p.age;
            error = std::max<double>(error, std::abs(p.position.x - 2 * p.age));
        }
        CHECK(ages / 4000 == about(13.0 / 12, 0.05));
        CHECK(error < 1e-4);
    }
}

WICK_TEST_ENDLESS_PATHS("A population is reborn at the moments of death, at any frame rate") {
    const Recipe recipe{.population = 50, .life = {0.2f, 0.6f}, .velocity = {{0, 1, 0}, {1, 2}, 1}};
    auto reference = make<SolvedEndless>(recipe);
    run(reference, 2, 240);
    for (const int hz : any_rate) {
        auto emitter = make<TestType>(recipe);
        run(emitter, 2, hz);
        CHECK(agree(living(emitter), living(reference), 1e-3f));
    }
}

WICK_TEST_ENDLESS_PATHS("A population grows at once, and shrinks as its members die") {
    auto emitter = make<TestType>({.population = 40, .life = 1});
    run(emitter, 0.5);
    emitter.edit_policy([](wick::Population& p) { p.count = 100; });
    emitter.update(0.01f);
    CHECK(emitter.size() == 100);
    emitter.set_rate_scale(0.1f);
    run(emitter, 0.5);
    CHECK(static_cast<double>(emitter.size()) == about(50, 3));
    run(emitter, 1);
    CHECK(emitter.size() == 10);
    emitter.stop();
    run(emitter, 1.01);
    CHECK(emitter.finished());
}

WICK_TEST_ENDLESS_PATHS("A population larger than its pool counts the excess once") {
    for (const int hz : any_rate) {
        auto emitter = make<TestType>({.population = 100, .life = {0.1f, 0.2f}}, {.capacity = 30});
        run(emitter, 0.5, hz);
        CHECK(emitter.size() == 30);
        CHECK(emitter.dropped() == 70);
    }
}

WICK_TEST_ENDLESS_PATHS("A population that cannot live stays empty") {
    auto emitter = make<TestType>({.population = 100, .life = 0});
    run(emitter, 0.1);
    CHECK(living(emitter).empty());
}

TEST_CASE("A population replaces those that a rule kills") {
    for (const wick::Range life : {wick::Range{2}, {wick::forever}}) {
        auto emitter = make<SteppedEndless>(
            {.population = 60, .life = life, .velocity = {{1, 0, 0}, {1, 3}}, .wall = 0.5f});
        for (const float dt : steps(2, 0)) {
            emitter.update(dt);
            const auto all = living(emitter);
            REQUIRE(all.size() == 60);
            REQUIRE(std::all_of(all.begin(), all.end(), [](const auto& p) { return p.position.x <= 0.5f; }));
        }
    }
}

} // namespace core_test
