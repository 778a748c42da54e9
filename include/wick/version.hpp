#pragma once

// Macros, so that a game can test them with #if. CMake reads the version from these three lines.
// NOLINTBEGIN(modernize-macro-to-enum)
#define WICK_VERSION_MAJOR 0
#define WICK_VERSION_MINOR 2
#define WICK_VERSION_PATCH 0
// NOLINTEND(modernize-macro-to-enum)
