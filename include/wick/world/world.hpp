#pragma once

// `World` with its constructor, and all that goes with it. The class itself is in api/world.hpp.

#include "../kernels/influence_kernels.hpp"
#include "../output/writers.hpp"
#include "../simulation/invariants.hpp"
#include "api/world.hpp"
#include "effect.hpp"

#if !defined(WICK_COMPILED)
#include "world_core.hpp"
#endif

namespace wick {
namespace detail::inline WICK_LINKAGE {

#if defined(WICK_COMPILED)
/// For the best instruction set that the library and the processor have.
MakeWorld world_maker(SameLayout layout);
#else
inline MakeWorld world_maker(SameLayout /*layout*/) { return &WorldCore::make; }
#endif

} // namespace detail::inline WICK_LINKAGE

// It is always inlined, so that the linker cannot swap it for that of a file with other macros.
WICK_INLINE World::World(const WorldSettings& settings)
    : settings_{settings},
      make_{detail::world_maker({})},
      report_{detail::checks_invariants ? &detail::assert_sound : nullptr} {}

} // namespace wick
