// Runs the library's world for AVX2, whatever the processor, and fails if that is not the one that a game
// gets.

#include "../../../src/engine.hpp"

#include <wick/world/world.hpp>

int main() {
    const wick::detail::MakeWorld make = wick::detail::avx2_engine().make_world;
    make({}, nullptr)->update(0.1f, wick::detail::Workers{wick::Serial{}});
    return make == wick::detail::world_maker({}) ? 0 : 1;
}
