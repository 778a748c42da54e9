#pragma once

// For files that only use a world that another file has made: they can play effects, control them by their
// handles, update and write. It compiles quickly. Making a `World`, an `Effect` or a `Snapshot`, and looking
// into an `Effect`, take <wick/wick.hpp>.

#include "world/api/world.hpp"
