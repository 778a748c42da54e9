#pragma once

#include "harness/harness.hpp"
#include "support/catch.hpp"

#include <wick/editing.hpp>

namespace editing_test {

using wick::EffectDescription;
using wick::EffectDocument;

/// Rockets that leave smoke and burst into stars, with a parameter in a module and one in a link.
inline constexpr std::string_view rockets =
    R"({"version": 1, "parameters": {"wide": 0.5, "puffs": 20}, "layers": [
    {"name": "rockets", "modules": [{"rate": 4}, {"lifespan": [0.4, 0.6]}, {"velocity": {"speed": [8, 10], "spread": 0.2}}, {"size": "$wide"}],
     "sub_emitters": [{"layer": "smoke", "on": "birth"}, {"layer": "stars", "count": "$puffs"}], "trails": [{"layer": "smoke"}]},
    {"name": "stars", "modules": [{"velocity": {"speed": 5, "spread": 3}}, {"constant_force": [0, -3]}, {"size_over_life": [1, 0]},
                                  {"color_over_life": ["#fff", "#f80"]}]},
    {"name": "smoke", "modules": [{"drag": 2}]}]})";

inline EffectDocument document_of(std::string_view text = rockets) {
    return EffectDocument{harness::describe(text), harness::stock()};
}

inline void set(EffectDocument& document, std::string_view path, const wick::FieldValue& value) {
    document.edit("Set", [&](EffectDescription& effect) { REQUIRE(!effect.set(path, value)); });
}

inline std::vector<std::string> names_in(const EffectDocument& document) {
    std::vector<std::string> names;
    for (const wick::LayerDescription& layer : document.description().layers)
        names.push_back(layer.settings.name);
    return names;
}

using Names = std::vector<std::string>;

inline std::vector<wick::Sprite> all_sprites(wick::World& world, wick::Handle handle) {
    std::vector<wick::Sprite> all(world[handle].size());
    std::size_t count = 0;
    for (std::size_t layer = 0; world[handle].layer(layer); ++layer)
        count += world[handle].write(layer, std::span{all}.subspan(count));
    all.resize(count);
    return all;
}

inline std::vector<wick::Sprite> sprites_of(const wick::Effect& effect, int steps, float dt) {
    wick::World world;
    const wick::Handle handle = world.play(effect, {.position = {0, 0}, .keep = true, .seed = 1});
    for (int i = 0; i < steps; ++i) world.update(dt);
    return all_sprites(world, handle);
}

inline bool same_sprites(const std::vector<wick::Sprite>& a, const std::vector<wick::Sprite>& b) {
    return std::equal(a.begin(), a.end(), b.begin(), b.end(),
                      [](const wick::Sprite& x, const wick::Sprite& y) {
                          return x.position == y.position && x.size == y.size &&
                                 wick::detail::same_bits(x.color, y.color) && x.rotation == y.rotation &&
                                 x.frame == y.frame;
                      });
}

/// What must hold after any edits: the preview is what a game gets from the saved file, undoing them all
/// gives the first description, and redoing them all the last.
inline void check_properties(EffectDocument& document, const EffectDescription& first) {
    while (document.can_redo()) document.redo();
    for (std::size_t i = 0; i < document.description().layers.size(); ++i) document.set_switches(i, {});
    const EffectDescription last = document.description();
    const std::string saved = harness::saved(last);
    INFO(saved);
    CHECK(harness::describe(saved) == last);
    const wick::Effect loaded = harness::parse(saved);
    REQUIRE(loaded.error().has_value() == document.error().has_value());
    if (!loaded.error())
        CHECK(same_sprites(sprites_of(document.effect(), 4, 0.2f), sprites_of(loaded, 4, 0.2f)));

    while (document.can_undo()) document.undo();
    CHECK(document.description() == first);
    CHECK(!document.is_modified());
    while (document.can_redo()) document.redo();
    CHECK(document.description() == last);
}

} // namespace editing_test
