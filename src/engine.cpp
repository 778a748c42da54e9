// The engine for the game's own flags, and the choice between that and the one for AVX2.

#include "engine.hpp"

#include <wick/description/backends.hpp>
#include <wick/world/world.hpp>

namespace wick::detail {
namespace {

/// The engine for AVX2, if there is one, it is an improvement, and the processor can run it.
std::optional<Engine> wider_engine() {
#if defined(WICK_DISPATCHES) && defined(WICK_ISA_SSE2)
    __builtin_cpu_init(); // A game may make a world before `main`.
    if (__builtin_cpu_supports("avx2")) return avx2_engine();
#endif
    return std::nullopt;
}

} // namespace

MakeWorld compiled::world_maker(SameLayout /*layout*/) {
    return wider_engine().value_or(engine_of_this_file()).make_world;
}

std::vector<Backend> compiled::compiled_backends(SameLayout /*layout*/) {
    const Backend own = engine_of_this_file().backend;
    if (const std::optional<Engine> wider = wider_engine()) return {wider->backend, own};
    return {own};
}

} // namespace wick::detail
