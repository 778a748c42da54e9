#include "../support/allocations.hpp"
#include "effects.hpp"

namespace core_test {

WICK_TEST_BOTH_PATHS("A burst adds to the living, and a restart replaces them") {
    auto emitter = make<TestType>({.burst = {10}, .life = 1});
    run(emitter, 0.5);
    emitter.burst(10);
    CHECK(emitter.size() == 20);
    emitter.restart();
    emitter.update(0.01f);
    CHECK(emitter.size() == 10);
}

WICK_TEST_BOTH_PATHS("A restart plays the same effect again") {
    auto emitter = make<TestType>(fountain(), {.capacity = 100});
    run(emitter, 5);
    const auto first = drawn(emitter);
    const auto dropped = emitter.dropped();
    emitter.stop();
    emitter.restart();
    run(emitter, 5);
    CHECK(same_bits(drawn(emitter), first));
    CHECK(emitter.dropped() == dropped);
    CHECK(emitter.time() == about(5));
}

WICK_TEST_BOTH_PATHS("After a stop the living finish, and after a clear emission goes on") {
    auto emitter = make<TestType>({.rate = {10}, .life = 1}, {.events = {.capacity = 64, .births = true}});
    emitter.update(0.55f);
    emitter.burst(2);
    emitter.clear();
    CHECK(emitter.events().empty());
    emitter.update(0.01f);
    CHECK(emitter.events().empty());
    emitter.update(0.39f);
    emitter.stop();
    emitter.update(0.5f);
    CHECK(emitter.size() == 4);
    CHECK_FALSE(emitter.finished());
    emitter.update(0.5f);
    CHECK(emitter.finished());
}

WICK_TEST_BOTH_PATHS("A full pool drops the newest births, and counts them") {
    for (const int hz : any_rate) {
        auto emitter = make<TestType>({.rate = {64}}, {.capacity = 10});
        run(emitter, 0.99, hz);
        CHECK(emitter.size() == 10);
        CHECK(living(emitter).back().id == 9);
        CHECK(emitter.dropped() == 54);
    }
}

WICK_TEST_BOTH_PATHS("Reserving keeps every particle") {
    auto emitter = make<TestType>(fountain(), {.capacity = 100});
    emitter.burst(200, {.tint = {1, 0, 0, 1}});
    run(emitter, 0.1);
    const auto before = drawn(emitter);
    REQUIRE(before.size() == 100);
    emitter.reserve(200);
    emitter.reserve(5);
    CHECK(emitter.capacity() == 200);
    CHECK(same_bits(drawn(emitter), before));
    emitter.burst(200);
    CHECK(emitter.size() == 200);
}

TEST_CASE("A prewarm is the same as ordinary steps") {
    wick::Emitter warmed{wick::Modules{Solved::policy(fountain()), wick::CurlNoise{5}}, {.events = {16}}};
    auto stepped = warmed;
    warmed.prewarm(123.0f / 60);
    for (int i = 0; i < 123; ++i) stepped.update(1.0f / 60);
    REQUIRE(warmed.size() > 100);
    CHECK(same_bits(drawn(warmed), drawn(stepped)));
    CHECK(warmed.events().empty());
}

WICK_TEST_BOTH_PATHS("Particles and events keep their order when ids wrap") {
    auto emitter = make<TestType>({.life = 1}, {.capacity = 8, .events = {8}});
    emitter.burst((std::int64_t{1} << 32) - 3);
    CHECK(emitter.dropped() == (std::uint64_t{1} << 32) - 11);
    emitter.clear();
    emitter.burst(6);
    const auto all = living(emitter);
    emitter.update(2);
    REQUIRE(emitter.events().size() == 6);
    for (std::uint32_t i = 0; i < 6; ++i) {
        CHECK(all.at(i).id == i - 3);
        CHECK(emitter.events()[i].id == i - 3);
    }
}

WICK_TEST_BOTH_PATHS("Copies and moves of an emitter go on as the original would") {
    auto original = make<TestType>(fountain(), {.events = {64}});
    run(original, 1);
    std::vector<decltype(original)> others(2);
    others[1] = original;
    for (int i = 0; i < 3; ++i) others.push_back(original);
    others.erase(others.begin());
    static_assert(std::is_nothrow_move_constructible_v<decltype(original)>);
    run(original, 1);
    for (auto& other : others) {
        run(other, 1);
        CHECK(same_bits(drawn(other), drawn(original)));
        CHECK(other.events().size() == original.events().size());
    }
}

WICK_TEST_ENDLESS_PATHS("A moved-from emitter is empty, and works again once it has room") {
    auto emitter = make<TestType>({.population = 300, .life = 0.01f}, {.events = {8}});
    run(emitter, 0.1);
    const auto taken = std::move(emitter);
    CHECK(taken.size() == 300);
    // NOLINTBEGIN(bugprone-use-after-move)
    emitter.burst(5, {.scale = 2});
    run(emitter, 0.1);
    CHECK(drawn(emitter).empty());
    CHECK(emitter.bounds().empty());
    emitter.reserve(300);
    emitter.restart();
    run(emitter, 0.1);
    CHECK(living(emitter).size() == 300);
    // NOLINTEND(bugprone-use-after-move)
}

TEMPLATE_TEST_CASE("A running emitter allocates nothing", "", Solved, Stepped, SolvedEndless,
                   SteppedEndless) {
    Recipe recipe = fountain();
    recipe.population = 100;
    const std::size_t at_first = wick_test::allocations();
    auto emitter = make<TestType>(
        recipe, {.capacity = 150, .events = {4, true}, .tinted_bursts = true, .interpolate = true});
    const std::size_t built = wick_test::allocations();
    std::array<wick::Billboard, 150> billboards{};
    std::array<wick::Sprite, 150> sprites{};
    std::size_t written = 0;
    for (int frame = 0; frame < 100; ++frame) {
        emitter.move_to({frame, 0});
        emitter.update(frame == 50 ? 1e4f : 0.02f);
        emitter.burst(3, {.tint = {1, 0, 0, 1}});
        emitter.edit_policy([](wick::Drag& drag) { drag.per_second = -1; });
        written += emitter.write(billboards) + emitter.write(sprites, 0.5f);
        if (frame == 80) emitter.restart();
    }
    const std::size_t after = wick_test::allocations();
    CHECK(built > at_first);
    CHECK(after == built);
    CHECK(written > 10000);
}

WICK_TEST_BOTH_PATHS("Empty steps and values that are not finite change nothing") {
    auto emitter = make<TestType>(fountain());
    emitter.teleport({0, 0});
    run(emitter, 1);
    emitter.move_to({3, 0});
    auto untouched = emitter;
    for (int i = 0; i < 1000; ++i) emitter.update(0);
    emitter.update(-1);
    emitter.burst(-1);
    emitter.set_parameter(wick::parameter_count, 1);
    for (const float bad : {not_a_number, infinite, -infinite}) {
        emitter.update(bad);
        emitter.prewarm(bad);
        emitter.prewarm(1, bad);
        emitter.move_to({0, bad});
        emitter.teleport({bad, 0});
        emitter.rotate_to(bad);
        emitter.rotate_to(glm::quat{bad, 0, 0, 0});
        emitter.set_scale(bad);
        emitter.set_tint({1, 1, 1, bad});
        emitter.set_rate_scale(bad);
        emitter.shift_origin({0, 0, bad});
        emitter.burst(1, {.position = wick::Vec3{bad, 0}});
        emitter.burst(1, {.scale = bad});
    }
    CHECK(same_bits(drawn(emitter), drawn(untouched)));
    emitter.update(0.1f);
    untouched.update(0.1f);
    CHECK(same_bits(drawn(emitter), drawn(untouched)));
    CHECK(emitter.transform().position.x == 3);
}

WICK_TEST_BOTH_PATHS("The largest values together still give finite output") {
    for (const auto space : {wick::Space::world, wick::Space::local}) {
        auto emitter = make<TestType>({.velocity = {{1, 1, 0}, 1e9f}, .force = {1e9f, 0}}, {.space = space});
        emitter.set_scale(1e12f);
        emitter.burst(1, {.scale = 1e12f});
        emitter.update(1e9f);
        const wick::Billboard b = drawn(emitter).at(0);
        CHECK(std::isfinite(b.x + b.y + b.z + b.width));
    }
}

TEST_CASE("A check names the module, the field, the value and the valid range") {
    const auto fault = [](const Recipe& recipe, const wick::EmitterSettings& settings = {}) {
        return wick::check(Solved::policy(recipe), settings).value_or(wick::Error{"none"}).message;
    };
    CHECK(fault(fountain()) == "none");
    CHECK(fault({.life = infinite}) == "none");
    CHECK(fault({.rate = {-5}}) == "Rate.per_second is -5; it must be 0 to 1e9 1/s");
    CHECK(fault({.burst = {-2}}) == "Burst.count is -2; it must be 0 to 1e9");
    CHECK(fault({.life = not_a_number}) == "Lifespan.seconds is NaN; it must be 0 to forever s");
    CHECK(fault({.life = {2, 1}}) ==
          "Lifespan.seconds is 2 to 1; it must be a min that is not above the max");
    CHECK(fault({.shape = {1, 2}}) ==
          "Sphere.inner_radius is 2; it must be 0 to 1 units (at most the radius)");
    CHECK(fault({.velocity = {{0, 0, 0}}}) ==
          "Velocity.direction is (0, 0, 0); it must be a direction that is not zero");
    CHECK(fault({.force = {0, -infinite}}) ==
          "ConstantForce.acceleration.y is -infinity; it must be -1e9 to 1e9 units/s^2");
    CHECK(fault({}, {.capacity = 0}) == "EmitterSettings.capacity is 0; it must be 1 to 16777216");
    CHECK(fault({}, {.capacity = 4000000000}) ==
          "EmitterSettings.capacity is 4000000000; it must be 1 to 16777216");
}

TEMPLATE_TEST_CASE("Bad settings left unchecked give finite output", "", Solved, Stepped, SolvedEndless,
                   SteppedEndless) {
    std::mt19937 random{1};
    const std::array values{not_a_number, infinite, -infinite, -1.0f, 0.0f, 1e-40f, 3e38f, 1e12f, -1e12f};
    const auto or_bad = [&](float good) {
        return random() % 4 == 0 ? values[random() % values.size()] : good;
    };
    std::size_t seen = 0;
    for (std::size_t trial = 0; trial < 60; ++trial) {
        auto emitter =
            make<TestType>({.rate = {or_bad(100), or_bad(0), or_bad(9), {or_bad(1), or_bad(1)}},
                            .burst = {5, or_bad(0), or_bad(0.1f)},
                            .population = 20,
                            .per_distance = or_bad(1),
                            .life = {or_bad(1), or_bad(wick::forever)},
                            .shape = {or_bad(1), or_bad(0)},
                            .velocity = {{or_bad(1), or_bad(0)}, {or_bad(1), or_bad(2)}, or_bad(1)},
                            .inherit = or_bad(1),
                            .force = {or_bad(0), or_bad(1)},
                            .drag = or_bad(0),
                            .size = {or_bad(1), or_bad(1)},
                            .alpha = {or_bad(1), or_bad(1)}},
                           {.capacity = trial == 0 ? 0U : 70U, .space = static_cast<wick::Space>(trial % 2)});
        for (int frame = 0; frame < 5; ++frame) {
            emitter.move_to({or_bad(1), 0});
            emitter.set_scale(or_bad(1));
            emitter.set_tint({or_bad(1), 1, 1, 1});
            emitter.burst(2, {.velocity = {or_bad(0), 0}, .scale = or_bad(1)});
            emitter.update(or_bad(0.05f));
            if (frame == 3) emitter.edit_particles([&](wick::Particle<>& p) { p.age = or_bad(p.age); });
            bool finite = true;
            for (const wick::Billboard& b : drawn(emitter, or_bad(0.5f)))
                for (const float value : {b.x, b.y, b.z, b.width, b.height}) finite &= std::isfinite(value);
            CAPTURE(trial, frame);
            REQUIRE(finite);
            seen += living(emitter).size();
        }
    }
    CHECK(seen > 1000);
}

} // namespace core_test
