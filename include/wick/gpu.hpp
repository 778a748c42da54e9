#pragma once

// Runs layers on the GPU. It needs the target wick::gpu, and no graphics header.

#include "gpu/gl_driver.hpp"
#include "gpu/gpu.hpp"
