// Whole jobs in the panel, by mouse and keys.

#include "driver.hpp"

#include <random>
#include <set>

namespace editing_test {
namespace {

using wick::FieldValue;

Names modules_of(const Driver& d, std::size_t layer) {
    Names names;
    for (const wick::ModuleDescription& module : d.document.description().layers.at(layer).modules)
        names.push_back(module.name());
    return names;
}

/// A game's module with a field of each kind that no stock one has.
struct Banner {
    std::string motto = "hello";
    float lean = 0;

    void describe(wick::Fields& f) {
        f(motto, {.name = "name"});
        f(lean, {.name = "lean", .unit = "rad", .min = -1, .max = 1});
    }
    void shade(const wick::Batch<>& /*b*/, wick::BatchSprite& s, wick::BatchContext& /*c*/) const {
        s.rotation += lean;
    }
};

} // namespace

TEST_CASE("Looking at every stock module and every page changes nothing") {
    EffectDescription effect = harness::describe(rockets);
    const wick::Registry& registry = harness::stock().registry;
    for (const std::string_view name : registry.names())
        effect.layers.push_back({.modules = {registry.make(name)}});
    Driver d{EffectDocument{effect, harness::stock()}};
    for (const char* page : {"Material", "Children", "Layer", "Effect", "Modules"}) d.click(page);
    for (std::size_t i = 3; i < effect.layers.size(); ++i) {
        d.panel.choose_layer(i);
        d.frames(1);
        for (const wick::NamedField& field : effect.layers[i].modules[0].fields())
            static_cast<void>(Driver::at("##label", field.path));
    }
    CHECK(!d.document.can_undo());
}

TEST_CASE("A number is dragged in one step, or typed, and an angle is in degrees") {
    Driver d;
    const ImVec2 rate = Driver::at("##value", "rate.per_second");
    d.drag(rate, {rate.x + 100, rate.y});
    CHECK(d.get("layers[0].modules[0].rate.per_second").as<float>().value_or(0) > 6);
    d.press(ImGuiKey_Z, true);
    CHECK(!d.document.can_undo());
    d.press(ImGuiKey_Y, true);
    CHECK(d.document.is_modified());

    d.enter("##value", "rate.per_second", "12.3456");
    CHECK(d.get("layers[0].modules[0].rate.per_second") == FieldValue{12.3456f});
    d.enter("##value", "velocity.spread", "90");
    CHECK(d.get("layers[0].modules[2].velocity.spread").as<float>().value_or(0) == Approx(wick::pi / 2));
    d.enter("##value", "rate.delay", "-5");
    CHECK(!d.document.error());
    d.click("endless##value", "rate.duration");
    CHECK(d.get("layers[0].modules[0].rate.duration") == FieldValue{1.0f});
}

TEST_CASE("A range stays in order, and can be joined and split") {
    Driver d;
    const std::string speed = "layers[0].modules[2].velocity.speed";
    d.click("\xc2\xb1", speed);
    CHECK(d.get(speed) == FieldValue{wick::Range{9}});
    d.click("\xc2\xb1", speed);
    d.enter("##max", speed, "20");
    CHECK(d.get(speed) == FieldValue{wick::Range{9, 20}});
    d.enter("##value", speed, "30");
    CHECK(d.get(speed) == FieldValue{wick::Range{30}});
}

TEST_CASE("Modules are found, added, moved, switched off, copied and removed") {
    Driver d;
    d.click("Add a module");
    d.write("gravity");
    d.press(ImGuiKey_Enter);
    d.click("Add a module");
    d.click("shapes");
    d.click("sphere");
    CHECK(modules_of(d, 0) == Names{"rate", "lifespan", "sphere", "velocity", "constant_force", "size"});

    d.drag(Driver::at("size"), Driver::at("lifespan"));
    d.click("##enabled", "modules[0]");
    CHECK(!d.document.description().layers[0].modules[0].enabled);
    d.click(Driver::at("size"), ImGuiMouseButton_Right);
    d.click("Copy");
    d.click(Driver::at("sphere", "", {0.975f, 0.5f}));
    CHECK(modules_of(d, 0) == Names{"rate", "size", "lifespan", "velocity", "constant_force"});

    d.document = document_of(harness::with_modules(""));
    d.frames(2);
    d.click("Paste a module");
    CHECK(modules_of(d, 0) == Names{"size"});
    CHECK(d.document.description().parameters == std::vector<wick::Parameter>{{"wide", {0.5f}}});
}

TEST_CASE("The keys of a curve are added, dragged, snapped, typed and removed") {
    Driver d;
    d.click("##layer", "layers[1]");
    const std::string path = "layers[1].modules[2].size_over_life.curve";
    const auto curve = [&] { return *d.get(path).as<wick::Curve>(); };
    d.click("##value", path);
    const ImVec2 middle = Driver::at("##canvas", path);
    d.click(middle, 0, 2);
    REQUIRE(curve().keys().size() == 3);
    CHECK(curve().keys()[1].t == Approx(0.5).margin(0.011));

    d.click("snap", path);
    d.drag(middle, Driver::at("##canvas", path, {0.26f, 0.25f}));
    CHECK(curve() == wick::Curve{{0, 1}, {0.25f, 0.8f}, {1, 0}});
    d.enter("##key", path, "3");
    d.click("##ease", path);
    d.click("out quad");
    CHECK(curve() == wick::Curve{{{0, 1}, {0.25f, 3}, {1, 0}}, wick::Ease::out_quad});
    d.click(Driver::at("##canvas", path, {0.26f, 0.08f}), ImGuiMouseButton_Right);
    CHECK(curve() == wick::Curve{1, 0, wick::Ease::out_quad});
    d.click("##presets", path);
    d.click("rise");
    CHECK(curve() == wick::Curve{0, 1});
}

TEST_CASE("A key of a gradient can be brighter than white") {
    Driver d;
    d.click("##layer", "layers[1]");
    const std::string path = "layers[1].modules[3].color_over_life.gradient";
    d.click("##unfold", path);
    d.drag(Driver::at("##canvas", path, {0.98f, 0.8f}), Driver::at("##canvas", path, {0.5f, 0.8f}));
    d.enter("##brightness", path, "4");
    const wick::Gradient::Key key = d.get(path).as<wick::Gradient>().value_or(wick::Gradient{}).keys().back();
    CHECK(key.t == Approx(0.5).margin(0.011));
    CHECK(key.value == glm::vec4{4, 2.133f, 0, 1}); // 4 times 0x88 / 255, to three decimals.
}

TEST_CASE("Layers are added, renamed, linked, reordered and muted") {
    Driver d;
    d.click("Add");
    d.click("Layer");
    d.enter("##name", "", "sparks");
    d.click("##layer", "layers[1]");
    d.click("Children");
    d.click("##add_trail");
    d.click("rockets"); // It feeds this layer, and so cannot be picked.
    d.click("sparks");
    CHECK(d.document.description().layers[1].settings.trails.at(0).layer == "sparks");
    d.drag(Driver::at("##layer", "layers[3]"), Driver::at("##layer", "layers[0]"));
    CHECK(names_in(d.document) == Names{"sparks", "rockets", "stars", "smoke"});
    d.click("M", "layers[3]");
    CHECK(d.document.is_hidden(3));
    d.click("Delete");
    CHECK(names_in(d.document) == Names{"rockets", "stars", "smoke"});
    CHECK(!d.document.error());
}

TEST_CASE("A field is found by its name, bound to a parameter, and reset") {
    Driver d;
    d.click("##search");
    d.write("smoke per sec");
    const std::string path = "layers[2].modules[0].drag.per_second";
    CHECK(std::count_if(widgets.begin(), widgets.end(),
                        [](const Widget& one) { return one.name == "##label"; }) == 1);
    d.click("##label", path);
    d.click("Bind to a new parameter");
    d.click("\xc3\x97##search");
    d.click("Effect");
    d.enter("##value", "parameters.per_second", "7");
    d.enter("##parameter", "parameters.per_second", "air");
    CHECK(d.document.description().parameters.back() == wick::Parameter{"air", {7}});
    d.click("Apply", "scale in time");
    CHECK(d.document.description().parameters.back().value == wick::ParameterValue{3.5f});

    d.click("##layer", "layers[2]");
    d.click("Modules");
    d.click("##label", "drag.per_second");
    d.click("Reset");
    CHECK(d.document.description().layers[2].modules.back().get("per_second") == FieldValue{wick::Range{1}});
}

TEST_CASE("A game's own module has widgets with no code for them") {
    wick::FileOptions options;
    options.registry.add<Banner>("banner");
    Driver d{EffectDocument{harness::describe(harness::with_modules(R"({"frame_list": {}})")), options}};
    d.click("Add a module");
    d.click("game");
    d.click("banner");
    d.enter("##value", "banner.name", "onward");
    d.enter("##value", "banner.lean", "400");
    d.enter("##value", "frame_list.frames", "3, 1 2");
    CHECK(d.get("layers[0].modules[1].banner.name") == FieldValue{"onward"});
    CHECK(d.get("layers[0].modules[1].banner.lean").as<float>().value_or(0) == Approx(1));
    CHECK(d.get("layers[0].modules[0].frame_list.frames") == FieldValue{std::vector{3, 1, 2}});
}

TEST_CASE("Only a layer whose GPU switch is on is asked why it cannot go there") {
    Driver d;
    std::set<std::size_t> asked;
    d.panel.why_not_on_gpu = [&](const wick::Effect& /*effect*/, std::size_t layer) {
        asked.insert(layer);
        return std::optional<wick::Warning>{};
    };
    d.panel.choose_layer(1);
    d.click("Layer");
    CHECK(asked.empty());
    d.click("##value", "layers[1].gpu");
    CHECK(d.get("layers[1].gpu") == FieldValue{true});
    CHECK(asked == std::set<std::size_t>{1});
}

TEST_CASE("Saving asks before it drops comments") {
    const harness::TemporaryFolder folder;
    const std::string text = "// Mine.\n" + std::string{rockets};
    harness::write_text(folder.path / "a.json", text);
    Driver d;
    REQUIRE(!d.file.emplace(folder.path / "a.json").load(d.document));
    d.click("Clone");
    d.click("Save");
    d.click("Cancel");
    CHECK(harness::read_text(folder.path / "a.json") == text);
    d.click("Save");
    d.click("Save anyway");
    CHECK(harness::describe(harness::read_text(folder.path / "a.json")).layers.at(1).settings.name ==
          "rockets 2");
    CHECK(!d.document.is_modified());
}

TEST_CASE("Whatever is clicked, dragged and typed can be undone, and saves as it plays") {
    for (unsigned seed = 1; seed <= 4; ++seed) {
        CAPTURE(seed);
        std::mt19937 random{seed};
        Driver d;
        const auto any_place = [&] {
            const Widget& one = widgets.at(random() % widgets.size());
            return ImVec2{std::lerp(one.low.x, one.high.x, static_cast<float>(1 + random() % 49) / 50),
                          (one.low.y + one.high.y) / 2};
        };
        for (int i = 0; i < 60; ++i) {
            const ImVec2 place = any_place();
            switch (random() % 6) {
            case 0: d.drag(place, any_place()); break;
            case 1: d.click(place, ImGuiMouseButton_Right); break;
            case 2:
                d.click(place, 0, 2);
                d.write("2");
                break;
            default: d.click(place);
            }
        }
        CHECK(d.document.can_undo());
        check_properties(d.document, harness::describe(rockets));
    }
}

} // namespace editing_test
