// A small emitter runs its stock `spawn` hooks ahead of time, and lays what they give in its pool. Nothing
// may show that.

#include "effects.hpp"

#include <random>

namespace core_test {
namespace {

/// A stock module that a game has extended, so that it depends on more than its particle.
struct Throttled : wick::Velocity {
    void spawn(wick::Batch<>& b, wick::BatchContext& c) const { b.velocity += direction * c.parameter(0); }
};

/// It does nothing, but as a game's own hook it keeps all of its policy's from running ahead.
struct Punctual {
    void spawn(wick::Batch<>& /*b*/, wick::BatchContext& /*c*/) const {}
};

constexpr float frame = 1.0f / 60;

/// A few updates, after one of the things that a game can do to an emitter.
template <class P>
void use_at_random(wick::Emitter<P>& emitter, std::minstd_rand& random) {
    const auto amount = static_cast<float>(random() % 4);
    switch (random() % 16) {
    case 0: emitter.move_to({amount, 1, 0}); break;
    case 1: emitter.teleport({2, amount, 0}); break;
    case 2: emitter.rotate_to(amount); break;
    case 3: emitter.set_scale(amount + 1); break;
    case 4: emitter.shift_origin({amount, 0, 1}); break;
    case 5: emitter.set_quality(amount > 0 ? 1.0f : 0.5f); break;
    case 6: emitter.set_rate_scale(amount * amount + 0.5f); break;
    case 7: emitter.burst(1, {.scale = amount + 1}); break;
    case 8: emitter.edit_policy([amount](wick::Velocity& v) { v.speed = {amount, 5}; }); break;
    case 9:
        emitter.edit_policy([amount](wick::Lifespan& l) { l.seconds = {amount / 10 + 0.001f, 0.5f}; });
        break;
    case 10: emitter.edit_policy([amount](wick::Drag& d) { d = {amount}; }); break;
    case 11: emitter.reserve(emitter.capacity() + 1); break;
    case 12: emitter = wick::Emitter<P>{emitter}; break;
    case 13: emitter.clear(); break;
    case 14: emitter.update(amount / 4); break;
    default: emitter.restart(); break;
    }
    for (auto left = random() % 12; left > 0; --left) emitter.update(frame);
}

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

TEST_CASE("Births that were laid ahead are those that would have been made on time") {
    const wick::EmitterSettings settings{.capacity = GENERATE(as<std::size_t>{}, 12, 200),
                                         .space = GENERATE(wick::Space::world, wick::Space::local)};
    const wick::Modules stock{wick::Rate{70}, wick::Lifespan{0.2f, 0.5f}, wick::Sphere{1},
                              wick::Velocity{{0, 1, 0}, {1, 5}, 1}, wick::Drag{0.5f}};
    const auto history_of = [&](const auto& policy) {
        std::minstd_rand random{7}; // NOLINT(cert-msc32-c,cert-msc51-cpp): both must be used alike
        std::vector<std::array<float, 9>> history;
        wick::Emitter emitter{policy, settings};
        for (int turn = 0; turn < 2000; ++turn) {
            // Some things end the laying for good.
            if (turn % 5 == 0) {
                emitter = wick::Emitter{policy, settings};
                emitter.prewarm(0.25f);
            }
            use_at_random(emitter, random);
            for (const auto& p : living(emitter))
                history.push_back({p.position.x, p.position.y, p.position.z, p.velocity.x, p.velocity.y,
                                   p.velocity.z, p.age, p.lifespan, static_cast<float>(p.id)});
        }
        return history;
    };
    const auto ahead = history_of(stock);
    CHECK(ahead.size() > 3000);
    CHECK((ahead == history_of(wick::Modules{stock, Punctual{}})));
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
