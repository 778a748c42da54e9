#pragma once

#include "../world/layer.hpp"
#include "module_description.hpp"

namespace wick {

/// One layer of an effect, as a value: a `Layer` with a list of modules in place of its program.
struct LayerDescription {
    LayerSettings settings{};
    /// An `id` of 0 is taken for none: the effect then gets a hash of `settings.texture`, if there is one.
    Material material{};
    std::vector<ModuleDescription> modules{}; ///< They run in this order.
    bool keep_zero_id = false;                ///< A `material.id` of 0 is meant, though there is a texture.
    /// For the fields of its material, sub-emitters and trails, by paths such as `material.stretch` and
    /// `trails[0].per_second`. Each module holds its own.
    std::vector<Binding> bindings{};
    std::vector<SourceLine> lines{}; ///< By the same paths.
};

namespace detail {

/// The id of a material that has no other. It is a hash, so that all effects agree on it, and has its top
/// bit set, to keep clear of a game's own ids.
inline std::uint32_t default_id(std::string_view texture) {
    return texture.empty() ? 0 : hash_name(texture) | 0x80000000U;
}

/// Whether the layer gives its material an id, or leaves that to its texture.
inline bool has_own_id(const LayerDescription& layer) {
    return layer.material.id != 0 || (layer.keep_zero_id && !layer.settings.texture.empty());
}

/// Gives the material this id, as its own only if its texture would give it another.
inline void set_id(LayerDescription& layer, std::uint32_t id) {
    const bool is_default = id == default_id(layer.settings.texture);
    layer.material.id = is_default ? 0 : id;
    layer.keep_zero_id = !is_default && id == 0;
}

} // namespace detail
} // namespace wick
