#!/usr/bin/env bash
# Builds one example, optimised, and runs it: scripts/run.sh [example] [its arguments]
# The example is candle unless named. WICK_BUILD_DIR moves the build out of build/.
set -euo pipefail
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

examples=$(cd "$root/examples" && echo *.cpp)
examples=${examples//.cpp/}

example=candle
if [[ $# -gt 0 && $1 != -* ]]; then
    example=$1
    shift
elif [[ ${1:-} == --help || ${1:-} == -h ]]; then
    printf 'Usage: scripts/run.sh [example] [its arguments]\nExamples: %s\n\n' "$examples"
fi
if [[ $example == */* || ! -f $root/examples/$example.cpp ]]; then
    fail "there is no example \"$example\". The examples are: $examples"
fi

require_packages "${example_packages[@]}"

options=(-DCMAKE_BUILD_TYPE=Release -DWICK_BUILD_EXAMPLES=ON -DWICK_JSON=ON)
[[ -f $build/CMakeCache.txt ]] || options+=(-DWICK_BUILD_TESTS=OFF) # They need more packages.

# The build talks on stderr, so that stdout is the example's alone.
configure "$build" "${options[@]}" >&2
cmake --build "$build" --config Release --parallel "$jobs" --target "$example" >&2

program=$build/examples/$example
[[ -x $program ]] || program=$build/examples/Release/$example # Where Xcode and Visual Studio put it.
exec "$program" "$@"
