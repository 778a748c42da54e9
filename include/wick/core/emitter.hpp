#pragma once

// The path that release 0.1 gave `Emitter`.

#include "../emitter/emitter.hpp"
