#pragma once

#include <cstdint>

namespace wick {

/// How a particle combines with what is behind it: covering it, or adding light to it.
enum class Blend : std::uint8_t { alpha, additive };

/// An image cut into a grid of equal frames, counted row by row from the top left.
struct Atlas {
    int columns = 1;
    int rows = 1;
};

} // namespace wick
