#pragma once

// `Registry` needs no JSON, and is part of <wick/description.hpp>. This path keeps older programs building.

#include "../description.hpp"
