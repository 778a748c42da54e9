// Mixes modules and effects from a shared library with its own.

#include "harness/harness.hpp"
#include "plugin.hpp"

#include <cstdio>

namespace {

int failures = 0;

void expect(bool holds, const std::string& what) {
    if (holds) return;
    std::printf("not true: %s\n", what.c_str());
    ++failures;
}

/// Reads the data that the library's module writes.
struct Meter {
    void shade(const wick::Particle<Charge>& p, wick::Sprite& s, wick::Context& /*c*/) const {
        s.rotation = p.data.amount;
    }
};

struct Unnamed {
    float value = 0;
};

std::array<wick::detail::TypeKey, 3> private_keys() {
    struct Local {
        float value = 0;
    };
    struct Owning {
        std::string text;
        void describe(wick::Fields& f) { f(text, {.name = "text"}); }
    };
    return {wick::detail::type_key<Unnamed>, wick::detail::type_key<Local>, wick::detail::type_key<Owning>};
}

wick::detail::TypeKey another_local_key() {
    struct Local {
        float value = 0;
    };
    return wick::detail::type_key<Local>;
}

float reading_of(const wick::Effect& effect) {
    expect(!effect.error(), harness::message_of(effect));
    wick::World world;
    const wick::Handle handle = world.play(effect);
    world.update(0.1f);
    std::array<wick::Sprite, 1> sprite{};
    world[handle].write(0, sprite);
    return sprite[0].rotation;
}

void use_library() {
    wick::FileOptions options = harness::stock();
    add_charger(options.registry);
    options.registry.add<Meter>("meter");
    const std::string modules = R"({"burst": 3}, {"charger": 4})";
    expect(reading_of(wick::parse_effect(harness::with_modules(modules + R"(, {"meter": {}})"), options)) ==
               4,
           "modules from both sides share their data");

    wick::Effect effect;
    make_effect(effect);
    const std::string text = harness::saved(effect, options);
    expect(text == harness::saved(wick::parse_effect(harness::with_modules(modules), options), options),
           text);
    wick::EffectDescription description = wick::description_of(effect);
    auto* charger = description.layers[0].modules[1].as<Charger>();
    expect(charger != nullptr, "the library's module has the host's type");
    if (charger != nullptr) charger->amount = 9;
    description.layers[0].modules.push_back(options.registry.make("meter"));
    expect(reading_of(wick::build_effect(description, options)) == 9, "the library's effect is edited");

    std::array<wick::detail::TypeKey, 3> theirs;
    get_private_keys(theirs);
    for (std::size_t i = 0; i < theirs.size(); ++i)
        expect(theirs[i] != private_keys()[i],
               "private types differ: " + std::string{theirs[i].facts->spelling});
    expect(private_keys()[1] != another_local_key(), "local types of one binary differ");
}

} // namespace

int main() {
    try {
        use_library();
    } catch (const std::exception& error) {
        expect(false, error.what());
    }
    return failures == 0 ? 0 : 1;
}
