// A description as a value: copying, comparing, editing by name, and building.

#include "harness/harness.hpp"
#include "support/catch.hpp"

namespace descriptions {
namespace {

using wick::EffectDescription;

enum class Side : std::uint8_t { left, right };
constexpr std::array<std::string_view, 2> side_names{"left", "right"};

/// Puts particles at x = ±(length of the label), and at a height that no field shows.
struct Signpost {
    std::string label = "ab";
    Side side = Side::right;
    const float height = 0; // NOLINT: a module need not be assignable

    void describe(wick::Fields& f) {
        f(label, {.name = "label", .is_main = true});
        f(side, {.name = "side", .choices = side_names});
    }
    void spawn(wick::Particle<>& p, wick::Context& /*c*/) const {
        p.position = {static_cast<float>(label.size()) * (side == Side::left ? -1.0f : 1.0f), height, 0};
    }
};

wick::FileOptions with_signposts(std::string_view name = "signpost") {
    wick::FileOptions options = harness::stock();
    options.registry.add<Signpost>(name);
    return options;
}

std::vector<wick::Sprite> sprites_of(const wick::Effect& effect) {
    REQUIRE(harness::message_of(effect) == "no error");
    wick::World world;
    const wick::Handle handle = world.play(effect, {.seed = 3});
    world.update(0.5f);
    std::vector<wick::Sprite> sprites(world.size());
    sprites.resize(world[handle].write(0, sprites));
    return sprites;
}

wick::Effect built(const EffectDescription& description) {
    return wick::build_effect(description, harness::stock());
}
wick::Error fault_of(const wick::Effect& effect) { return effect.error().value_or(wick::Error{"no error"}); }
std::string outcome(const std::optional<wick::Error>& error) { return error ? error->message : "done"; }

constexpr std::string_view full_text = R"({
  "version": 1,
  "preview": {"distance": 3},
  "parameters": {"count": 5, "sizes": [2, 3], "tint": "#ff000080", "where": [1, 2, 3]},
  "layers": [
    {
      "name": "$count",
      "material": {"texture": "$tint", "id": 0, "stretch": "$count"},
      "modules": [
        {"burst": "$count"},
        {"burst": 100, "enabled": false},
        {"point": "$where"},
        {"size": {"size": "$sizes", "aspect": 2}},
        {"color": "$tint"},
        {"seeker": {"speed": 1.50, "to": ["$where", null]}, "enabled": false}
      ],
      "trails": [
        {"layer": "smoke", "per_second": "$count"}
      ]
    },
    {"name": "smoke"}
  ]
}
)";

wick::Effect compiled_signpost() {
    return wick::Effect{wick::layer(wick::Modules{wick::Burst{4}, Signpost{.height = 7}, wick::Size{2}},
                                    {.blend = wick::Blend::additive}, {.name = "sign", .texture = "a.png"})};
}

} // namespace

TEST_CASE("Parameters, bindings, switches and unknown modules are saved as they were written") {
    const EffectDescription description = harness::describe(full_text);
    CHECK(harness::saved(description) == full_text);
    CHECK(harness::saved(harness::parse(full_text)) == full_text);
    CHECK(wick::description_of(harness::parse(full_text)) == description);

    const wick::LayerDescription& layer = description.layers.at(0);
    CHECK(layer.settings.name == "$count");
    CHECK(layer.settings.texture == "$tint");
    CHECK(layer.bindings ==
          std::vector<wick::Binding>{{"material.stretch", "count"}, {"trails[0].per_second", "count"}});
    CHECK_FALSE(layer.modules.at(5).is_known());
    CHECK(layer.modules.at(5).text() == R"({"speed": 1.50, "to": ["$where", null]})");
}

TEST_CASE("Bound fields play with their parameters' values, and switched-off modules do not play") {
    const wick::Effect effect = harness::parse(full_text);
    const std::vector<wick::Sprite> sprites = sprites_of(effect);
    REQUIRE(sprites.size() == 5);
    for (const wick::Sprite& s : sprites) {
        CHECK(s.position == glm::vec3{1, 2, 3});
        CHECK(s.color == glm::vec4{1, 0, 0, 128.0f / 255});
        CHECK((s.size.x >= 2 && s.size.x <= 3 && s.size.y == 2 * s.size.x));
    }
    CHECK(effect.layers()[0].material.stretch == 5);
    CHECK(effect.layers()[0].material.id == 0);
    CHECK(effect.layers()[0].settings.trails.at(0).per_second == 5);
}

TEST_CASE("A parameter is clamped to the range of each field that takes it") {
    EffectDescription description = harness::describe(full_text);
    description.parameters.at(0).value = {-3};
    CHECK(sprites_of(built(description)).empty());
    CHECK(built(description).layers()[0].settings.trails.at(0).per_second == 0.001f);
    description.parameters.at(0).value = {2.6f};
    CHECK(sprites_of(built(description)).size() == 3);
    CHECK(wick::description_of(built(description)).parameters.at(0).value == wick::ParameterValue{2.6f});
}

TEST_CASE("A faulty binding or parameter is named") {
    const auto message = [](const std::string& parameters, const std::string& module) {
        return harness::message_of(harness::parse(R"({"version": 1, "parameters": )" + parameters +
                                                  ",\n\"layers\": [{\"modules\": [" + module + "]}]}"));
    };
    CHECK(
        message(R"({"radius": 1})", R"({"sphere": "$raduis"})") ==
        R"(line 2: layers[0].modules[0].sphere.radius is "$raduis" (did you mean "$radius"?), which is not a parameter; the parameters are: radius)");
    CHECK(message(R"({"a": [1, 2, 3]})", R"({"sphere": "$a"})") ==
          R"(line 2: layers[0].modules[0].sphere.radius is "$a", which has 3 numbers; it must be a number)");
    CHECK(message(R"({"a": 1})", R"({"size_over_life": "$a"})")
              .find(R"(curve is "$a"; it must be a number, a list)") != std::string::npos);
    CHECK(message(R"({"a": true})", "") ==
          "line 1: parameters.a is true; it must be a number, a colour, or a list of 1 to 4 numbers");
    CHECK(message(R"({"": 1})", "") == "line 1: parameters has an empty name; each must have a name");

    EffectDescription description = harness::describe(harness::with_modules(R"({"sphere": 1})"));
    description.parameters = {{"a", {1}}};
    description.layers[0].modules[0].bindings = {{"hemisphere", "a"}};
    CHECK(fault_of(built(description)).path == "layers[0].modules[0].sphere.hemisphere");
    CHECK(harness::saved(description) ==
          R"(line 1: layers[0].modules[0].sphere.hemisphere cannot be bound to "$a")");
    description.parameters.push_back({"a", {2}});
    CHECK(fault_of(built(description)).message == "parameters.a appears twice; it may appear once");
}

TEST_CASE("A description keeps what an effect refuses, and the error has the path and line of its field") {
    const std::string text = R"({"version": 1, "layers": [{"modules": [
        {"drag": -5, "enabled": false},
        {"sphere": {"hemisphere": true,
                    "radius": -1}},
        {"teapot": [1]}]}]})";
    EffectDescription description = harness::describe(text);
    CHECK(harness::describe(harness::saved(description)) == description);
    CHECK(fault_of(built(description)).message == harness::message_of(harness::parse(text)));
    CHECK(
        fault_of(built(description))
            .message.starts_with(
                R"(line 5: layers[0].modules[2] has the unknown module "teapot"; the modules are: rate, )"));

    std::vector<wick::ModuleDescription>& modules = description.layers[0].modules;
    modules.pop_back();
    const wick::Error error = fault_of(built(description));
    CHECK(error.message == "line 4: layers[0].modules[1].sphere.radius is -1; it must be 0 to 1e9 units");
    CHECK(error.line == 4);
    CHECK(description.get(error.path) == wick::FieldValue{-1.0f});

    std::swap(modules[0], modules[1]); // The line moves with its module.
    CHECK(fault_of(built(description)).message.starts_with("line 4: layers[0].modules[0].sphere.radius"));
    CHECK(outcome(description.set("layers[0].modules[0].sphere.radius", 2)) == "done");
    CHECK(harness::message_of(built(description)) == "no error");
}

TEST_CASE("Errors from text, from C++ and from a policy carry a path") {
    const wick::Error unreadable = fault_of(harness::parse(harness::with_modules("\n{\"box\": [1, true]}")));
    CHECK(unreadable.path == "layers[0].modules[0].box.size");
    CHECK(unreadable.line == 2);
    CHECK(fault_of(harness::parse("\n\n[1,]")).line == 3);
    CHECK(fault_of(harness::parse(harness::with_layer(R"("material": {"atlas": {"rows": 0}})"))).message ==
          "line 1: layers[0].material.atlas.rows is 0; it must be a whole number from 1 to 4096");

    const wick::Effect effect{wick::layer(wick::Modules{wick::Burst{4}, Signpost{}, wick::Size{-2}})};
    CHECK(fault_of(effect).message == "layer 0: Size.size is -2; it must be 0 to 1e6 units");
    CHECK(wick::description_of(effect).get(fault_of(effect).path) == wick::FieldValue{wick::Range{-2}});
    const wick::Error choice = wick::check(Signpost{.side = static_cast<Side>(9)}).value_or(wick::Error{});
    CHECK(choice.message == "Signpost.side is 9; it must be 0 to 1");
    CHECK(choice.path == "Signpost.side");
}

TEST_CASE("A failed parse leaves the description as it was") {
    EffectDescription description = harness::describe(full_text);
    CHECK(
        wick::parse_description(harness::with_modules(R"({"rate": "fast"})"), description, harness::stock()));
    CHECK(harness::saved(description) == full_text);
}

TEST_CASE("Copies are deep, and every field takes part in equality") {
    EffectDescription original = harness::describe(harness::with_layer(
        R"("name": "a", "sub_emitters": [{"layer": "b"}], "trails": [{"layer": "b"}]}, {"name": "b")"));
    for (const std::string_view name : harness::stock().registry.names())
        original.layers[1].modules.push_back(harness::stock().registry.make(name));
    const std::string before = harness::saved(original);
    const std::array<wick::FieldValue, 9> values{77,
                                                 wick::Vec3{7, 7, 7},
                                                 glm::vec4{7},
                                                 true,
                                                 false,
                                                 wick::Mesh{std::array<glm::vec3, 1>{}},
                                                 wick::Polyline{{7, 7}},
                                                 std::vector{7},
                                                 "other"};

    const std::vector<wick::NamedField> fields = original.fields();
    CHECK(fields.size() > 150);
    for (const wick::NamedField& field : fields) {
        INFO(field.path);
        EffectDescription copy = original;
        for (const wick::FieldValue& value : values)
            if (value != field.value && !copy.set(field.path, value)) break;
        for (const std::string_view choice : field.field.choices)
            if (field.value != choice) CHECK_FALSE(copy.set(field.path, choice));
        CHECK(copy != original);
        CHECK_FALSE(copy.set(field.path, field.value));
        CHECK(copy == original);
    }
    CHECK(harness::saved(original) == before);
}

TEST_CASE("What is not a field takes part in equality too, but for lines") {
    const EffectDescription original = harness::describe(full_text);
    const auto differs = [&](void (*edit)(EffectDescription&)) {
        EffectDescription copy = original;
        edit(copy);
        return copy != original;
    };
    CHECK(differs([](EffectDescription& d) { d.metadata.clear(); }));
    CHECK(differs([](EffectDescription& d) { d.parameters[1].value = {4, 4}; }));
    CHECK(differs([](EffectDescription& d) { d.layers[0].material.id = 1; }));
    CHECK(differs([](EffectDescription& d) { d.layers[0].keep_zero_id = false; }));
    CHECK(differs([](EffectDescription& d) { d.layers[0].bindings.pop_back(); }));
    CHECK(differs([](EffectDescription& d) { d.layers[0].modules[1].enabled = true; }));
    CHECK(differs([](EffectDescription& d) { d.layers[0].modules[0].bindings[0].parameter = "sizes"; }));
    CHECK(differs([](EffectDescription& d) {
        d.layers[0].modules[5] = wick::ModuleDescription::unknown("seeker", "1");
    }));
    CHECK_FALSE(
        differs([](EffectDescription& d) { std::swap(d.layers[0].bindings[0], d.layers[0].bindings[1]); }));
    CHECK(harness::describe("\n\n" + std::string{full_text}) == original);
}

TEST_CASE("Fields are set by name, and a wrong name or type changes nothing") {
    EffectDescription description = harness::describe(full_text);
    CHECK(outcome(description.set("layers[0].material.blend", "additive")) == "done");
    CHECK(outcome(description.set("layers[1].capacity", std::size_t{12})) == "done");
    CHECK(outcome(description.set("layers[0].modules[3].size.size", 0.5)) == "done");
    CHECK(description.layers[0].material.blend == wick::Blend::additive);
    CHECK(description.layers[1].settings.capacity == 12);
    CHECK(description.layers[0].modules[3].bindings.empty());
    CHECK(sprites_of(built(description)).at(0).size == glm::vec2{0.5f, 1});

    const EffectDescription before = description;
    CHECK(
        outcome(description.set("layers[0].modules[3].size.aspcet", 1)) ==
        R"(layers[0].modules[3].size.aspcet is not a field (did you mean "aspect"?); the fields are: size, aspect)");
    CHECK(outcome(description.set("layers[0].modules[0].burst.count", 1.5)) ==
          "layers[0].modules[0].burst.count must be given a whole number");
    CHECK(outcome(description.set("layers[0].space", "lokal")) ==
          R"(layers[0].space is "lokal" (did you mean "local"?); it must be one of: world, local)");
    CHECK(outcome(description.set("layers[10].name", "x")) == "layers[10].name is not a field");
    CHECK_FALSE(description.get("layers[0].modules[9].size.size"));
    CHECK(description == before);

    wick::ModuleDescription& burst = description.layers[0].modules[0];
    CHECK(burst.fields().at(0).parameter == "count");
    CHECK(burst.fields().at(1).field.unit == "s");
    CHECK(outcome(burst.set("delay", 2)) == "done");
    CHECK(burst.get("delay").as<float>() == 2.0f);
    CHECK(burst.as<wick::Burst>()->delay == 2);
    CHECK(burst.as<wick::Rate>() == nullptr);
}

TEST_CASE("An effect from C++ gives a description whose values can be edited with no registry") {
    const wick::Effect effect = compiled_signpost();
    EffectDescription description = wick::description_of(effect);
    CHECK(description.get("layers[0].modules[1].signpost.side").as<std::string>() == "right");
    CHECK(outcome(description.set("layers[0].modules[1].signpost.side", "left")) == "done");
    CHECK(outcome(description.set("layers[0].modules[1].signpost.label", "abcde")) == "done");
    const wick::Effect edited = built(description); // The stock registry has no signposts.
    CHECK(sprites_of(edited).at(3).position == glm::vec3{-5, 7, 0});
    CHECK(edited.layers()[0].material.id == 0);
    CHECK(sprites_of(effect).at(3).position == glm::vec3{2, 7, 0});
}

TEST_CASE("Changing the list of a compiled layer takes a registry that has its modules") {
    EffectDescription description = wick::description_of(compiled_signpost());
    description.layers[0].modules[2].enabled = false;
    CHECK(harness::message_of(built(description)) ==
          "layers[0].modules[1] has the module Signpost, which is not in the registry; give it a name with "
          "Registry::add");
    const wick::Sprite sprite = sprites_of(wick::build_effect(description, with_signposts())).at(0);
    CHECK(sprite.position == glm::vec3{2, 7, 0});
    CHECK(sprite.size.x == 1);
    CHECK(harness::describe(harness::saved(description, with_signposts("post")), with_signposts("post")) ==
          description);
}

TEST_CASE("An effect made from another's layers describes what it plays") {
    const wick::Effect loaded = harness::parse(full_text);
    std::vector<wick::Layer> layers{loaded.layers().begin(), loaded.layers().end()};
    layers[0].settings.capacity = 3;
    EffectDescription description = wick::description_of(wick::Effect{layers});
    CHECK_THAT(description.parameters, Catch::UnorderedEquals(wick::description_of(loaded).parameters));
    CHECK(description.layers[0].modules.size() == 4);
    CHECK(description.get("layers[0].modules[0].burst.count") == wick::FieldValue{5});
    description.layers[0].modules.pop_back();
    const std::vector<wick::Sprite> sprites = sprites_of(built(description));
    CHECK(sprites.size() == 3);
    CHECK(sprites.at(0).color == glm::vec4{1});
    CHECK(wick::description_of(wick::Effect{wick::Error{"lost"}}) == EffectDescription{});
}

TEST_CASE("A game's module can have strings and enums, and any name") {
    const std::string name = GENERATE("signpost", "enabled", "$enabled", "off");
    const wick::FileOptions options = with_signposts(name);
    EffectDescription description = harness::describe(
        harness::with_modules(R"({"burst": 1}, {")" + name + R"(": {"label": "$xy", "side": "left"}})"),
        options);
    CHECK(sprites_of(wick::build_effect(description, options)).at(0).position.x == -3);

    description.layers[0].modules[1].enabled = false;
    const EffectDescription again = harness::describe(harness::saved(description, options), options);
    CHECK(again == description);
    CHECK(sprites_of(wick::build_effect(again, options)).at(0).position.x == 0);
}

TEST_CASE("A game may keep blends of its own in a material") {
    std::vector layers{compiled_signpost().layers()[0]};
    layers[0].material.blend = static_cast<wick::Blend>(9);
    const wick::Effect effect = built(wick::description_of(wick::Effect{layers}));
    REQUIRE(harness::message_of(effect) == "no error");
    CHECK(effect.layers()[0].material.blend == layers[0].material.blend);
}

TEST_CASE("Descriptions are saved to files and loaded from them") {
    const harness::TemporaryFolder folder;
    const std::filesystem::path path = folder.path / "draft.json";
    EffectDescription description = harness::describe(harness::with_modules(R"({"drag": -1})"));
    REQUIRE(outcome(wick::save_description(description, path, harness::stock())) == "done");
    EffectDescription loaded;
    REQUIRE(outcome(wick::load_description(path, loaded, harness::stock())) == "done");
    CHECK(loaded == description);
    CHECK(fault_of(built(loaded))
              .message.starts_with(path.string() + ":6: layers[0].modules[0].drag.per_second is -1"));

    description.layers[0].modules[0] = wick::ModuleDescription::unknown("broken", "{");
    CHECK(outcome(wick::save_description(description, path, harness::stock()))
              .starts_with(path.string() +
                           ": layers[0].modules[0] is an unknown module whose text is not JSON"));
    CHECK(harness::read_text(path) == harness::saved(loaded));
}

} // namespace descriptions
