#include "effects.hpp"

namespace core_test {
namespace {

const wick::Modules sparks{
    wick::Rate{200},
    wick::Lifespan{1, 2},
    wick::Sphere{.radius = 0.1f},
    wick::Velocity{.direction = {0, 1, 0}, .speed = {4, 6}, .spread = 0.4f},
    wick::ConstantForce{{0, -9.8f, 0}},
    wick::Drag{0.5f},
    wick::SizeOverLife{0.2f, 0},
    wick::AlphaOverLife{1, 0},
};

struct Smoke {
    struct Data {
        float opacity = 1;
    };
    void spawn(wick::Particle<Data>& p, wick::Context& c) const { p.data.opacity = c.random(0.2f, 0.5f); }
    void update(wick::Particle<Data>& p, wick::Context& c) const {
        p.data.opacity -= 0.1f * c.dt();
        if (p.data.opacity <= 0) p.kill();
    }
    void shade(const wick::Particle<Data>& p, wick::Sprite& s, wick::Context&) const {
        s.color.a *= p.data.opacity;
    }
};

struct Heat {
    float value = 0;
    std::uint32_t steps = 0;
};

// Random streams are keyed by name, so the two forms of the ember share one.
namespace plain {
struct Ember {
    void spawn(wick::Particle<Heat>& p, wick::Context& c) const {
        p.position.x = 1;
        p.lifespan = c.parameter(0);
        p.data.value = c.random(1, 2);
        c.launch.speed = c.random();
    }
    void accelerate(const wick::Particle<Heat>& p, wick::Forces& f, wick::Context&) const {
        f.acceleration.x += p.position.x * -25;
    }
    void update(wick::Particle<Heat>& p, wick::Context& c) const {
        p.data.value -= c.dt() * c.random() * c.parameter(1);
        if (++p.data.steps == 5) c.raise(7);
        if (p.data.value < 0.5f) p.kill();
    }
    void shade(const wick::Particle<Heat>& p, wick::Sprite& s, wick::Context& c) const {
        s.color.r *= p.data.value;
        s.rotation += c.random();
        s.frame += p.data.steps;
    }
};
} // namespace plain

namespace batch {
struct Ember {
    void spawn(wick::Batch<Heat>& b, wick::BatchContext& c) const {
        b.position.x = 1.0f;
        b.lifespan = c.parameter(0);
        b.set(&Heat::value, c.random(1, 2));
        c.launch.speed = c.random();
    }
    void accelerate(const wick::Batch<Heat>& b, wick::BatchForces& f, wick::BatchContext&) const {
        f.acceleration.x += b.position.x * -25.0f;
    }
    void update(wick::Batch<Heat>& b, wick::BatchContext& c) const {
        b.set(&Heat::value, b.get(&Heat::value) - c.dt() * c.random() * c.parameter(1));
        b.set(&Heat::steps, b.get(&Heat::steps) + 1U);
        c.raise(b.get(&Heat::steps) == wick::Uints{5U}, 7);
        b.kill(b.get(&Heat::value) < 0.5f);
    }
    void shade(const wick::Batch<Heat>& b, wick::BatchSprite& s, wick::BatchContext& c) const {
        s.color.r *= b.get(&Heat::value);
        s.rotation += c.random();
        s.frame = s.frame + b.get(&Heat::steps);
    }
};
} // namespace batch

struct Letters {
    struct Data {
        std::array<std::uint8_t, 7> bytes{1, 2, 3, 4, 5, 6, 7};
    };
};

/// Names its own attributes, another module's, and some that no module declares.
struct Ledger {
    struct Data {
        double total = 0.5;
        bool odd = false;
    };
    static void spawn(wick::Particle<Data, Letters::Data>& p, wick::Context&) noexcept {
        p.data.odd = p.id % 2 == 1;
        p.get<Letters::Data>().bytes[6] = static_cast<std::uint8_t>(p.id);
        p.lifespan = p.id % 3 == 0 ? 0.1f : 9;
    }
    void update(wick::Particle<Heat, Data>& p, wick::Context& c) const {
        p.get<Data>().total += p.id;
        p.data.value = c.random();
        if (p.id == 1) p.velocity.x = not_a_number;
    }
};

/// Asks for one more birth in each step than in the last, half-way through it.
struct Crescendo {
    struct State {
        std::int64_t count = 1;
        std::array<double, 3> spare{};
    };
    void emit(State& state, wick::EmitContext& c) const {
        if (c.time() < 3) c.spawn(state.count++, c.time() + c.dt() / 2);
        c.ends_at(3);
    }
};

} // namespace

TEST_CASE("A list of modules makes an emitter, as a local or as a member") {
    struct Torch {
        wick::Emitter<decltype(sparks)> emitter{sparks, {.capacity = 1000, .seed = 7}};
    } torch;
    wick::Emitter emitter{sparks, {.capacity = 1000, .seed = 7}};
    emitter.move_to(glm::vec3{1, 0, 0});
    emitter.update(0.1f);
    std::vector<wick::Billboard> out(emitter.capacity());
    CHECK(emitter.write(out) == 20);
    CHECK(out[19].x == about(1, 0.12));
    torch.emitter = emitter;
    CHECK(same_bits(drawn(torch.emitter), drawn(emitter)));
}

TEST_CASE("A user's policy stands alone, with the default starting state, or among modules") {
    wick::Emitter<Smoke> by_hand{{.capacity = 64}};
    CHECK(by_hand.finished());
    by_hand.burst(1);
    by_hand.update(0.5f);
    const wick::Billboard b = drawn(by_hand).at(0);
    CHECK(std::array{b.x, b.y, b.z, b.rotation, b.width, b.height} == std::array<float, 6>{0, 0, 0, 0, 1, 1});
    CHECK(std::array<int, 3>{b.r, b.g, b.b} == std::array{255, 255, 255});
    CHECK(living(by_hand).at(0).lifespan == 1);

    // Opacity runs out after 2 to 5 s, and so after 3.5 s on average.
    wick::Emitter smoke{wick::Modules{wick::Rate{30}, wick::Lifespan{10}, Smoke{}}};
    run(smoke, 8);
    CHECK(static_cast<double>(smoke.size()) == about(105, 12));
    for (const auto& p : smoke.particles()) REQUIRE(p.data.opacity + p.age / 10 == about(0.35, 0.1501));
}

TEST_CASE("The plain and batch forms of the hooks give the same results") {
    const auto play = [](auto ember) {
        wick::Emitter<decltype(ember)> emitter{{.seed = 4, .events = {256}}};
        emitter.set_parameter(0, 0.8f);
        emitter.set_parameter(1, 3);
        std::vector<wick::Event> events;
        for (const float dt : steps(1.5, 0)) {
            emitter.burst(3);
            emitter.update(dt);
            events.insert(events.end(), emitter.events().begin(), emitter.events().end());
        }
        return std::pair{drawn<wick::Sprite>(emitter), events};
    };
    const auto one = play(plain::Ember{});
    const auto many = play(batch::Ember{});
    REQUIRE(one.first.size() > 30);
    CHECK(std::equal(one.first.begin(), one.first.end(), many.first.begin(), many.first.end(),
                     [](const wick::Sprite& a, const wick::Sprite& b) {
                         return a.id == b.id && a.position == b.position && a.rotation == b.rotation &&
                                a.frame == b.frame && a.color.r == about(b.color.r);
                     }));
    REQUIRE(one.second.size() > 200);
    CHECK(std::equal(one.second.begin(), one.second.end(), many.second.begin(), many.second.end(),
                     [](const wick::Event& a, const wick::Event& b) {
                         return a.type == b.type && a.tag == b.tag && a.id == b.id && a.time == b.time &&
                                a.position == b.position && a.color.r == about(b.color.r);
                     }));
}

TEST_CASE("A spring keeps its amplitude, and a hook's event has its time and place") {
    wick::Emitter<plain::Ember> emitter{{.events = {4}}};
    emitter.set_parameter(0, 100);
    emitter.burst(1);
    const float rotation = drawn(emitter).at(0).rotation;
    for (int i = 1; i <= 300; ++i) {
        emitter.update(1.0f / 30);
        const wick::Particle<> p = living(emitter).at(0);
        REQUIRE(std::hypot(p.position.x, p.velocity.x / 5) == about(1, 0.01));
        REQUIRE(drawn(emitter).at(0).rotation == rotation);
        REQUIRE(emitter.events().size() == (i == 5 ? 1 : 0));
        for (const wick::Event& e : emitter.events()) {
            CHECK(e.type == wick::EventType::custom);
            CHECK(e.tag == 7);
            CHECK(e.time == about(5.0 / 30));
            CHECK(e.position == p.position);
        }
    }
}

TEST_CASE("A population under a force that varies starts where short steps would have taken it") {
    wick::Emitter emitter{wick::Modules{wick::Population{50}, plain::Ember{}}, {.events = {4}}};
    emitter.set_parameter(0, 3);
    emitter.update(1.0f / 30);
    REQUIRE(emitter.size() == 50);
    for (const auto& p : living(emitter)) REQUIRE(p.position.x == about(std::cos(5 * p.age), 0.03));
    CHECK(emitter.time() == about(1.0 / 30));
}

TEST_CASE("Attributes of any size stay with their particles, and a broken particle is removed") {
    wick::Emitter source{wick::Modules{Letters{}, Ledger{}}, {.capacity = 60}};
    auto emitter = std::move(source);
    source.reserve(60); // NOLINT(bugprone-use-after-move): its new pool must have every column
    for (auto* each : {&emitter, &source}) {
        each->burst(60);
        each->update(0.2f);
        const float drawn_before = (*each->particles().begin()).get<Heat>().value;
        each->reserve(100);
        each->edit_particles([](auto& p) { p.template get<Letters::Data>().bytes[0] = 9; });
        each->update(0.2f);
        CHECK((*each->particles().begin()).get<Heat>().value != drawn_before);
        REQUIRE(each->size() == 39);
        for (const wick::Particle<Ledger::Data, Letters::Data> p : each->particles()) {
            REQUIRE(p.data.total == 0.5 + 2 * p.id);
            REQUIRE(p.data.odd == (p.id % 2 == 1));
            REQUIRE(p.get<Letters::Data>().bytes ==
                    std::array<std::uint8_t, 7>{9, 2, 3, 4, 5, 6, static_cast<std::uint8_t>(p.id)});
        }
    }
}

TEST_CASE("Each emit hook has its own state, which is copied and restarted with the emitter") {
    wick::Emitter emitter{wick::Modules{Crescendo{}, Crescendo{}}};
    emitter.update(1);
    emitter.update(1);
    auto copy = emitter;
    copy.update(1);
    CHECK(emitter.size() == 4);
    REQUIRE(copy.size() == 6);
    CHECK(living(copy)[0].age == about(0.5));
    copy.update(1);
    CHECK(copy.finished());
    copy.restart();
    copy.update(1);
    CHECK(copy.size() == 2);
}

} // namespace core_test
