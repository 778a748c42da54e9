#pragma once

#include <wick/description/stock_backend.hpp>
#include <wick/world/world_core.hpp>

namespace wick::detail {

/// All of the library that runs every frame, for one instruction set.
struct Engine {
    MakeWorld make_world;
    Backend backend;
};

template <std::same_as<Isa> I = Isa>
Engine engine_of_this_file() {
    return {&WorldCore::make, stock_backend<I>()};
}

/// The only way into the code that needs AVX2.
Engine avx2_engine();

} // namespace wick::detail
