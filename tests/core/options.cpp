#include "support/catch.hpp"

#include <wick/wick.hpp>

TEST_CASE("a burst's rotation takes the place of the emitter's, in either space") {
    const wick::Space space = GENERATE(wick::Space::world, wick::Space::local);
    wick::Emitter emitter{wick::Modules{wick::Point{{2, 0}}, wick::BoxVelocity{.x = 1}}, {.space = space}};
    emitter.rotate_to(1.0f);
    emitter.burst(1, {.position = {10, 0}, .rotation = wick::pi / 2});
    emitter.burst(1, {.direction = {1, 0}, .rotation = wick::pi / 2}); // The direction wins: +x turns to -y.
    emitter.update(0.5f);

    std::array<wick::Billboard, 2> out{};
    REQUIRE(emitter.write(out) == 2);
    CHECK(out[0].x == Approx(10).margin(1e-5));
    CHECK(out[0].y == Approx(2.5).margin(1e-5));
    CHECK(out[1].x == Approx(0).margin(1e-5));
    CHECK(out[1].y == Approx(-2.5).margin(1e-5));
}

TEST_CASE("billboards follow the formula for any drag and age") {
    const float drag = GENERATE(0.0f, 1e-4f, 0.3f, 0.999f, 1.001f, 40.0f, 9e3f, 1e9f);
    const float age = GENERATE(1e-3f, 1.0f, 3e6f);
    CAPTURE(drag, age);
    wick::Emitter emitter{wick::Modules{wick::Lifespan{wick::forever}, wick::BoxVelocity{.x = 10},
                                        wick::ConstantForce{{0, -2}}, wick::Drag{drag}}};
    emitter.burst(1);
    emitter.update(age);

    const double k = drag;
    const double t = age;
    const double f1 = k > 0 ? -std::expm1(-k * t) / k : t;
    std::array<wick::Billboard, 1> out{};
    REQUIRE(emitter.write(out) == 1);
    CHECK(out[0].x == Approx(10 * f1).epsilon(1e-5));
    CHECK(out[0].y == Approx(k > 0 ? -2 * (t - f1) / k : -t * t).epsilon(1e-5));
}

TEST_CASE("a module of a list is reached by its type, in a nested list too") {
    wick::Modules modules{wick::Rate{1}, wick::Modules{wick::Drag{2}, wick::Drag{3}}};
    modules.get<wick::Rate>().per_second = 5;
    CHECK(std::as_const(modules).get<wick::Rate>().per_second == 5);
    CHECK(modules.get<wick::Drag>().per_second.min == 2);
}

TEST_CASE("from and to in double braces are refused, and not taken for one key") {
    const wick::Error error = wick::check(wick::SizeOverLife{{1, 0}}).value_or(wick::Error{});
    CHECK(error.message.starts_with("SizeOverLife.curve is one key, at 1;"));
    CHECK(!wick::check(wick::SizeOverLife{1, 0}));
}

TEST_CASE("a particle takes at most 40 bytes, on either path") {
    constexpr std::size_t capacity = 100'000;
    const wick::detail::LayerState layer{{.closed_form = GENERATE(true, false)}, {.capacity = capacity}};
    CHECK(layer.pool.bytes() <= 40 * capacity);
}
