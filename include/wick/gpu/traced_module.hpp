#pragma once

#include "../core/influence.hpp"
#include "../description/module_type.hpp"

namespace wick::detail {

/// The hooks of one type of module, compiled with traced lanes. It has none for `emit` or `spawn`.
struct TracedModule {
    TypeKey type;
    ModuleType hooks;
    /// For one that has been added to a world.
    InfluenceHook accelerate = nullptr;
    InfluenceHook collide = nullptr;
};

} // namespace wick::detail
