#pragma once

// Makes a whole effect larger or slower. It goes by the unit of each field, so a game's own modules follow.

#include "../description/registry.hpp"
#include "../modules/emission.hpp"
#include "../modules/variety.hpp"
#include "bindings.hpp"

#include <map>

#include "../hide_macros.hpp"

namespace wick::detail {

struct Scaling {
    float size = 1;
    float time = 1;

    /// What a value of a unit such as "units/s^2" is multiplied by.
    [[nodiscard]] float factor_of(std::string_view unit) const {
        const std::size_t slash = least(unit.find('/'), unit.size());
        return part(unit.substr(0, slash)) / part(unit.substr(least(slash + 1, unit.size())));
    }

private:
    [[nodiscard]] float part(std::string_view name) const {
        if (name == "units" || name == "unit") return size;
        if (name == "s^2") return time * time;
        return name == "s" ? time : 1;
    }
};

template <class T>
void multiply(T& /*not_a_quantity*/, float /*factor*/) {}
inline void multiply(float& value, float factor) { value = value >= forever ? value : value * factor; }
inline void multiply(Vec3& value, float factor) { value *= factor; }

inline void multiply(Range& value, float factor) {
    multiply(value.min, factor);
    multiply(value.max, factor);
}

inline void multiply(Curve& curve, float factor) {
    std::vector<Curve::Key> keys{curve.keys().begin(), curve.keys().end()};
    for (Curve::Key& key : keys) multiply(key.value, factor);
    curve = Curve{keys, curve.ease()};
}

inline void multiply(Mesh& mesh, float factor) {
    std::vector<glm::vec3> vertices{mesh.vertices().begin(), mesh.vertices().end()};
    for (glm::vec3& vertex : vertices) vertex = Vec3{vertex} * factor;
    mesh = Mesh{vertices, mesh.indices()};
}

inline void multiply(Polyline& line, float factor) {
    std::vector<Polyline::Strip> strips{line.strips().begin(), line.strips().end()};
    for (Polyline::Strip& strip : strips)
        for (Vec3& point : strip) point *= factor;
    line = Polyline(strips);
}

/// A particle's size and lifespan are 1 unless a module says otherwise, so one must be there to be scaled.
template <class Module>
void make_sure_of(LayerDescription& layer, const Registry& registry, std::size_t place) {
    if (std::any_of(layer.modules.begin(), layer.modules.end(),
                    [](const ModuleDescription& one) { return one.enabled && one.as<Module>() != nullptr; }))
        return;
    if (const NamedModule* known = catalog_of(registry).find(type_key<Module>, ""))
        insert_at(layer.modules, place, registry.make(known->name));
}

/// Sizes multiply, so only the first `Size` that is on may change.
inline std::vector<const void*> further_sizes(const EffectDescription& effect) {
    std::vector<const void*> further;
    for (const LayerDescription& layer : effect.layers) {
        bool has_size = false;
        for (const ModuleDescription& module : layer.modules) {
            const bool is_size = module.as<Size>() != nullptr;
            if (module.as<SizeBetween>() != nullptr || (is_size && (has_size || !module.enabled)))
                further.push_back(&module);
            has_size = has_size || (is_size && module.enabled);
        }
    }
    return further;
}

/// A value that leaves the range of its field is kept, and the effect then says where. A parameter is scaled
/// as its first field is, and a field that needs another factor stops following it.
inline void scale_effect(EffectDescription& effect, Scaling scaling, const Registry& registry) {
    settle_bound_fields(effect);
    for (LayerDescription& layer : effect.layers) {
        if (scaling.size != 1) make_sure_of<Size>(layer, registry, SIZE_MAX);
        if (scaling.time != 1) make_sure_of<Lifespan>(layer, registry, 0);
    }
    const std::vector<const void*> left_alone = further_sizes(effect);
    std::map<std::string, float> factors;
    std::vector<std::string> loose;
    for_each_field(effect, [&](const Record& record, auto& value, const Field& field) {
        const bool stays = std::find(left_alone.begin(), left_alone.end(), record.owner) != left_alone.end();
        const float factor = stays ? 1 : scaling.factor_of(field.unit);
        if (factor != 1) multiply(value, factor);
        if (const Binding* binding = record.binding_of(field))
            if (factors.emplace(binding->parameter, factor).first->second != factor)
                loose.push_back(record.path + std::string{field.name});
    });
    for (const std::string& path : loose) static_cast<void>(effect.set(path, effect.get(path)));
    for (auto& [name, value] : effect.parameters) {
        std::vector<float> numbers(value.numbers().begin(), value.numbers().end());
        for (float& number : numbers) multiply(number, factors.emplace(name, 1).first->second);
        value = ParameterValue{numbers};
    }
    effect.prewarm *= scaling.time;
}

} // namespace wick::detail

#include "../restore_macros.hpp"
