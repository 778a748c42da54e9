#pragma once

// What the reader, the writer and the schema must agree on, besides the fields that each record describes.

#include "../description/layer_description.hpp"

#include "../hide_macros.hpp"

namespace wick::detail::json {

inline constexpr int format_version = 1;
inline constexpr std::size_t max_layers = 256;
inline constexpr std::size_t max_entries = 256; ///< Of each list in a layer, and of the parameters.
inline constexpr std::size_t max_total_capacity = std::size_t{1} << 22;

using Keys = std::span<const std::string_view>;

inline constexpr std::array<std::string_view, 6> top_level_keys{"$schema", "version",    "preview",
                                                                "prewarm", "parameters", "layers"};

// The keys that a layer and a material start with, in order. Those that are not fields are read and written
// by name. Any other field follows, in the order of its `describe`.
inline constexpr std::array<std::string_view, 8> layer_keys{"name",    "capacity",     "space",  "material",
                                                            "modules", "sub_emitters", "trails", "events"};
inline constexpr std::array<std::string_view, 4> material_keys{"texture", "id", "atlas", "data"};

/// The key that stands beside a module to switch it off. A game may have a module of the usual name.
inline std::string_view switch_key(std::string_view module) {
    return module == "enabled" ? "$enabled" : "enabled";
}

inline constexpr auto ease_names = [] {
    std::array<std::string_view, easings.size()> names{};
    for (std::size_t i = 0; i < names.size(); ++i) names[i] = easings[i].name;
    return names;
}();

/// A parameter's numbers may be spelled as those of any field: in degrees, or as "forever".
inline constexpr Field parameter_field{.name = "parameter", .unit = "rad", .max = forever};

/// Where key `i` of `count` is, in a curve that gives only its values.
inline float even_position(std::size_t i, std::size_t count) {
    return count < 2 ? 0 : static_cast<float>(static_cast<double>(i) / static_cast<double>(count - 1));
}

} // namespace wick::detail::json

#include "../restore_macros.hpp"
