#pragma once

// Compares, lists and sets the fields of layers. See WICK_ENTRY.

#include "layer_records.hpp"

namespace wick::detail {

/// The layer that `path` leads into, or the number of layers.
inline std::size_t layer_in(const std::vector<LayerDescription>& layers, std::string_view path) {
    std::size_t i = 0;
    while (i < layers.size() && !path.starts_with(indexed("layers", i))) ++i;
    return i;
}

inline namespace WICK_LINKAGE {

// NOLINTBEGIN(misc-definitions-in-headers): they are inline, unless one file of the library includes them
WICK_ENTRY bool same_layer(const LayerDescription& a, const LayerDescription& b) {
    const auto fields = [](const LayerDescription& layer) {
        LayerDescription copy{
            .settings = layer.settings, .material = layer.material, .bindings = layer.bindings};
        return fields_of(LayerRecords{copy}.without_modules());
    };
    return a.material.id == b.material.id && has_own_id(a) == has_own_id(b) &&
           same_bindings(a.bindings, b.bindings) && same_fields(fields(a), fields(b)) &&
           a.modules == b.modules && a.settings.material_data == b.settings.material_data;
}

WICK_ENTRY std::vector<NamedField> fields_of_layers(const std::vector<LayerDescription>& layers) {
    std::vector<NamedField> fields;
    for (std::size_t i = 0; i < layers.size(); ++i) {
        LayerDescription copy = layers[i]; // A `describe` may write.
        for (NamedField& field : fields_of(LayerRecords{copy}.all(i))) fields.push_back(std::move(field));
    }
    return fields;
}

WICK_ENTRY FieldValue get_from_layers(const std::vector<LayerDescription>& layers, std::string_view path) {
    const std::size_t i = layer_in(layers, path);
    if (i == layers.size()) return {};
    LayerDescription copy = layers[i];
    return value_at(fields_of(LayerRecords{copy}.all(i)), path);
}

WICK_ENTRY std::optional<Error> set_in_layers(std::vector<LayerDescription>& layers, std::string_view path,
                                              const FieldValue& value) {
    const std::size_t i = layer_in(layers, path);
    if (i == layers.size()) return set_field({}, path, value);
    return set_field(LayerRecords{layers[i]}.all(i), path, value);
}
// NOLINTEND(misc-definitions-in-headers)

} // namespace WICK_LINKAGE
} // namespace wick::detail
