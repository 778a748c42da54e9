#include <wick/gpu/trace.hpp>

#include "own_modules.hpp"

void gpu_test::add_own_modules(wick::Gpu& gpu) {
    gpu.add<Cooling>().add<Glow>().add<Floor>().add<PlainPush>().add<Endless>().add<Youth>();
}
