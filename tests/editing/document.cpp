// The editing logic, with no widgets.

#include "documents.hpp"

#include <wick/editing/keys.hpp>
#include <wick/editing/module_menu.hpp>

#include <random>

namespace editing_test {
namespace {

namespace edits = wick::detail;

/// A game's module with the name of a stock one.
struct Wobble {
    float reach = 1;

    void describe(wick::Fields& f) { f(reach, {.name = "reach", .unit = "units"}); }
    void shade(const wick::Batch<>& /*b*/, wick::BatchSprite& s, wick::BatchContext& /*c*/) const {
        s.position.x += reach;
    }
};

void edit_at_random(EffectDocument& document, std::mt19937& random) {
    const wick::Registry& registry = harness::stock().registry;
    const auto below = [&](std::size_t count) { return random() % std::max<std::size_t>(count, 1); };
    const std::size_t layer = below(document.description().layers.size());
    const auto any_field = [&](const EffectDescription& effect) {
        const std::vector<wick::NamedField> fields = effect.fields();
        return fields.empty() ? "" : fields[below(fields.size())].path;
    };
    const auto edit = [&](const std::function<void(EffectDescription&)>& change) {
        document.edit("Edit", change);
    };
    switch (below(14)) {
    case 0: document.duplicate_layer(layer); break;
    case 1: document.remove_layer(layer); break;
    case 2: document.move_layer(layer, below(4)); break;
    case 3: document.rename_layer(layer, below(2) == 0 ? "stars" : "other"); break;
    case 4: document.insert_layers(below(4), document.copy_layer(layer)); break;
    case 5:
        document.insert_layers(0, {.layers = {edits::starter_layer(document.description(), registry)}});
        break;
    case 6: document.set_switches(layer, {below(2) == 0, below(2) == 0}); break;
    case 7: document.undo(); break;
    case 8: document.set_dragging(below(2) == 0); break;
    case 9:
        edit([&](EffectDescription& effect) {
            static_cast<void>(effect.set(any_field(effect), static_cast<float>(below(5)) - 1));
        });
        break;
    case 10:
        edit([&](EffectDescription& effect) {
            edits::bind_field(effect, any_field(effect), below(2) == 0 ? "wide" : "new");
        });
        break;
    case 11:
        edit([&](EffectDescription& effect) { edits::scale_effect(effect, {1.5f, 0.8f}, registry); });
        break;
    case 12:
        edit([&](EffectDescription& effect) {
            if (!effect.parameters.empty()) edits::remove_parameter(effect, below(effect.parameters.size()));
        });
        break;
    default:
        edit([&](EffectDescription& effect) {
            if (!effect.layers.empty())
                effect.layers[layer].modules.push_back(
                    registry.make(registry.names()[below(registry.names().size())]));
        });
    }
}

} // namespace

TEST_CASE("Any edits can be undone and redone, and the preview is what the saved file gives") {
    for (unsigned seed = 1; seed <= 12; ++seed) {
        CAPTURE(seed);
        std::mt19937 random{seed};
        EffectDocument document = document_of();
        for (int i = 0; i < 16; ++i) edit_at_random(document, random);
        check_properties(document, harness::describe(rockets));
    }
}

TEST_CASE("A new module builds, and in a 2D effect is in pixels with y down") {
    const wick::Registry& registry = harness::stock().registry;
    const EffectDescription flat{.metadata = R"({"preview": {"size": [800, 600]}})"};
    for (const std::string_view name : registry.names()) {
        CAPTURE(name);
        for (const EffectDescription& effect : {flat, EffectDescription{}})
            CHECK(
                !wick::build_effect({.layers = {{.modules = {edits::fresh_module(effect, name, registry)}}}})
                     .error());
    }
    CHECK(edits::fresh_module({}, "constant_force", registry).get("acceleration") ==
          wick::FieldValue{wick::Vec3{0, -5}});
    CHECK(edits::fresh_module(flat, "constant_force", registry).get("acceleration") ==
          wick::FieldValue{wick::Vec3{0, 200}});
    CHECK(edits::fresh_module(flat, "box", registry).get("size") == wick::FieldValue{wick::Vec3{40, 40}});
    CHECK(edits::fresh_module(flat, "size", registry) == registry.make("size"));
}

TEST_CASE("A lifespan holds for a beam, whichever is added first") {
    const wick::Registry& registry = harness::stock().registry;
    CHECK(edits::place_for({.modules = {registry.make("lifespan")}}, "beam", registry) == 0);
    CHECK(edits::place_for({.modules = {registry.make("beam")}}, "lifespan", registry) == 1);
}

TEST_CASE("A drag is one step, and none if it ends where it began") {
    EffectDocument document = document_of();
    const auto drag_through = [&](std::initializer_list<int> values) {
        document.set_dragging(true);
        for (const int value : values) set(document, "layers[0].modules[0].rate.per_second", value);
        document.set_dragging(false);
    };
    drag_through({5, 6, 4});
    CHECK(!document.can_undo());
    drag_through({5, 4, 7});
    drag_through({8, 9});
    document.undo();
    CHECK(document.description().get("layers[0].modules[0].rate.per_second") == wick::FieldValue{7.0f});
    document.undo();
    CHECK(!document.can_undo());
    CHECK(document.redo_label() == "Set");
}

TEST_CASE("Links follow a layer that is renamed, and go with one that is removed") {
    EffectDocument document = document_of();
    document.rename_layer(2, "stars");
    CHECK(names_in(document) == Names{"rockets", "stars", "stars 2"});
    CHECK(document.description().layers[0].settings.trails[0].layer == "stars 2");
    document.remove_layer(2);
    CHECK(!document.error());
    const wick::LayerDescription& parent = document.description().layers[0];
    CHECK(parent.settings.trails.empty());
    CHECK(parent.bindings == std::vector<wick::Binding>{{"sub_emitters[0].count", "puffs"}});
}

TEST_CASE("A layer that is pasted brings its children and its parameters, and disturbs none") {
    const EffectDescription copied = document_of().copy_layer(0);
    EffectDocument other = document_of(
        R"({"version": 1, "parameters": {"wide": 9, "puffs": 20}, "layers": [{"name": "smoke"}]})");
    other.insert_layers(1, copied);
    CHECK(!other.error());
    CHECK(names_in(other) == Names{"smoke", "rockets", "smoke 2", "stars"});
    CHECK(other.description().layers[1].settings.trails[0].layer == "smoke 2");
    CHECK(other.description().parameters ==
          std::vector<wick::Parameter>{{"wide", {9}}, {"puffs", {20}}, {"wide 2", {0.5f}}});
    CHECK(other.description().layers[1].modules[3].bindings.at(0).parameter == "wide 2");
}

TEST_CASE("A hidden layer has no size, still feeds others, and keeps its switch when it moves") {
    EffectDocument document = document_of();
    const std::vector<wick::Sprite> plain = sprites_of(document.effect(), 9, 0.1f);
    document.set_switches(1, {.solo = true});
    CHECK(!document.is_modified());
    const std::vector<wick::Sprite> solo = sprites_of(document.effect(), 9, 0.1f);
    REQUIRE(solo.size() == plain.size());
    // Two rockets have burst, into 20 stars each.
    CHECK(std::count_if(solo.begin(), solo.end(), [](const wick::Sprite& s) { return s.size.x > 0; }) == 40);
    document.move_layer(1, 2);
    CHECK(document.is_hidden(1));
    CHECK(!document.is_hidden(2));
}

TEST_CASE("Edits reach the instances of a paused world, and an error leaves the last good effect") {
    const wick::Effect given =
        harness::parse(harness::with_modules(R"({"burst": 1}, {"lifespan": 9}, {"box_velocity": {"x": 1}})"));
    wick::World world;
    const wick::Handle handle = world.play(given, {.position = {0, 0}});
    world.update(2);
    EffectDocument document{given, harness::stock()};
    set(document, "layers[0].modules[2].box_velocity.x", 5);
    set(document, "layers[0].modules[1].lifespan.seconds", -1);
    document.poll(world);
    CHECK(all_sprites(world, handle).at(0).position.x == 10);
    CHECK(document.error().value_or(wick::Error{}).message ==
          "layers[0].modules[1].lifespan.seconds is -1; it must be 0 to forever s");
    document.undo();
    document.undo();
    document.poll(world);
    CHECK(all_sprites(world, handle).at(0).position.x == 2);
}

TEST_CASE("A field keeps its value when it is bound, unbound, or loses its parameter") {
    EffectDescription effect = harness::describe(rockets);
    edits::bind_field(effect, "layers[0].modules[1].lifespan.seconds", "life");
    CHECK(effect.parameters.back() == wick::Parameter{"life", {0.4f, 0.6f}});
    effect.parameters[0].value = {3};
    edits::rename_parameter(effect, 0, "life");
    CHECK(effect.layers[0].modules[3].bindings.at(0).parameter == "life 2");
    edits::remove_parameter(effect, 0);
    CHECK(effect.layers[0].modules[3].bindings.empty());
    CHECK(effect.get("layers[0].modules[3].size.size") == wick::FieldValue{wick::Range{3}});
    edits::reset_field(effect, "layers[0].sub_emitters[1].count", harness::stock().registry);
    CHECK(effect.layers[0].settings.sub_emitters[1].count == 1);
    CHECK(effect.layers[0].bindings.empty());
}

TEST_CASE("Scaling an effect scales what it shows, with each stock module") {
    const wick::Registry& registry = harness::stock().registry;
    for (const std::string_view name : registry.names()) {
        EffectDescription effect = harness::describe(
            R"({"version": 1, "prewarm": 0.25, "parameters": {"both": 2}, "layers": [{"modules": [
            {"timeline": {"per_second": 7}}, {"sphere": "$both"}, {"velocity": {"speed": "$both", "spread": 2}}, {"size_between": {"from": 1, "to": 2}}]}]})");
        effect.layers[0].modules.push_back(registry.make(name));
        const wick::Effect plain = wick::build_effect(effect);
        if (name == "mesh_surface") continue; // It has no mesh until it is given one.
        edits::scale_effect(effect, {.size = 4, .time = 2}, registry);
        const std::vector<wick::Sprite> before = sprites_of(plain, 20, 1.0f / 32);
        const std::vector<wick::Sprite> after = sprites_of(wick::build_effect(effect), 20, 1.0f / 16);
        CAPTURE(name);
        REQUIRE(after.size() == before.size());
        for (std::size_t i = 0; i < before.size(); ++i) {
            // Stepping through a prewarm is not exact.
            CHECK(glm::distance(after[i].position, before[i].position * 4.0f) < 0.05f);
            CHECK(glm::distance(after[i].size, before[i].size * 4.0f) < 1e-3f);
            CHECK(glm::distance(after[i].color, before[i].color) < 1e-3f);
        }
    }
}

TEST_CASE("Keys stay in order, and a curve keeps one") {
    wick::Curve curve{0, 4};
    CHECK(edits::add_key(curve, 0.25f) == 1);
    CHECK(curve == wick::Curve{{0, 0}, {0.25f, 1}, {1, 4}});
    edits::set_key(curve, 0, 0.9f, 7.0f);
    CHECK(curve == wick::Curve{{0.25f, 7}, {0.25f, 1}, {1, 4}});
    for (int i = 0; i < 3; ++i) edits::remove_key(curve, 0);
    CHECK(curve == wick::Curve{4});
    for (int i = 0; i < 70; ++i) CHECK(edits::add_key(curve, 1) < wick::Curve::max_keys);
    CHECK(!wick::check(wick::SizeOverLife{curve}));
    CHECK(edits::snapped(0.33f, 0.05f) == 0.35f);
}

TEST_CASE("The menu finds modules by name or by what they do, and has a game's own") {
    wick::Registry registry;
    registry.add<Wobble>("drag");
    const auto found = [&](std::string_view search) { return edits::module_menu(registry, search); };
    CHECK(found("").size() == registry.names().size());
    CHECK(found("Size").at(0).name == "size");
    CHECK(found("life color").at(0).name == "color_over_life");
    CHECK(found("gravity").at(0).name == "constant_force");
    CHECK(found("drag").at(0).help.family == "game");
    CHECK(found("no such thing").empty());
    CHECK(edits::place_for(harness::describe(rockets).layers[0], "sphere", registry) == 2);
}

TEST_CASE("A save says what it would lose, and keeps a module that is not known") {
    const harness::TemporaryFolder folder;
    wick::DocumentFile file{folder.path / "a.json"};
    EffectDocument document{EffectDescription{}, harness::stock()};
    CHECK(file.risk() == wick::SaveRisk::none);
    CHECK(file.load(document).has_value());

    const std::string text =
        harness::with_modules(R"({"burst": 2}, {"wobble": {"url": "a\"//b", "by": [1, 2.50]}})");
    harness::write_text(file.path(), text);
    CHECK(file.risk() == wick::SaveRisk::other_changes);
    REQUIRE(!file.load(document));
    CHECK(!document.can_undo());
    CHECK(file.risk() == wick::SaveRisk::none);
    CHECK(sprites_of(document.effect(), 1, 0.1f).size() == 2);

    set(document, "layers[0].modules[0].burst.count", 3);
    REQUIRE(!file.save(document));
    CHECK(!document.is_modified());
    CHECK(harness::read_text(file.path()).find(R"({"wobble": {"url": "a\"//b", "by": [1, 2.50]}})") !=
          std::string::npos);

    harness::write_text(file.path(), text + " // Why.");
    REQUIRE(!file.load(document));
    CHECK(file.risk() == wick::SaveRisk::comments);
    document.undo();
    CHECK(document.description().get("layers[0].modules[0].burst.count") == wick::FieldValue{3});
    CHECK(document.is_modified());
}

} // namespace editing_test
