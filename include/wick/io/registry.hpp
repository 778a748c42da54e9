#pragma once

// `Registry` needs no JSON, and is part of <wick/wick.hpp>. This path keeps older programs building.

#include "../wick.hpp"
