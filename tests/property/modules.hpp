#pragma once

// What the test knows of each module, and how it makes a random one.

#include "dice.hpp"
#include "traits.hpp"

#include <wick/description.hpp>

namespace property {

enum class Role : std::uint8_t {
    source,
    lifespan,
    start,  ///< A shape or a velocity. Its vectors are in the emitter's frame.
    cycle,  ///< It scales what the modules before it gave.
    course, ///< It steers, and its vectors are in the emitter's frame.
    motion, ///< A force, a collider or a region. Its vectors are in the space of the particles.
    look,
    beam, ///< It is all the emission and motion of a ribbon layer.
};

struct ModuleKind {
    std::string_view name;
    Role role;
    Traits traits = 0;
    /// Corrects what the general rules, which go by each field's type and unit, would make a poor test of.
    void (*tune)(wick::ModuleDescription& module, Dice& dice) = nullptr;
};

/// The stock modules, and one that raises custom events.
const wick::FileOptions& file_options();

/// One for each name in the registry. It throws if a module has not been classified.
const std::vector<ModuleKind>& module_kinds();

const ModuleKind& kind_of(const wick::ModuleDescription& module);
bool has_module(const wick::LayerDescription& layer, std::string_view name);
Traits traits_of(const wick::LayerDescription& layer);
wick::ModuleDescription random_module(const ModuleKind& kind, Dice& dice);

/// Sets a field that must exist. It stays bound if it was.
void set_field(wick::ModuleDescription& module, std::string_view field, const wick::FieldValue& value);

} // namespace property
