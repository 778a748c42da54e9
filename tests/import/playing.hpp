#pragma once

// Imports a text, with every image 100 pixels square, and plays it.

#include "support/catch.hpp"

#include <wick/import.hpp>
#include <wick/json.hpp>

#include <functional>

namespace import_test {

using Sprites = std::vector<wick::Sprite>;

inline constexpr float degree = wick::pi / 180;

inline wick::Imported imported_text(const std::string& text) {
    return wick::import_bytes(text, "in", {.image_size = 100});
}

/// It must import, and build with no warning of wick's own.
inline wick::Effect effect_from(const std::string& text) {
    const wick::Imported imported = imported_text(text);
    INFO(imported.error.value_or(wick::Error{}).message << imported.text);
    REQUIRE(!imported.error);
    wick::Effect effect = wick::build_effect(imported.description);
    INFO(effect.error().value_or(wick::Error{}).message);
    REQUIRE(!effect.error());
    CHECK(effect.warnings().empty());
    return effect;
}

/// Of the first layer, oldest first.
inline Sprites sprites_after(const std::string& text, float seconds, std::uint64_t seed = 1) {
    wick::World world;
    const wick::Handle handle = world.play(effect_from(text), {.position = {0, 0}, .seed = seed});
    constexpr int steps = 30;
    for (int i = 0; i < steps; ++i) world.update(seconds / steps);
    CHECK(world.stats().dropped.capacity == 0);
    Sprites all(world[handle].size());
    all.resize(world[handle].write(0, all));
    return all;
}

inline wick::Sprite oldest_after(const std::string& text, float seconds) {
    return sprites_after(text, seconds).at(0);
}

inline double average(const Sprites& all, const std::function<double(const wick::Sprite&)>& measure) {
    REQUIRE(!all.empty());
    double sum = 0;
    for (const wick::Sprite& s : all) sum += measure(s);
    return sum / static_cast<double>(all.size());
}

inline Approx close_to(double value, double margin = 1e-3) { return Approx(value).epsilon(0).margin(margin); }

inline bool lies_at(const wick::Sprite& s, float x, float y, float margin = 0.02f) {
    UNSCOPED_INFO("it is at " << s.position.x << ", " << s.position.y);
    return std::hypot(s.position.x - x, s.position.y - y) <= margin;
}

inline bool points_at(const wick::Sprite& s, float degrees) {
    UNSCOPED_INFO("it points at " << s.rotation / degree);
    return std::abs(std::remainder(s.rotation / degree - degrees, 360.0f)) < 0.05f;
}

/// Whether the error or else some warning has these words.
inline bool reports(const std::string& text, std::string_view words) {
    const wick::Imported imported = imported_text(text);
    std::string all = imported.error ? "error " + imported.error->message : "";
    for (const wick::Warning& warning : imported.warnings) all += '\n' + warning.message;
    UNSCOPED_INFO(all);
    return all.find(words) != std::string::npos;
}

} // namespace import_test
