#pragma once

// What an effect file holds besides modules, described once for reading, writing and the schema. A
// `Visitor` is a `Fields` that also has `text`, `choice`, `count`, `id`, `record`, `records` and `modules`.

#include "../description/module_type.hpp"
#include "../world/layer.hpp"

namespace wick::detail::json {

inline constexpr int format_version = 1;
inline constexpr std::size_t max_layers = 256;
inline constexpr std::size_t max_entries = 256; ///< Of each list in a layer.
inline constexpr std::size_t max_total_capacity = std::size_t{1} << 22;

inline constexpr std::array<std::string_view, 2> space_names{"world", "local"};
inline constexpr std::array<std::string_view, 2> blend_names{"alpha", "additive"};
inline constexpr std::array<std::string_view, 5> facing_names{"camera", "velocity", "axis", "plane",
                                                              "ribbon"};
inline constexpr std::array<std::string_view, 4> event_names{"birth", "collision", "custom", "death"};
inline constexpr auto ease_names = [] {
    std::array<std::string_view, easings.size()> names{};
    for (std::size_t i = 0; i < names.size(); ++i) names[i] = easings[i].name;
    return names;
}();

struct MaterialRecord {
    Material material;
    std::string texture;
    std::optional<std::uint32_t> id;
};

struct LayerRecord {
    LayerSettings settings;
    MaterialRecord look;
    std::vector<AnyModule> modules;
};

/// The id of a material that has no other. It is a hash, so that all effects agree on it, and has its top
/// bit set, to keep clear of a game's own ids.
inline std::uint32_t default_id(std::string_view texture) {
    return texture.empty() ? 0 : hash_name(texture) | 0x80000000U;
}

/// Where key `i` of `count` is, in a curve that gives only its values.
inline float even_position(std::size_t i, std::size_t count) {
    return count < 2 ? 0 : static_cast<float>(static_cast<double>(i) / static_cast<double>(count - 1));
}

template <std::derived_from<Fields> Visitor, OneOf<Atlas, AnyModule> T>
void describe_record(Visitor& f, T& described) {
    described.describe(f);
}

template <std::derived_from<Fields> Visitor>
void describe_record(Visitor& f, MaterialRecord& look) {
    f.text(look.texture, {.name = "texture", .about = "A path for the game to load. wick never opens it."});
    f.id(look.id, {.name = "id", .about = "The game's own number for the material."});
    f.record(look.material.atlas, {.name = "atlas", .about = "How the texture is cut into frames."});
    f.choice(look.material.blend, blend_names,
             {.name = "blend", .about = "Whether particles cover what is behind them, or add light to it."});
    f.choice(look.material.facing, facing_names, {.name = "facing", .about = "How each quad is turned."});
    look.material.describe(f);
}

template <std::derived_from<Fields> Visitor>
void describe_record(Visitor& f, SubEmitter& link) {
    f.text(link.layer, {.name = "layer", .about = "The name of the layer that is born."});
    f.choice(link.on, event_names, {.name = "on", .about = "The type of event that gives birth."});
    link.describe(f);
}

template <std::derived_from<Fields> Visitor>
void describe_record(Visitor& f, Trail& link) {
    f.text(link.layer, {.name = "layer", .about = "The name of the layer that is left behind."});
    link.describe(f);
}

template <std::derived_from<Fields> Visitor>
void describe_record(Visitor& f, EventSettings& events) {
    f.count(events.capacity, {.name = "capacity",
                              .min = 0,
                              .max = max_total_capacity,
                              .about = "The most events kept from one update. With 0, none are."});
    f(events.births, {.name = "births", .about = "Reports births."});
    f(events.deaths, {.name = "deaths", .about = "Reports deaths."});
    f(events.collisions, {.name = "collisions", .about = "Reports collisions."});
}

template <std::derived_from<Fields> Visitor>
void describe_record(Visitor& f, LayerRecord& layer) {
    LayerSettings& settings = layer.settings;
    f.text(settings.name, {.name = "name", .about = "For sub-emitters, trails and messages."});
    f.count(settings.capacity, {.name = "capacity",
                                .min = 1,
                                .max = max_total_capacity,
                                .about = "The most particles alive in this layer of one instance."});
    f.choice(
        settings.space, space_names,
        {.name = "space", .about = "Whether particles are left behind by the emitter, or move with it."});
    f.record(layer.look, {.name = "material", .about = "How the particles are drawn."});
    f.modules(layer.modules, {.name = "modules", .about = "What the particles do, in order."});
    f.records(settings.sub_emitters,
              {.name = "sub_emitters", .about = "Births in other layers, at this layer's events."});
    f.records(settings.trails, {.name = "trails", .about = "Layers that each particle leaves behind it."});
    f.record(settings.events, {.name = "events", .about = "What the world reports to the game."});
    f(settings.tinted_bursts,
      {.name = "tinted_bursts", .about = "Makes room now for bursts with their own tint or scale."});
}

} // namespace wick::detail::json
