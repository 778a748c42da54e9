#pragma once

// Effects as JSON files, and all the rest of wick. It needs nlohmann/json: link wick::json.

#include "io/effect_file.hpp"
