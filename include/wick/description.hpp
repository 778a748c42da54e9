#pragma once

// Effects as values that tools can edit, and all the rest of wick but effect files. It needs no JSON.

#include "description/build.hpp"
#include "wick.hpp"
