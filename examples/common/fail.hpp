#pragma once

#include <cstdio>
#include <cstdlib>
#include <string>

namespace example {

/// Reports something the program cannot go on without, and exits with status 1.
[[noreturn]] inline void fail(const std::string& message) {
    std::fprintf(stderr, "error: %s\n", message.c_str());
    std::exit(EXIT_FAILURE);
}

} // namespace example
