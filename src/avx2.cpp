// Built with -mavx2, and only where seal.cmake can keep its inline functions from the rest of the program.

#include "engine.hpp"

wick::detail::Engine wick::detail::avx2_engine() { return engine_of_this_file(); }
