#pragma once

// `Snapshot` is in api/snapshot.hpp. This path keeps older programs building, with the names that it gave.

#include "../output/vertex.hpp"
#include "../output/view.hpp"
#include "api/snapshot.hpp"
#include "layer.hpp"
#include "types.hpp"
