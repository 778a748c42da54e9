#pragma once

// For files that use a world and effects that another file has made. It has every call of `World` and
// `Instance`, and is quick to compile. To make a `World` or an `Effect`, or look into an `Effect`, include
// <wick/wick.hpp>.

#include "world/api/world.hpp"
