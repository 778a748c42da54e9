#pragma once

#include "every_module.hpp"

namespace bits {

struct Emitters {
    wick::Emitter<decltype(solved())> closed_form{solved(), {.seed = 3, .events = {.capacity = 16}}};
    wick::Emitter<decltype(stepped())> fused{stepped(), {.seed = 4, .events = {.capacity = 16}}};
};

/// Runs a frame with one instruction set, adds all its output to the hash, and returns the set's name.
using RunFrame = const char*(Emitters& emitters, int frame, Hash& hash);

RunFrame default_frame;
RunFrame scalar_frame;
RunFrame avx2_frame;

} // namespace bits
