#pragma once

// Where a source file gets its backends: it compiles one, or takes those of wick::compiled.

#include "../world/api/world_calls.hpp"
#include "catalog.hpp"

// A game's own modules have the lanes of the file that names them. A layer that has one needs stock kernels
// with the same lanes, and a file must compile those itself if its flags ask for lanes that the library may
// lack.
#if defined(WICK_COMPILED) &&                                                                                \
    (defined(WICK_FORCE_SCALAR) || (defined(WICK_ISA_AVX2) && !defined(WICK_COMPILED_AVX2)))
#define WICK_NEEDS_OWN_BACKEND
#endif

#if !defined(WICK_COMPILED) || defined(WICK_NEEDS_OWN_BACKEND)
#include "stock_backend.hpp"
#endif

namespace wick::detail::inline WICK_LINKAGE {

#if defined(WICK_COMPILED)
/// Those that the processor can run.
std::vector<Backend> compiled_backends(SameLayout layout);
#endif

template <std::same_as<Isa> I, bool WithStock>
std::vector<Backend> backends() {
#if defined(WICK_COMPILED)
    return compiled_backends({});
#else
    if constexpr (WithStock)
        return {stock_backend<I>()};
    else
        return {bare_backend<I>()};
#endif
}

/// For the calls that may bring modules whose kernels this file has compiled.
template <std::same_as<Isa> I>
void add_own_backend([[maybe_unused]] Catalog& catalog) {
#if defined(WICK_NEEDS_OWN_BACKEND)
    for (const Backend& backend : catalog.backends)
        if (backend.isa == isa_name) return;
    catalog.backends.push_back(stock_backend<I>());
#endif
}

} // namespace wick::detail::inline WICK_LINKAGE
