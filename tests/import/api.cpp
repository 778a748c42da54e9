#include "harness/harness.hpp"
