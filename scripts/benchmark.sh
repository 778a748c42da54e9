#!/usr/bin/env bash
# Builds the benchmark and runs it: scripts/benchmark.sh [--only TEXT] [--rounds N]
# On x86-64 it needs AVX2. WICK_BUILD_DIR moves the build out of build/.
set -euo pipefail
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

require_packages g++ cmake ninja-build libglm-dev "${benchmark_packages[@]}"
folder=$build/benchmark
configure "$folder" -DCMAKE_BUILD_TYPE=Release -DWICK_BUILD_BENCHMARKS=ON -DWICK_BUILD_EXAMPLES=OFF \
    -DWICK_BUILD_TESTS=OFF >&2
cmake --build "$folder" --parallel "$jobs" >&2
"$folder/benchmarks/wick_benchmark" "$@"

(($# == 0)) || exit 0
echo
for level in -O0 -O2; do
    TIMEFORMAT="A file with one emitter compiles in %1R s at $level."
    time "${CXX:-c++}" -std=c++20 "$level" -I"$root/include" -c "$root/benchmarks/one_emitter.cpp" -o /dev/null
done 2>&1
