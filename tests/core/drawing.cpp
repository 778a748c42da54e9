// What a game reads from an emitter: records to draw, bounds and events.

#include "effects.hpp"

namespace core_test {

WICK_TEST_BOTH_PATHS("Survivors are written in order of birth") {
    auto emitter = make<TestType>({});
    emitter.burst(5, {}, [](wick::Particle<>& p) {
        p.lifespan = std::array{5.0f, 1.0f, 5.0f, 2.0f, 5.0f}.at(p.id);
        p.position.x = static_cast<float>(p.id);
    });
    run(emitter, 1.5);
    std::vector<float> order;
    for (const wick::Billboard& b : drawn(emitter)) order.push_back(b.x);
    CHECK(order == std::vector<float>{0, 2, 3, 4});
}

WICK_TEST_BOTH_PATHS("Writing touches nothing past what it wrote") {
    auto emitter = make<TestType>({.rate = {100}, .life = 1, .velocity = {{1, 0, 0}, 1}});
    emitter.update(0.9f);
    emitter.update(0.205f);
    REQUIRE(emitter.size() == 100);
    const wick::Billboard mark{-1, -1, -1, -1, -1, -1, 1, 2, 3, 4, 5};
    for (const float blend : {1.0f, 0.0f})
        for (const std::size_t room : {0U, 7U, 8U, 99U, 100U, 120U}) {
            auto expected = drawn(emitter, blend);
            REQUIRE(expected.size() == (blend == 1 ? 100 : 80));
            expected.resize(std::min(room, expected.size()));
            std::vector<wick::Billboard> out(128, mark);
            CAPTURE(blend, room);
            CHECK(emitter.write(std::span{out}.first(room), blend) == expected.size());
            std::vector<wick::Sprite> sprites(room);
            CHECK(emitter.write(sprites, blend) == expected.size());
            expected.resize(128, mark);
            CHECK(same_bits(out, expected));
        }
}

WICK_TEST_BOTH_PATHS("A life of zero is never drawn, and an endless one keeps its first look") {
    auto never = make<TestType>({.rate = {100}, .life = 0});
    never.update(0.5f);
    never.burst(5000);
    CHECK(drawn(never).empty());
    for (const float life : {wick::forever, infinite}) {
        auto always = make<TestType>({.burst = {1}, .life = life, .size = {2, 0}, .alpha = {0.2f, 1}});
        always.update(1000);
        CHECK(drawn(always).at(0).width == 2);
        CHECK(drawn(always).at(0).a == 51);
    }
}

WICK_TEST_BOTH_PATHS("The emitter's tint applies to the living, and packed colours are clamped") {
    auto emitter = make<TestType>({});
    emitter.burst(1);
    emitter.set_tint({3, 0.2f, -1e12f, 0.6f});
    const wick::Billboard b = drawn(emitter).at(0);
    CHECK(std::array<int, 4>{b.r, b.g, b.b, b.a} == std::array{255, 51, 0, 153});
    CHECK(drawn<wick::Sprite>(emitter).at(0).color.r == 3);
}

WICK_TEST_BOTH_PATHS("A blend shows a moment within the last update") {
    for (const bool interpolate : {false, true}) {
        auto emitter = make<TestType>({.rate = {4}, .life = 4, .velocity = {{1, 0, 0}, 2}, .size = {0, 4}},
                                      {.interpolate = interpolate});
        emitter.update(1);
        emitter.update(1);
        const auto all = drawn<wick::Sprite>(emitter, 0.6f);
        REQUIRE(all.size() == 7);
        for (const wick::Sprite& s : all) {
            CHECK(s.position.x == about(2 * (1.6 - s.id / 4.0)));
            CHECK(s.size.x == about(1.6 - s.id / 4.0));
        }
    }
}

WICK_TEST_BOTH_PATHS("A blend just after an edit goes back along the velocity") {
    auto emitter = make<TestType>({.burst = {1}, .velocity = {{1, 0, 0}, 1}});
    emitter.update(1);
    emitter.edit_policy([](wick::Drag& drag) { drag.per_second = 50; });
    CHECK(drawn(emitter, 0.5f).at(0).x == about(0.5));
}

WICK_TEST_BOTH_PATHS("Bounds hold every quad, however it is turned or stretched") {
    auto emitter = make<TestType>({.size = 2});
    CHECK(emitter.bounds().empty());
    emitter.burst(1, {.position = wick::Vec3{10, 0, 0}, .velocity = {0, 4, 0}});
    CHECK(emitter.bounds().min.x == about(10 - std::sqrt(2.0)));
    CHECK(emitter.bounds().max.x == about(10 + std::sqrt(2.0)));
    CHECK(emitter.bounds(1).max.y == about(std::sqrt(10.0)));
    emitter.burst(10, {.position = wick::Vec3{20, 0, -5}});
    CHECK(is_at(emitter.bounds().max, {20 + std::sqrt(2.0), std::sqrt(2.0), std::sqrt(2.0)}));
}

WICK_TEST_BOTH_PATHS("Births and deaths are reported in order, at their exact time and place") {
    for (const int hz : {30, 60, 144, 0, 1}) {
        auto emitter = make<TestType>({.rate = {10, 0, 5},
                                       .life = 0.33f,
                                       .velocity = {{1, 0, 0}, 8},
                                       .force = {0, -2},
                                       .alpha = {1, 0.25f}},
                                      {.events = {.capacity = 32, .births = true}});
        emitter.teleport({0, 0, 3});
        std::vector<wick::Event> events;
        for (const float dt : steps(6, hz)) {
            emitter.update(dt);
            events.insert(events.end(), emitter.events().begin(), emitter.events().end());
        }
        REQUIRE(events.size() == 100);
        double last = 0;
        for (const wick::Event& e : events) {
            const double age = e.type == wick::EventType::death ? 0.33 : 0;
            REQUIRE(e.time >= std::exchange(last, e.time));
            REQUIRE(e.time == about(e.id / 10.0 + age));
            REQUIRE(is_at(e.position, {8 * age, -age * age, 3}));
            REQUIRE(is_at(e.velocity, {8, -2 * age}));
            REQUIRE(e.color.a == about(age > 0 ? 0.25 : 1));
        }
    }
}

WICK_TEST_BOTH_PATHS("A local particle's death is reported in world space") {
    auto emitter = make<TestType>({.life = 0.25f, .velocity = {{0, 1, 0}, 4}},
                                  {.space = wick::Space::local, .events = {4}});
    emitter.teleport({0, 0});
    emitter.burst(1, {.tint = {0, 1, 0, 1}});
    emitter.move_to({8, 0});
    emitter.update(1);
    REQUIRE(emitter.events().size() == 1);
    CHECK(is_at(emitter.events()[0].position, {2, 1}));
    CHECK(emitter.events()[0].color == glm::vec4{0, 1, 0, 1});
    emitter.update(0);
    CHECK(emitter.events().empty());
}

WICK_TEST_BOTH_PATHS("A full event buffer keeps the earliest events") {
    auto emitter = make<TestType>({}, {.events = {5}});
    emitter.burst(40, {}, [](wick::Particle<>& p) { p.lifespan = static_cast<float>(40 - p.id); });
    emitter.update(50);
    REQUIRE(emitter.events().size() == 5);
    for (std::uint32_t i = 0; i < 5; ++i) CHECK(emitter.events()[i].id == 39 - i);
    CHECK(emitter.overflowed() == 35);
}

WICK_TEST_BOTH_PATHS("Bursting while reading events leaves them in place, and reports the births next time") {
    auto emitter = make<TestType>({.life = 1}, {.events = {.capacity = 16, .births = true}});
    emitter.burst(3);
    emitter.update(0.5f);
    emitter.update(1);
    std::uint32_t next = 0;
    for (const wick::Event& e : emitter.events()) {
        emitter.burst(2, {.position = e.position, .scale = 2});
        CHECK(e.type == wick::EventType::death);
        CHECK(e.id == next++);
    }
    emitter.update(0.1f);
    REQUIRE(emitter.events().size() == 6);
    CHECK(emitter.events()[5].time == about(1.5));
}

} // namespace core_test
