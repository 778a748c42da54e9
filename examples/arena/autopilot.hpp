#pragma once

#include "game.hpp"

namespace arena {

/// Plays the game: walks round the middle of the map, slows to shoot at the nearest slime, and slashes at
/// those that are close.
Intent autopilot(const Game& game);

} // namespace arena
