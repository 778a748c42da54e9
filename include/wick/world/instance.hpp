#pragma once

// `Instance` is in api/instance.hpp. This path keeps older programs building, with the names that it gave.

#include "../output/vertex.hpp"
#include "../output/view.hpp"
#include "api/instance.hpp"
#include "layer.hpp"
#include "types.hpp"
