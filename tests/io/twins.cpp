// A loaded effect against the same modules in C++.

#include "effects/candle.hpp"
#include "harness/harness.hpp"
#include "support/catch.hpp"

#include <random>

namespace {

struct Heat {
    struct Data {
        float heat = 2;
        std::uint8_t kind = 3;
    };
    wick::Range start = 1;

    void describe(wick::Fields& f) { f(start, {.name = "start", .min = 0, .max = 10, .is_main = true}); }
    void spawn(wick::Particle<Data>& p, wick::Context& c) const {
        p.data.heat += c.random(start.min, start.max);
    }
};

/// Has data of its own and reads another module's.
struct Embers {
    struct Data {
        float burnt = 0.25f;
    };

    void update(wick::Particle<Data, Heat::Data>& p, wick::Context& c) const {
        p.get<Data>().burnt += p.get<Heat::Data>().heat * c.dt() * c.random(0.0f, 1.0f);
    }
    void shade(const wick::Particle<Heat::Data, Data>& p, wick::Sprite& s, wick::Context& /*c*/) const {
        s.rotation = p.get<Data>().burnt;
        s.frame = p.get<Heat::Data>().kind;
    }
};

struct Countdown {
    struct State {
        int left = 5;
    };

    void emit(State& state, wick::EmitContext& c) const {
        if (state.left > 0) c.spawn(state.left--, c.begin(), 0, 1);
    }
};

wick::FileOptions with_own_modules() {
    wick::FileOptions options = harness::stock();
    options.registry.add<Heat>("heat").add<Embers>("embers").add<Countdown>("countdown");
    return options;
}

std::vector<float> numbers_after_playing(const wick::Effect& effect) {
    wick::World world;
    const wick::Handle handle = world.play(effect, {.seed = 7});
    for (int frame = 0; frame < 70; ++frame) {
        world[handle].move_to({0.02f * static_cast<float>(frame), 0});
        world.update(1.0f / 60);
    }
    std::vector<wick::Sprite> sprites(world.size());
    sprites.resize(world[handle].write(0, sprites));
    std::vector<float> numbers;
    for (const wick::Sprite& s : sprites)
        numbers.insert(numbers.end(),
                       {s.position.x, s.position.y, s.position.z, s.velocity.y, s.size.x, s.size.y, s.color.x,
                        s.color.w, s.rotation, static_cast<float>(s.frame)});
    return numbers;
}

void check_twins(const wick::Effect& loaded, const wick::Effect& compiled, bool closed_form) {
    REQUIRE(harness::message_of(loaded) == "no error");
    const wick::detail::Traits traits = loaded.layers()[0].program->traits();
    CHECK(traits.closed_form == closed_form);
    CHECK(compiled.layers()[0].program->traits().closed_form == closed_form);
    CHECK(traits.data_words == compiled.layers()[0].program->traits().data_words);
    const std::vector<float> expected = numbers_after_playing(compiled);
    CHECK(expected.size() / 10 >= 300); // Many batches.
    CHECK((numbers_after_playing(loaded) == expected));
}

} // namespace

TEST_CASE("The candle's file gives the very particles of the candle in C++") {
    check_twins(wick::load_effect(WICK_SOURCE_DIR "/assets/effects/candle.json", harness::stock()),
                wick::Effect{wick::layer(effects::candle, {}, {.capacity = 500})}, true);
}

TEST_CASE("A stepped effect with repeated modules, shared data and states equals its twin") {
    const wick::Effect compiled{wick::layer(wick::Modules{
        wick::Rate{300}, Countdown{}, wick::Rate{.per_second = 170, .delay = 0.2f}, wick::Lifespan{0.5f, 2},
        wick::Sphere{}, wick::Sphere{.radius = 0.2f}, wick::ConstantForce{{0, -9.8f}},
        wick::PlaneCollider{.point = {0, -1.5f}, .normal = {0, 3}, .restitution = {0.2f, 0.8f}}, Embers{},
        Heat{{1, 4}}, wick::ColorOverLife{wick::rgb(0xff8000), wick::rgb(0x000080, 0)}})};
    const wick::Effect loaded = wick::parse_effect(harness::with_modules(R"(
        {"rate": 300}, {"countdown": {}}, {"rate": {"per_second": 170, "delay": 0.2}}, {"lifespan": [0.5, 2]},
        {"sphere": {}}, {"sphere": 0.2}, {"constant_force": [0, -9.8]},
        {"plane_collider": {"point": [0, -1.5], "normal": [0, 3], "restitution": [0.2, 0.8]}}, {"embers": {}},
        {"heat": [1, 4]}, {"color_over_life": ["#ff8000", "#00008000"]})"),
                                                   with_own_modules());
    check_twins(loaded, compiled, false);

    CHECK(harness::saved(compiled, with_own_modules()) == harness::saved(loaded, with_own_modules()));
    CHECK(harness::saved(compiled) == "layers[0] has the module Countdown, which is not in the registry; "
                                      "give it a name with Registry::add");
}

TEST_CASE("Looks give the same bits in any order, whichever of them share a loop") {
    const wick::Modules start{wick::Rate{400}, wick::Lifespan{0.5f, 2}};
    const wick::Size size{{0.3f, 0.7f}, 1.3f};
    const wick::SizeOverLife shrink{0.9f, 0.1f};
    const wick::Color color{{0.3f, 0.7f, 0.9f, 0.6f}};
    const wick::ColorOverLife cool{{0.9f, 0.7f, 0.3f, 0.7f}, {0.1f, 0.3f, 0.7f, 0.3f}};
    const wick::AlphaOverLife fade{0.7f, 0.1f};
    const wick::Effect compiled{
        wick::layer(wick::Modules{start, shrink, size, shrink, color, fade, cool, fade})};
    wick::EffectDescription description = harness::describe(harness::saved(compiled));
    check_twins(wick::build_effect(description, harness::stock()), compiled, true);

    // A look between each two parts them, and this one multiplies by 1.
    auto& modules = description.layers[0].modules;
    std::mt19937 random{3};
    for (int round = 0; round < 40; ++round) {
        std::shuffle(modules.begin() + 2, modules.end(), random);
        const std::vector<float> found =
            numbers_after_playing(wick::build_effect(description, harness::stock()));
        wick::EffectDescription parted = description;
        auto& apart = parted.layers[0].modules;
        for (auto place = std::ssize(modules) - 1; place > 2; --place)
            apart.insert(apart.begin() + place, harness::stock().registry.make("size_by_speed"));
        CHECK((found == numbers_after_playing(wick::build_effect(parted, harness::stock()))));
    }
}

TEST_CASE("Steady forces keep a loaded effect in closed form, on the parabola") {
    const wick::Effect effect = harness::parse(harness::with_modules(
        R"({"burst": 1}, {"lifespan": "forever"}, {"velocity": {"speed": 3}}, {"constant_force": [0, -10]})"));
    REQUIRE(harness::message_of(effect) == "no error");
    CHECK(effect.layers()[0].program->traits().closed_form);
    const double t = 70.0 / 60;
    CHECK(numbers_after_playing(effect).at(1) == Approx(3 * t - 5 * t * t));
}

TEST_CASE("A game's module is checked as a stock one is") {
    const auto message = [](std::string_view modules) {
        return harness::message_of(wick::parse_effect(harness::with_modules(modules), with_own_modules()));
    };
    CHECK(message(R"({"heat": 11})") == "line 1: layers[0].modules[0].heat.start is 11; it must be 0 to 10");
    CHECK(message(R"({"embers": 1})") ==
          "line 1: layers[0].modules[0].embers is 1; it must be {}, since the module has no fields");
}

TEST_CASE("A name that is added again means the new module") {
    wick::FileOptions options = harness::stock();
    options.registry.add<Heat>("drag");
    const wick::Effect effect =
        wick::parse_effect(harness::with_modules(R"({"drag": {"start": 2}})"), options);
    REQUIRE(harness::message_of(effect) == "no error");
    CHECK(effect.layers()[0].program->traits().data_words == 2);
}
