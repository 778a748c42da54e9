#pragma once

// What an effect file says besides its layers: its preview and its schema.

#include "player/preview.hpp"

#include <wick/description.hpp>

#include <nlohmann/json.hpp>

namespace editor {

using Json = nlohmann::ordered_json;

/// An object, which is empty if the text is none.
inline Json object_in(const std::string& text) {
    Json parsed = Json::parse(text, nullptr, /*allow_exceptions=*/false);
    return parsed.is_object() ? parsed : Json::object();
}

inline std::string string_at(const Json& object, const char* key) {
    return object.contains(key) && object[key].is_string() ? object[key].get<std::string>() : "";
}

/// A name that is not UTF-8 is no reason to fail.
inline std::string printed(const Json& value) {
    return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

inline void set_metadata(wick::EffectDescription& effect, const Json& object) {
    effect.metadata = object.empty() ? "" : printed(object);
}

/// Sets the keys of `changes` in the preview, and removes those that are null there.
inline void change_preview(wick::EffectDescription& effect, const Json& changes) {
    Json all = object_in(effect.metadata);
    all["preview"].merge_patch(changes);
    const auto drop_point = [](Json& value) {
        if (value.is_number_float() && std::abs(value.get<double>()) < 1e9 &&
            std::trunc(value.get<double>()) == value.get<double>())
            value = value.get<int>();
    };
    for (Json& value : all["preview"])
        std::for_each(value.begin(), value.end(), drop_point); // A lone number is its own range.
    if (all["preview"].empty()) all.erase("preview");
    set_metadata(effect, all);
}

/// To a few digits, as a person would write it.
inline double tidy(double value, int digits = 3) {
    if (value == 0) return 0;
    const double unit = std::pow(10.0, digits - 1 - std::floor(std::log10(std::abs(value))));
    return unit >= 1 ? std::round(value * unit) / unit : std::round(value);
}

/// A faulty one counts as none.
inline player::Preview preview_of(const wick::EffectDescription& effect) {
    std::string ignored;
    return player::read_preview(effect.metadata, ignored).value_or(player::Preview{});
}

} // namespace editor
