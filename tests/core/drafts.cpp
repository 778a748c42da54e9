// A small emitter runs its stock `spawn` hooks ahead of time. Nothing may show that.

#include "effects.hpp"

namespace core_test {
namespace {

/// A stock module that a game has extended, so that it depends on more than its particle.
struct Throttled : wick::Velocity {
    void spawn(wick::Batch<>& b, wick::BatchContext& c) const { b.velocity += direction * c.parameter(0); }
};

constexpr float frame = 1.0f / 60;

} // namespace

WICK_TEST_BOTH_PATHS("A particle starts the same whether it is born alone or in a crowd") {
    Recipe recipe{.life = {50, 90}, .shape = {2}, .velocity = {{0, 1, 0}, {1, 5}, 1}};
    recipe.burst = {40};
    auto crowd = make<TestType>(recipe);
    crowd.update(frame);
    recipe.burst = {0};
    auto trickle = make<TestType>(recipe);
    for (const int count : {1, 1, 3, 2, 1, 9, 1, 1, 7, 8, 1, 5}) trickle.burst(count);
    trickle.update(frame);

    const auto expected = living(crowd);
    const auto found = living(trickle);
    REQUIRE(found.size() == 40);
    for (std::size_t i = 0; i < found.size(); ++i)
        CHECK((found[i].velocity == expected[i].velocity && found[i].lifespan == expected[i].lifespan));
}

WICK_TEST_BOTH_PATHS("An edit reaches the very next birth") {
    auto emitter = make<TestType>({.rate = {60}});
    for (int speed = 1; speed <= 10; ++speed) {
        emitter.edit_policy([speed](wick::Velocity& v) { v.speed = speed; });
        emitter.update(frame);
        CHECK(living(emitter).back().velocity.x == about(speed));
    }
}

TEST_CASE("A game's own spawn hook sees the parameters of its particle's step") {
    wick::Emitter emitter{wick::Modules{wick::Rate{60}, Throttled{}}};
    for (int speed = 1; speed <= 10; ++speed) {
        emitter.set_parameter(0, static_cast<float>(speed));
        emitter.update(frame);
        CHECK(living(emitter).back().velocity.y == about(speed));
    }
}

} // namespace core_test
