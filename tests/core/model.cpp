// Random sequences of calls, against a model that keeps a plain list in double precision.

#include "effects.hpp"

namespace core_test {
namespace {

/// One axis of an emitter with a rate, a force and drag. The tests give it times that are multiples of
/// 1/256 s, which floats hold exactly, so rounding never decides who is alive.
struct Model {
    struct Body {
        std::uint32_t id;
        double age, life, x, v;
    };

    static constexpr double rate = 64;
    static constexpr double speed = 3;
    double life;
    std::size_t capacity;
    double force = -2, drag = 0.5;
    double time = 0, at = 0, target = 0;
    bool placed = false, stopped = false;
    std::uint32_t next_id = 0;
    std::uint64_t dropped = 0;
    std::vector<Body> bodies{};

    void fly(Body& b, double t) const {
        const double terminal = force / drag;
        b.x += terminal * t + (b.v - terminal) * (1 - std::exp(-drag * t)) / drag;
        b.v = terminal + (b.v - terminal) * std::exp(-drag * t);
        b.age += t;
    }

    void add(double x, double age) {
        Body body{next_id++, 0, life, x, speed};
        fly(body, age);
        if (bodies.size() == capacity)
            ++dropped;
        else if (age < life)
            bodies.push_back(body);
    }

    void update(double dt) {
        for (Body& b : bodies) fly(b, dt);
        std::erase_if(bodies, [](const Body& b) { return b.age >= b.life; });
        for (auto k = static_cast<int>(std::ceil(time * rate)); !stopped && k / rate < time + dt; ++k)
            add(at + (target - at) * (k / rate - time) / dt, time + dt - k / rate);
        time += dt;
        at = target;
    }

    void move(double x, bool jump) {
        target = x;
        if (jump || !placed) at = x;
        placed = true;
    }

    void shift(double offset) {
        for (Body& b : bodies) b.x += offset;
        at += offset;
        target += offset;
    }

    void restart() { *this = {life, capacity, force, drag, 0, target, target}; }
};

template <class P>
void call_at_random(wick::Emitter<P>& emitter, Model& model, std::mt19937& random) {
    const auto below = [&](std::uint32_t limit) { return static_cast<std::uint32_t>(random() % limit); };
    const float value = static_cast<float>(below(64)) / 8 - 4;
    const std::uint32_t choice = below(40);
    if (choice < 20) {
        const float dt = static_cast<float>(1 + below(choice == 0 ? 2000 : 40)) / 256;
        emitter.update(dt);
        model.update(dt);
    } else if (choice < 24) {
        emitter.move_to({value, 0});
        model.move(value, false);
    } else if (choice < 26) {
        emitter.teleport({value, 0});
        model.move(value, true);
    } else if (choice < 29) {
        const std::uint32_t count = below(30);
        emitter.burst(count);
        for (std::uint32_t i = 0; i < count; ++i) model.add(model.target, 0);
    } else if (choice < 31) {
        emitter.edit_policy([&](wick::ConstantForce& f) { f.acceleration.x = value; });
        model.force = value;
    } else if (choice < 33) {
        emitter.edit_policy([&](wick::Lifespan& l) { l.seconds = (value + 4.125f) / 4; });
        model.life = (value + 4.125) / 4;
    } else if (choice == 33) {
        emitter.edit_particles([&](wick::Particle<>& p) {
            p.velocity.x += value;
            if (p.id % 3 == 0) p.kill();
        });
        for (Model::Body& b : model.bodies) b.v += value;
        std::erase_if(model.bodies, [](const Model::Body& b) { return b.id % 3 == 0; });
    } else if (choice == 34) {
        emitter.shift_origin({value, 0});
        model.shift(value);
    } else if (choice == 35) {
        model.capacity += below(9);
        emitter.reserve(model.capacity);
    } else if (choice == 36) {
        emitter.clear();
        model.bodies.clear();
    } else if (choice == 37) {
        emitter = wick::Emitter<P>{emitter};
    } else if (choice == 38 && value < 0) {
        emitter.stop();
        model.stopped = true;
    } else if (model.stopped) {
        emitter.restart();
        model.restart();
    }
}

} // namespace

WICK_TEST_BOTH_PATHS("Any sequence of calls leaves what a simple model predicts") {
    std::size_t compared = 0;
    for (std::uint32_t seed = 0; seed < 24; ++seed) {
        std::mt19937 random{seed};
        Model model{0.75, 1 + seed * 5U};
        auto emitter = make<TestType>(
            {.rate = {64}, .life = 0.75f, .velocity = {{1, 0, 0}, 3}, .force = {-2, 0}, .drag = 0.5f},
            {.capacity = model.capacity, .events = {seed % 2 == 0 ? 0U : 16U}});
        for (int call = 0; call < 200; ++call) {
            call_at_random(emitter, model, random);
            const auto sprites = drawn<wick::Sprite>(emitter);
            CAPTURE(seed, call);
            REQUIRE(emitter.size() == model.bodies.size());
            REQUIRE(emitter.dropped() == model.dropped);
            REQUIRE(emitter.finished() == (model.stopped && model.bodies.empty()));
            REQUIRE(std::equal(sprites.begin(), sprites.end(), model.bodies.begin(), model.bodies.end(),
                               [](const wick::Sprite& s, const Model::Body& b) {
                                   return s.id == b.id && std::abs(s.age - b.age) < 1e-4 &&
                                          std::abs(s.position.x - b.x) < 1e-3 &&
                                          std::abs(s.velocity.x - b.v) < 1e-3;
                               }));
            compared += sprites.size();
        }
    }
    CHECK(compared > 50000);
}

} // namespace core_test
