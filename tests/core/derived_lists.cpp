#include "support/catch.hpp"

#include <wick/wick.hpp>

namespace {

struct Doubled : wick::Modules<wick::Burst, wick::Velocity> {
    struct State {
        bool done = false;
    };

    Doubled() : Modules{wick::Burst{1}, wick::Velocity{.speed = 3}} {}

    void emit(State& state, wick::EmitContext& c) const {
        if (!std::exchange(state.done, true)) c.spawn(2);
    }
    void spawn(wick::Particle<>& p, wick::Context& /*c*/) const { p.velocity *= 2; }
};

/// Its `update` is no hook.
struct Tuned final : wick::Modules<wick::Burst> {
    void update(int count) { get<wick::Burst>().count = count; }
};

/// Keeps a number alive, without saying that it replaces the dead.
struct Crowd {
    void emit(wick::EmitContext& c) const { c.keep_alive(50); }
};

} // namespace

TEST_CASE("The hooks of a struct that is derived from a list run after the list's") {
    wick::Emitter emitter{wick::Modules{wick::Rate{0}, Doubled{}, wick::BoxVelocity{.y = 1}}};
    emitter.update(0.5f);
    REQUIRE(emitter.size() == 3);
    for (const wick::Particle<>& p : emitter.particles()) CHECK(p.velocity.y == 3 * 2 + 1);
}

TEST_CASE("A derived list may use a hook's name for something else") {
    Tuned policy;
    policy.update(4);
    wick::Emitter emitter{policy};
    emitter.update(0.5f);
    CHECK(emitter.size() == 4);
}

TEST_CASE("keep_alive without replaces_dead reports only the deaths of the step") {
    wick::Emitter emitter{wick::Modules{Crowd{}, wick::Lifespan{0.5f, 2}}, {.events = {.capacity = 200}}};
    std::size_t deaths = 0;
    for (int i = 0; i < 30; ++i) {
        const double before = emitter.time();
        emitter.update(0.1f);
        for (const wick::Event& event : emitter.events()) REQUIRE(event.time >= before - 1e-6);
        deaths += emitter.events().size();
        REQUIRE(emitter.size() == 50);
    }
    CHECK(deaths > 60);
}
