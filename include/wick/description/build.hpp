#pragma once

#include "effect_description.hpp"
#include "options.hpp"

#if defined(WICK_COMPILED)
namespace wick::detail::inline WICK_LINKAGE {

Effect effect_from_description(const EffectDescription& description, const Catalog& catalog,
                               const MaterialIds& material_id);
EffectDescription description_from_effect(const Effect& effect);

} // namespace wick::detail::inline WICK_LINKAGE
#else
#include "builder.hpp"
#include "describe_entries.hpp"
#endif

namespace wick {

/// The effect that a description describes. If it cannot play, the effect's `error()` has the path of the
/// field, and its line if the description has one. The registry runs the modules that came from
/// `wick::layer`, once their list has been changed.
template <std::same_as<detail::Isa> Isa = detail::Isa>
[[nodiscard]] Effect build_effect(const EffectDescription& description,
                                  const detail::FileOptions<Isa>& options) {
    detail::Catalog catalog = detail::catalog_of(options.registry);
    detail::add_own_backend<Isa>(catalog);
    return detail::effect_from_description(description, catalog, options.material_id);
}

/// The same with no registry. Of the kernels, this source file compiles at most the loops that run a list.
template <std::same_as<detail::Isa> Isa = detail::Isa>
[[nodiscard]] Effect build_effect(const EffectDescription& description) {
    detail::Catalog catalog{detail::backends<Isa, false>()};
    detail::add_own_backend<Isa>(catalog);
    return detail::effect_from_description(description, catalog, {});
}

/// The description that an effect was built or loaded from. An effect that was made from a list of `Layer`s
/// gives those layers, with a copy of each module, and one that has no layers gives none.
[[nodiscard]] inline EffectDescription description_of(const Effect& effect) {
    return detail::description_from_effect(effect);
}

} // namespace wick
