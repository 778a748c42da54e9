#include <wick/gpu/trace.hpp>

#include "../swell.hpp"

void v0_2::add_swell(wick::Gpu& gpu) { gpu.add<Swell>(); }
