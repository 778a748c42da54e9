#pragma once

#include <cmath>
#include <cstdio>

namespace v0_2 {

inline int failures = 0;

inline void expect(bool holds, const char* what) {
    if (holds) return;
    std::printf("failed: %s\n", what);
    ++failures;
}

inline bool near_to(double found, double wanted) { return std::abs(found - wanted) < 1e-3; }

void use_modules();
void use_world();
void use_descriptions();
void use_tools();
void use_gpu();

} // namespace v0_2
