#pragma once

// What the tests of every format share.

#include "support/catch.hpp"

#include <wick/import.hpp>

namespace import_test {

/// Imports a text as the file "test". Unless the options say otherwise, each image is 100 pixels square.
inline wick::Imported imported(std::string_view text,
                               const wick::ImportOptions& options = {.image_size = 100}) {
    return wick::import_bytes(text, "test", options);
}

/// The error's message, or "no error".
inline std::string error_of(const wick::ImportedText& result) {
    return result.error ? result.error->message : "no error";
}

/// The warnings' messages, each with a line feed.
inline std::string warnings_of(const wick::ImportedText& result) {
    std::string all;
    for (const wick::Warning& warning : result.warnings) all += warning.message + '\n';
    return all;
}

inline bool has(std::string_view text, std::string_view part) { return text.find(part) != std::string::npos; }

/// The test fails unless the import and the build both succeed.
inline wick::Effect effect_of(const wick::Imported& result) {
    INFO(result.text);
    REQUIRE(error_of(result) == "no error");
    wick::Effect effect = wick::build_effect(result.description);
    REQUIRE(effect.error().value_or(wick::Error{}).message.empty());
    return effect;
}

inline wick::Effect effect_of(std::string_view text) { return effect_of(imported(text)); }

/// The particles of all layers, after the effect has played at the origin in steps of 1/60 s or less.
inline std::vector<wick::Sprite> sprites_at(const wick::Effect& effect, float seconds) {
    wick::World world;
    const wick::Handle handle = world.play(effect);
    const int steps = static_cast<int>(seconds * 60) + 1;
    for (int step = 0; step < steps; ++step) world.update(seconds / static_cast<float>(steps));
    std::vector<wick::Sprite> sprites(world.size());
    std::size_t count = 0;
    for (std::size_t layer = 0; layer < effect.layers().size(); ++layer)
        count += world[handle].write(layer, std::span{sprites}.subspan(count));
    sprites.resize(count);
    return sprites;
}

} // namespace import_test
