#!/usr/bin/env bash
# Builds a small game against wick::compiled and tests it, also on processors without AVX2: scripts/test_compiled.sh
# clang takes wick from the tree, and g++ from an installed package. It needs x86-64 Linux with AVX2.
set -euo pipefail
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

grep -qw avx2 /proc/cpuinfo || fail "this needs an x86-64 processor with AVX2."
require_packages g++ clang cmake ninja-build libglm-dev nlohmann-json3-dev qemu-user
folder=$build/compiled

# build_game COMPILER [CMAKE OPTION...]
build_game() {
    cmake -S "$root/tests/compiled/game" -B "$folder/$1" --log-level=WARNING -DCMAKE_CXX_COMPILER="$1" \
        -DCMAKE_CXX_FLAGS_DEBUG=-O0 -DREFERENCE="$folder/reference" "${@:2}"
    cmake --build "$folder/$1" --config Debug --parallel "$jobs"
    ctest --test-dir "$folder/$1" --build-config Debug --parallel "$jobs" --output-on-failure --no-tests=error
}

rm -f "$folder/reference"
build_game clang++ -G Ninja -DCMAKE_BUILD_TYPE=Debug -DWICK_SOURCE="$root" -DVARIANTS=ON

configure "$folder/wick" -DWICK_BUILD_EXAMPLES=OFF -DWICK_BUILD_TESTS=OFF -DCMAKE_INSTALL_MESSAGE=NEVER
cmake --install "$folder/wick" --prefix "$folder/installed"
build_game g++ -G "Ninja Multi-Config" -DCMAKE_PREFIX_PATH="$folder/installed"
