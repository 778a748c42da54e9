#include "effects.hpp"

namespace core_test {

WICK_TEST_BOTH_PATHS("A moving emitter spreads its births along the way") {
    auto emitter = make<TestType>({.rate = {64}});
    emitter.teleport({0, 0, 0});
    emitter.move_to({8, 0, 0});
    emitter.update(0.125f);
    REQUIRE(emitter.size() == 8);
    for (const auto& p : living(emitter)) {
        CHECK(p.position.x == about(p.id));
        CHECK(p.age == about((8 - p.id) / 64.0));
    }
}

WICK_TEST_BOTH_PATHS("A move gives velocity to inherit, and a teleport gives none") {
    auto emitter = make<TestType>({.rate = {64}, .inherit = 0.5f});
    emitter.teleport({0, 0, 0});
    emitter.move_to({8, 0, 0});
    emitter.update(0.125f);
    for (const auto& p : living(emitter)) CHECK(is_at(p.velocity, {32, 0, 0}));
    emitter.clear();
    emitter.teleport({100, 0, 0});
    emitter.burst(1);
    emitter.update(0.125f);
    REQUIRE(emitter.size() == 9);
    for (const auto& p : living(emitter)) CHECK(is_at(p.position, {100, 0, 0}));
}

WICK_TEST_BOTH_PATHS("The first move after construction or a restart is a teleport") {
    auto emitter = make<TestType>({.rate = {64}, .inherit = 1});
    for (const float x : {50.0f, -7.0f}) {
        emitter.move_to({x, 20, 0});
        emitter.update(0.125f);
        REQUIRE(emitter.size() == 8);
        for (const auto& p : living(emitter)) CHECK(is_at(p.position, {x, 20, 0}));
        emitter.restart();
    }
}

WICK_TEST_BOTH_PATHS("A negative scale mirrors offsets and velocities") {
    for (const auto space : {wick::Space::world, wick::Space::local}) {
        auto emitter = make<TestType>({.burst = {1},
                                       .shape = {.radius = 0, .center = {1, 0, 0}},
                                       .velocity = {{2, 1, 0}, std::sqrt(5.0f)}},
                                      {.space = space});
        emitter.set_scale({-1, 1, 1});
        run(emitter, 1);
        const wick::Sprite sprite = drawn<wick::Sprite>(emitter).at(0);
        CHECK(is_at(sprite.position, {-3, 1, 0}));
        CHECK(sprite.size.x == 1);
    }
}

WICK_TEST_BOTH_PATHS("A turning emitter sweeps its births round") {
    auto emitter = make<TestType>({.rate = {2}, .velocity = {{1, 0, 0}, 1}});
    emitter.rotate_to(wick::pi / 2);
    emitter.rotate_to(wick::pi);
    emitter.update(1);
    const auto all = living(emitter);
    CHECK(is_at(all.at(0).velocity, {0, 1, 0}));
    CHECK(is_at(all.at(1).velocity, {-std::sqrt(0.5), std::sqrt(0.5), 0}));
}

WICK_TEST_BOTH_PATHS("Local particles keep their precision far out, and follow the emitter") {
    auto emitter =
        make<TestType>({.burst = {1}, .velocity = {{1, 0, 0}, 0.1f}}, {.space = wick::Space::local});
    emitter.move_to({1e6f, 0, 0});
    run(emitter, 1);
    CHECK(is_at(living(emitter).at(0).position, {0.1f, 0, 0}));
    emitter.teleport({5, 0, 0});
    emitter.rotate_to(wick::pi / 2);
    emitter.set_scale(10);
    const wick::Sprite sprite = drawn<wick::Sprite>(emitter).at(0);
    CHECK(is_at(sprite.position, {5, 1, 0}));
    CHECK(is_at(sprite.velocity, {0, 1, 0}));
    CHECK(sprite.size.y == 10);
}

WICK_TEST_BOTH_PATHS("Shifting the origin moves particles and the sweep, and leaves no streak") {
    for (const auto space : {wick::Space::world, wick::Space::local}) {
        Recipe recipe = fountain();
        recipe.inherit = 1;
        auto plain = make<TestType>(recipe, {.space = space, .interpolate = true});
        plain.teleport({0, 0});
        run(plain, 0.5);
        plain.move_to({1, 0});
        auto shifted = plain;
        shifted.shift_origin({1000, 0, 0});
        for (const float blend : {0.5f, 1.0f}) {
            const auto expected = drawn(plain, blend);
            const auto found = drawn(shifted, blend);
            REQUIRE(found.size() == expected.size());
            for (std::size_t i = 0; i < found.size(); ++i)
                REQUIRE(found[i].x == about(expected[i].x + 1000, 1e-3));
            plain.update(0.1f);
            shifted.update(0.1f);
        }
    }
}

WICK_TEST_BOTH_PATHS("Each burst of a frame keeps its own place, direction, velocity, tint and scale") {
    for (const auto space : {wick::Space::world, wick::Space::local}) {
        auto emitter = make<TestType>({.velocity = {{0, 1, 0}, 1}}, {.space = space});
        emitter.teleport({7, 0, 0});
        emitter.burst(1);
        emitter.burst(1, {.position = wick::Vec3{1, 2, 3}, .tint = {1, 0, 0, 1}});
        emitter.burst(1, {.position = wick::Vec3{-4, 0},
                          .direction = wick::Vec3{5, 0},
                          .velocity = {0, 0, 1},
                          .tint = {0, 1, 0, 0.5f},
                          .scale = 2});
        run(emitter, 1);
        const auto all = drawn<wick::Sprite>(emitter);
        REQUIRE(all.size() == 3);
        CHECK(is_at(all[0].position, {7, 1, 0}));
        CHECK(is_at(all[1].position, {1, 3, 3}));
        CHECK(is_at(all[2].position, {-2, 0, 1}));
        CHECK(all[0].color == glm::vec4{1, 1, 1, 1});
        CHECK(all[1].color == glm::vec4{1, 0, 0, 1});
        CHECK(all[2].color == glm::vec4{0, 1, 0, 0.5f});
        CHECK(all[1].size.x == 1);
        CHECK(all[2].size.x == 2);
    }
}

WICK_TEST_BOTH_PATHS("Force and drag are integrated exactly") {
    const auto thrown = [](float force, float drag, double seconds, int hz) {
        auto emitter =
            make<TestType>({.burst = {1}, .velocity = {{1, 0, 0}, 10}, .force = {force, 0}, .drag = drag});
        run(emitter, seconds, hz);
        return living(emitter).at(0);
    };
    for (const int hz : any_rate) {
        CHECK(thrown(0, 2, 1, hz).velocity.x == about(1.35335));
        CHECK(thrown(0, 2, 1, hz).position.x == about(4.32332));
        CHECK(thrown(-9.8f, 0, 1, hz).position.x == about(5.1));
        CHECK(thrown(-9.8f, 0.001f, 1, hz).position.x == about(5.09663));
        CHECK(thrown(-9.8f, 0.1f, 1, hz).position.x == about(4.77559));
    }
    CHECK(thrown(0, 50, 0.1, 10).velocity.x == about(0.06738));
    CHECK(thrown(0, 2, 60, 60).velocity.x == 0);
}

WICK_TEST_BOTH_PATHS("Changing a force bends paths from that moment on") {
    auto emitter = make<TestType>({.rate = {1}, .velocity = {{1, 0, 0}, 1}, .force = {0, -2}});
    run(emitter, 2.5);
    const auto before = living(emitter);
    emitter.edit_policy([](wick::ConstantForce& force) { force.acceleration = {0, 4}; });
    CHECK(agree(living(emitter), before, 1e-6f));
    run(emitter, 6.25);
    REQUIRE(emitter.size() == 9);
    for (const auto& p : living(emitter)) {
        const double falling = std::max(2.5 - p.id, 0.0);
        const double rising = 8.75 - p.id - falling;
        CHECK(is_at(p.position,
                    {falling + rising, -falling * falling - 2 * falling * rising + 2 * rising * rising},
                    2e-3f));
    }
}

WICK_TEST_BOTH_PATHS("Edited particles go on from their new state") {
    auto emitter = make<TestType>({.burst = {3}, .life = 2, .force = {2, 0}}, {.events = {8}});
    run(emitter, 1);
    emitter.edit_particles([](wick::Particle<>& p) {
        if (p.id == 0) p.kill();
        if (p.id == 1) p.velocity = {0, 3, 0};
        if (p.id == 2) p.age = 0;
    });
    CHECK(emitter.size() == 2);
    emitter.update(0.5f);
    CHECK(emitter.events().empty());
    const auto all = living(emitter);
    CHECK(is_at(all.at(0).position, {1.25f, 1.5f}));
    CHECK(is_at(all.at(1).position, {2.25f, 0}));
    CHECK(all.at(1).age == about(0.5));
}

WICK_TEST_BOTH_PATHS("A burst's function sets up its newborns, and only those") {
    auto emitter = make<TestType>({.burst = {1}, .velocity = {{1, 0, 0}, 1}}, {.capacity = 4});
    run(emitter, 1);
    emitter.burst(5, {}, [](wick::Particle<>& p) {
        p.position.y = static_cast<float>(p.id);
        if (p.id == 2) p.age = 0.75f;
    });
    run(emitter, 1);
    REQUIRE(emitter.size() == 4);
    for (const auto& p : living(emitter)) CHECK(is_at(p.position, {p.id == 0 ? 2 : 1, p.id}));
    CHECK(living(emitter)[2].age == about(1.75));
}

TEST_CASE("Neighbouring seeds are uncorrelated") {
    constexpr int count = 100000;
    const auto speeds = [](std::uint64_t seed) {
        auto emitter = make<Solved>({.velocity = {{1, 0, 0}, {-1, 1}}}, {.capacity = count, .seed = seed});
        emitter.burst(count);
        return drawn<wick::Sprite>(emitter);
    };
    const auto a = speeds(7);
    for (const std::uint64_t seed : {std::uint64_t{8}, 7 + (std::uint64_t{1} << 32)}) {
        const auto b = speeds(seed);
        for (std::size_t lag = 0; lag <= 4; ++lag) {
            double sum = 0;
            for (std::size_t i = 0; i + 4 < count; ++i) sum += a[i + 2].velocity.x * b[i + lag].velocity.x;
            CHECK(std::abs(3 * sum / count) < 0.015); // The variance is 1/3.
        }
    }
}

TEST_CASE("Adding modules leaves the others' random values as they were") {
    const Recipe recipe = fountain();
    auto few = make<Solved>(recipe);
    wick::Emitter more{wick::Modules{wick::Size{1, 2}, wick::Box{.size = {0, 0, 0}}, Solved::policy(recipe),
                                     wick::Velocity{.speed = 0}}};
    run(few, 1);
    run(more, 1);
    REQUIRE(few.size() > 100);
    CHECK(agree(living(few), living(more), 0));
}

} // namespace core_test
