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
            for (NamedField& field : detail::fields_of(detail::LayerRecords{copy}.all(i)))
                fields.push_back(std::move(field));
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
        if (i == layers.size()) return detail::set_field({}, path, value);
        return detail::set_field(detail::LayerRecords{layers[i]}.all(i), path, value);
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

} // namespace wick
