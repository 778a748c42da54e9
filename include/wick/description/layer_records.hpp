#pragma once

// The fields of a layer, as records.

#include "layer_description.hpp"

namespace wick::detail {

inline constexpr std::array<std::string_view, 2> space_names{"world", "local"};

/// Shows a count as an `int`. A negative one becomes 0, and one too large for an `int` is left as it is.
inline void describe_count(Fields& f, std::size_t& count, const Field& field) {
    const auto shown = static_cast<int>(least<std::size_t>(count, INT32_MAX));
    int value = shown;
    f(value, field);
    if (value != shown) count = static_cast<std::size_t>(most(value, 0));
}

inline void describe_settings(void* owner, Fields& f) {
    LayerSettings& settings = static_cast<LayerDescription*>(owner)->settings;
    f(settings.name, {.name = "name", .about = "For sub-emitters, trails and messages."});
    describe_count(f, settings.capacity,
                   {.name = "capacity",
                    .min = 1,
                    .max = max_capacity,
                    .about = "The most particles alive in this layer of one instance."});
    f(settings.space, {.name = "space",
                       .about = "Whether particles are left behind by the emitter, or move with it.",
                       .choices = space_names});
    f(settings.tinted_bursts,
      {.name = "tinted_bursts", .about = "Makes room now for bursts with their own tint or scale."});
    f(settings.draw_at_least_once,
      {.name = "draw_at_least_once",
       .about = "A particle that lives less than a frame is kept until it has been drawn."});
    f(settings.keep_quality, {.name = "keep_quality", .about = "A lower quality does not thin this layer."});
    f(settings.drop_on_purpose,
      {.name = "drop_on_purpose",
       .about = "Its capacity is meant as a limit, so reaching it is not reported."});
    f(settings.gpu,
      {.name = "gpu", .about = "It runs on the GPU if it can, in a world that has been given one."});
}

inline void describe_material(void* owner, Fields& f) {
    LayerDescription& layer = *static_cast<LayerDescription*>(owner);
    f(layer.settings.texture,
      {.name = "texture", .about = "A path for the game to load. wick never opens it."});
    layer.material.describe(f);
}

inline void describe_events(void* owner, Fields& f) {
    EventSettings& events = static_cast<LayerDescription*>(owner)->settings.events;
    describe_count(f, events.capacity,
                   {.name = "capacity",
                    .min = 0,
                    .max = max_capacity,
                    .about = "The most events kept from one update. With 0, none are."});
    f(events.births, {.name = "births", .about = "Reports births."});
    f(events.deaths, {.name = "deaths", .about = "Reports deaths."});
    f(events.collisions, {.name = "collisions", .about = "Reports collisions."});
}

/// The records of a layer, with paths that start within it.
struct LayerRecords {
    LayerDescription& layer;

    [[nodiscard]] Record settings() const { return {&layer, &describe_settings}; }
    [[nodiscard]] Record atlas() const { return record_of(layer.material.atlas, "material.atlas."); }
    [[nodiscard]] Record events() const { return {&layer, &describe_events, "events."}; }

    [[nodiscard]] Record material() const {
        return {&layer, &describe_material, "material.", &layer.bindings, "material."};
    }

    [[nodiscard]] Record module(std::size_t i) const {
        ModuleDescription& one = layer.modules[i];
        Record record = record_of(one, "", &one.bindings);
        record.path = indexed("modules", i) + '.' + one.name() + '.';
        return record;
    }

    [[nodiscard]] Record sub_emitter(std::size_t i) const {
        return record_of(layer.settings.sub_emitters[i], indexed("sub_emitters", i) + '.', &layer.bindings);
    }

    [[nodiscard]] Record trail(std::size_t i) const {
        return record_of(layer.settings.trails[i], indexed("trails", i) + '.', &layer.bindings);
    }

    [[nodiscard]] std::vector<Record> without_modules() const {
        std::vector<Record> records{settings(), material(), atlas(), events()};
        for (std::size_t i = 0; i < layer.settings.sub_emitters.size(); ++i)
            records.push_back(sub_emitter(i));
        for (std::size_t i = 0; i < layer.settings.trails.size(); ++i) records.push_back(trail(i));
        return records;
    }

    /// With paths that start at the effect, whose layer number `index` this is.
    [[nodiscard]] std::vector<Record> all(std::size_t index) const {
        std::vector<Record> records = without_modules();
        for (std::size_t i = 0; i < layer.modules.size(); ++i) records.push_back(module(i));
        for (Record& record : records) record.path.insert(0, indexed("layers", index) + '.');
        return records;
    }
};

} // namespace wick::detail
