#pragma once

// What <windows.h> does to the headers that follow it. The standard library protects only itself, by removing
// min and max when it is first included, so it goes first, with the libraries that rely on that.

#include <algorithm>
#include <chrono>
#include <cmath>
#include <filesystem>
#include <fstream>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <thread>
#include <vector>

#include <glm/glm.hpp>
#include <nlohmann/json.hpp>

// NOLINTBEGIN
#define min(a, b) (((a) < (b)) ? (a) : (b))
#define max(a, b) (((a) > (b)) ? (a) : (b))
#define near
#define far
#define small char
// NOLINTEND
