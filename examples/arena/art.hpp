#pragma once

#include "common/image.hpp"

namespace arena {

/// Pixels of the screen for each of the art's.
inline constexpr int art_scale = 3;

/// The cells of `figures()`, row by row.
enum class Figure { hero, hero_striding, slime, slime_squashed, slime_hit, gun, brazier, shadow, coin };
inline constexpr int figure_size = 16;
inline constexpr int figures_in_a_row = 5;

example::Image figures();

/// The whole tile map.
example::Image ground();

/// Black that is clear in the middle, to lay over the screen.
example::Image vignette();

/// Three by five pixels, as an octal digit for each row. It has only the letters that the game needs.
unsigned glyph(char letter);

} // namespace arena
