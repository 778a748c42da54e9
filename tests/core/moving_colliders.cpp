// Colliders that move push what they meet.

#include "effects.hpp"

namespace core_test {
namespace {

using wick::Vec3;

/// Each has a surface 1 ahead of the emitter that faces +x.
enum class Pusher { plane, sphere, box, plain_hook, batch_hook };

struct PlainPaddle {
    bool is_on;
    float restitution;

    void collide(const wick::Particle<>&, wick::Sweep& sweep, wick::Context& c) const {
        if (!is_on) return;
        sweep.move_with(c.emitter_velocity());
        sweep.hit_plane(
            {.point = {c.emitter_position().x + 1, 0}, .normal = {1, 0}, .restitution = restitution});
    }
};

/// A ray cast, which does not see a path that starts on it.
struct BatchPaddle {
    bool is_on;
    float restitution;

    void collide(const wick::Batch<>&, wick::BatchSweep& sweep, wick::BatchContext& c) const {
        if (!is_on) return;
        sweep.move_with(c.emitter_velocity());
        const float x = c.emitter_position().x + 1;
        const wick::Floats share = (sweep.from.x - x) / wick::maximum(sweep.from.x - sweep.to.x, 1e-20f);
        wick::Vec3s point = sweep.from + (sweep.to - sweep.from) * share;
        point.x = x;
        sweep.hit((sweep.from.x > x) & (sweep.to.x <= x),
                  {share, point, Vec3{1, 0}, restitution, 0.0f, false, 0});
    }
};

struct Push {
    Pusher pusher;
    float restitution = 0;
    float drag = 0;
    float gravity = 0;
    float floor_friction = 0;
};

/// One grain at x = 2.03, on a floor at y = 0.
auto grain_before(const Push& push) {
    const auto unless = [&](Pusher pusher) { return push.pusher == pusher ? 0.0f : -1e4f; };
    wick::Emitter emitter{
        wick::Modules{
            wick::Lifespan{wick::forever}, wick::ConstantForce{{0, -push.gravity}}, wick::Drag{push.drag},
            wick::PlaneCollider{.restitution = 0, .friction = push.floor_friction},
            wick::PlaneCollider{.point = {1 + unless(Pusher::plane), 0},
                                .normal = {1, 0},
                                .restitution = push.restitution,
                                .attached = true},
            wick::SphereCollider{
                .center = {unless(Pusher::sphere), 0}, .restitution = push.restitution, .attached = true},
            wick::BoxCollider{.center = {0.9f + unless(Pusher::box), 0},
                              .size = {0.2f, 4, 4},
                              .restitution = push.restitution,
                              .attached = true},
            PlainPaddle{push.pusher == Pusher::plain_hook, push.restitution},
            BatchPaddle{push.pusher == Pusher::batch_hook, push.restitution}},
        {.capacity = 1, .events = {16}}};
    emitter.move_to({0, 0});
    emitter.burst(1, {.position = {2.03f, 0}});
    return emitter;
}

template <class P>
void drive(wick::Emitter<P>& emitter, float speed, double seconds, int hz) {
    for (const float dt : steps(seconds, hz)) {
        emitter.move_to({speed * (emitter.time() + dt), 0});
        emitter.update(dt);
    }
}

#define WICK_ANY_PUSHER                                                                                      \
    GENERATE(Pusher::plane, Pusher::sphere, Pusher::box, Pusher::plain_hook, Pusher::batch_hook)

} // namespace

TEST_CASE("A moving collider gives what it meets its own speed, and the bounce on top") {
    const Pusher pusher = WICK_ANY_PUSHER;
    const float restitution = GENERATE(0.0f, 0.5f);
    const float speed = GENERATE(6.0f, 60.0f);
    const int hz = GENERATE(30, 0);
    CAPTURE(pusher, restitution, speed, hz);
    auto emitter = grain_before({pusher, restitution});
    drive(emitter, speed, 0.5, hz);
    const wick::Particle<> grain = living(emitter).at(0);
    CHECK(is_at(grain.velocity, {speed * (1 + restitution), 0}, 0.01f));
    CHECK(is_at(grain.position, {2.03f + (speed * 0.5f - 1.03f) * (1 + restitution), 0}, 0.01f));
}

TEST_CASE("A moving collider keeps ahead of it what drag or a rough floor holds back") {
    const Pusher pusher = WICK_ANY_PUSHER;
    const auto [drag, friction] =
        GENERATE(std::pair{5.0f, 0.0f}, std::pair{0.0f, 0.0f}, std::pair{0.0f, 0.6f}, std::pair{5.0f, 0.6f});
    const float speed = GENERATE(6.0f, 60.0f);
    const int hz = GENERATE(30, 144);
    CAPTURE(pusher, drag, friction, speed, hz);
    auto emitter = grain_before({pusher, 0, drag, 10, friction});
    drive(emitter, speed, 0.5, hz);
    const wick::Particle<> grain = living(emitter).at(0);
    CHECK(is_at(grain.position, {speed * 0.5f + 1, 0}, 0.01f));
    CHECK(grain.velocity.x == about(speed, 0.25));
}

TEST_CASE("A moving collider's event is at the time and place of the blow") {
    auto emitter = grain_before({WICK_ANY_PUSHER, 1});
    drive(emitter, 10, 0.2, 5);
    REQUIRE(emitter.events().size() == 1);
    CHECK(emitter.events()[0].time == about(0.103));
    CHECK(is_at(emitter.events()[0].position, {2.03f, 0}));
    CHECK(is_at(emitter.events()[0].normal, {1, 0}));
}

TEST_CASE("A collider that teleports, or moves away, pushes nothing") {
    auto emitter = grain_before({WICK_ANY_PUSHER, 1});
    emitter.teleport({1, 0});
    emitter.update(0.1f);
    emitter.move_to({-5, 0});
    emitter.update(0.1f);
    CHECK(is_at(living(emitter).at(0).position, {2.03f, 0}));
    CHECK(is_at(living(emitter).at(0).velocity, {}));
}

} // namespace core_test
