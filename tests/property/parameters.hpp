#pragma once

// The named parameters of a case's effects. A case holds only the bindings, each with a parameter of its own,
// which starts with what its field holds. So a relation or the shrinker can change a field and forget them.

#include "dice.hpp"

#include <wick/description.hpp>

namespace property {

struct BoundField {
    std::size_t layer;
    std::string path; ///< Within the layer.
    wick::Parameter parameter;
};

/// Binds a few fields of modules, materials and links.
void bind_some_fields(wick::EffectDescription& effect, Dice& dice);

std::vector<BoundField> bound_fields(const wick::EffectDescription& effect);

/// With its parameters declared, as a file has it.
wick::EffectDescription declared(const wick::EffectDescription& effect);

wick::EffectDescription unbound(wick::EffectDescription effect);

/// The same effect as `declared` gives, made with `Layer::bind`.
wick::Effect bound_in_code(const wick::EffectDescription& effect);

/// Scaling keeps a value in proportion to the scene, and commutes with turning and mirroring it.
wick::ParameterValue scaled(const wick::ParameterValue& value, float factor);

/// Puts a parameter's value into the field itself.
void set_directly(wick::EffectDescription& effect, const BoundField& field,
                  const wick::ParameterValue& value);

} // namespace property
