#pragma once

#include "../world/effect.hpp"
#include "layer_description.hpp"

#if defined(WICK_COMPILED)
namespace wick::detail::inline WICK_LINKAGE {

bool same_layer(const LayerDescription& a, const LayerDescription& b);
std::vector<NamedField> fields_of_layers(const std::vector<LayerDescription>& layers);
FieldValue get_from_layers(const std::vector<LayerDescription>& layers, std::string_view path);
std::optional<Error> set_in_layers(std::vector<LayerDescription>& layers, std::string_view path,
                                   const FieldValue& value);

} // namespace wick::detail::inline WICK_LINKAGE
#else
#include "layer_entries.hpp"
#endif

namespace wick {

/// Compares all but the lines.
inline bool operator==(const LayerDescription& a, const LayerDescription& b) {
    return detail::same_layer(a, b);
}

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
    [[nodiscard]] std::vector<NamedField> fields() const { return detail::fields_of_layers(layers); }

    /// The value of a field, or an empty one if there is no such field.
    [[nodiscard]] FieldValue get(std::string_view path) const {
        return detail::get_from_layers(layers, path);
    }

    /// Sets a field and ends its binding. An unknown path or a value of another type changes nothing, and
    /// gives an error. A value out of range is kept, and `build_effect` reports it.
    [[nodiscard]] std::optional<Error> set(std::string_view path, const FieldValue& value) {
        return detail::set_in_layers(layers, path, value);
    }

    /// Compares what a save would keep, so neither `file` nor any lines.
    friend bool operator==(const EffectDescription& a, const EffectDescription& b) {
        return a.metadata == b.metadata && detail::same_value(a.prewarm, b.prewarm) &&
               a.parameters == b.parameters && a.layers == b.layers;
    }
};

} // namespace wick
