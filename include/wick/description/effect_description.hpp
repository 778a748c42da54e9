#pragma once

#include "../world/effect.hpp"
#include "layer_description.hpp"

namespace wick {

/// An effect as a plain value, for everything that makes or changes effects while a program runs: files,
/// importers and editors. An `Effect` is checked, compiled and frozen; a description may be incomplete or
/// wrong, and `build_effect` says whether it can play. Copies are deep, so undo is a list of copies.
///
/// A path names a field as it lies in a file, such as `layers[0].material.blend` or
/// `layers[0].modules[2].sphere.radius`. Errors and warnings carry the same paths.
struct EffectDescription {
    std::vector<LayerDescription> layers{};
    std::vector<Parameter> parameters{}; ///< With their defaults.
    std::string metadata{};              ///< Becomes `Effect::metadata()`.
    std::string file{};                  ///< Where it was written, in UTF-8, for messages. It may be empty.
    std::vector<SourceLine>
        lines{};       ///< For `layers`, `prewarm` and each parameter, as in `parameters.radius`.
    float prewarm = 0; ///< Becomes `Effect::prewarm()`.

    /// A copy of each field of each layer and module.
    [[nodiscard]] std::vector<NamedField> fields() const {
        std::vector<NamedField> fields;
        for (std::size_t i = 0; i < layers.size(); ++i) {
            LayerDescription copy = layers[i]; // A `describe` may write.
            for (const detail::Record& record : detail::LayerRecords{copy}.all(i))
                detail::FieldLister::append(record, fields);
        }
        return fields;
    }

    /// The value of a field, or an empty one if there is no such field.
    [[nodiscard]] FieldValue get(std::string_view path) const {
        const std::size_t i = layer_in(path);
        if (i == layers.size()) return {};
        LayerDescription copy = layers[i];
        return detail::value_at(detail::fields_of(detail::LayerRecords{copy}.all(i)), path);
    }

    /// Sets a field and ends its binding. An unknown path or a value of another type changes nothing, and
    /// gives an error. A value out of range is kept, and `build_effect` reports it.
    [[nodiscard]] std::optional<Error> set(std::string_view path, const FieldValue& value) {
        const std::size_t i = layer_in(path);
        if (i == layers.size()) return detail::FieldSetter::set({}, path, value);
        return detail::FieldSetter::set(detail::LayerRecords{layers[i]}.all(i), path, value);
    }

    /// Compares what a save would keep, so neither `file` nor any lines.
    friend bool operator==(const EffectDescription& a, const EffectDescription& b) {
        return a.metadata == b.metadata && detail::same_value(a.prewarm, b.prewarm) &&
               a.parameters == b.parameters && a.layers == b.layers;
    }

private:
    /// The layer that `path` leads into, or the number of layers.
    [[nodiscard]] std::size_t layer_in(std::string_view path) const {
        std::size_t i = 0;
        while (i < layers.size() && !path.starts_with(detail::indexed("layers", i))) ++i;
        return i;
    }
};

namespace detail {

inline LayerDescription describe_layer(const Layer& layer) {
    struct Collector final : ModuleVisitor {
        const Layer& layer;
        LayerDescription result{layer.settings, layer.material};

        explicit Collector(const Layer& described) : layer{described} {}

        void operator()(const ModuleRef& module) override {
            result.modules.push_back(ModuleAccess::make(snake_case(module.name), AnyModule{module},
                                                        module.kernels != nullptr ? nullptr : layer.program));
        }
    } collector{layer};
    if (layer.program) layer.program->list(collector);
    set_id(collector.result, layer.material.id);
    collector.result.material.data = {}; // It points into the effect.
    return std::move(collector.result);
}

inline void describe_parameters(const ParameterPlan& plan, EffectDescription& description) {
    description.parameters = plan.parameters;
    for (const BoundRecord& record : plan.records) {
        LayerDescription& layer = description.layers[record.layer];
        const bool is_module = record.kind == BoundRecord::Kind::module;
        for (const FieldSource& field : record.fields)
            if (field.parameter != FieldSource::unbound)
                (is_module ? layer.modules[record.index].bindings : layer.bindings)
                    .push_back({(is_module ? "" : record.path) + std::string{field.name},
                                plan.parameters[field.parameter].name});
    }
}

} // namespace detail

/// The description that an effect was built or loaded from. An effect that was made from a list of `Layer`s
/// gives those layers, with a copy of each module, and one that has no layers gives none.
[[nodiscard]] inline EffectDescription description_of(const Effect& effect) {
    if (const auto* source = detail::source_of(*detail::EffectAccess::plan_of(effect))) return *source;
    EffectDescription description{.metadata = effect.metadata(), .prewarm = effect.prewarm()};
    for (const Layer& layer : effect.layers()) description.layers.push_back(detail::describe_layer(layer));
    detail::describe_parameters(detail::parameters_in(*detail::EffectAccess::plan_of(effect)), description);
    return description;
}

} // namespace wick
