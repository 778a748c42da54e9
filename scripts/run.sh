#!/usr/bin/env bash
# Builds one example, optimised, and runs it: scripts/run.sh [example] [its arguments]
# Or a tool: scripts/run.sh editor [FILE], scripts/run.sh convert IN OUT.json
# The example is candle unless named. WICK_BUILD_DIR moves the build out of build/.
set -euo pipefail
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

is_cached() { grep -qs "^$1" "$build/CMakeCache.txt"; }

# build_and_run TARGET FOLDER PROGRAM [ARGUMENT...]. The build talks on stderr, so that stdout is the program's alone.
build_and_run() {
    cmake --build "$build" --config Release --parallel "$jobs" --target "$1" >&2
    local program=$build/$2/$3
    [[ -x $program ]] || program=$build/$2/Release/$3 # Where Xcode and Visual Studio put it.
    exec "$program" "${@:4}"
}

# run_tool NAME OPTION [ARGUMENT...]
run_tool() {
    local options=(-DCMAKE_BUILD_TYPE=Release "-D$2=ON")
    [[ -f $build/CMakeCache.txt ]] || options+=(-DWICK_BUILD_EXAMPLES=OFF -DWICK_BUILD_TESTS=OFF)
    # A script may run it for each of many files, so a folder that has built it is not configured again.
    if ! is_cached "$2:BOOL=ON" || [[ ! -x $build/tools/wick-$1 ]]; then
        configure "$build" "${options[@]}" >&2
    fi
    build_and_run "wick_$1" tools "wick-$1" "${@:3}"
}

if [[ ${1:-} == convert ]]; then
    require_packages "${tool_packages[@]}"
    run_tool convert WICK_BUILD_TOOLS "${@:2}"
elif [[ ${1:-} == editor ]]; then
    require_packages "${editor_packages[@]}"
    run_tool editor WICK_BUILD_EDITOR "${@:2}"
fi

examples=$(cd "$root/examples" && echo *.cpp)
examples=${examples//.cpp/}

example=candle
if [[ $# -gt 0 && $1 != -* ]]; then
    example=$1
    shift
elif [[ ${1:-} == --help || ${1:-} == -h ]]; then
    printf 'Usage: scripts/run.sh [example] [its arguments]\n       scripts/run.sh editor [FILE]\n'
    printf '       scripts/run.sh convert IN OUT.json\n'
    printf 'Examples: %s\n\n' "$examples"
fi
if [[ $example == */* || ! -f $root/examples/$example.cpp ]]; then
    fail "there is no example \"$example\". The examples are: $examples"
fi

packages=("${example_packages[@]}")
options=(-DCMAKE_BUILD_TYPE=Release -DWICK_BUILD_EXAMPLES=ON)
[[ -f $build/CMakeCache.txt ]] || options+=(-DWICK_BUILD_TESTS=OFF) # They need more packages.
if [[ $example =~ ^(sdl|arena)$ ]]; then packages+=(libsdl2-dev); fi
if [[ $example =~ ^(arena|dungeon|galaxy|player|tune)$ ]]; then
    packages+=(nlohmann-json3-dev)
    options+=(-DWICK_JSON=ON)
fi
if [[ $example == tune ]]; then
    packages+=(libimgui-dev)
    options+=(-DWICK_IMGUI=ON)
fi
if [[ $example == player || $example == tune ]]; then
    packages+=("${import_packages[@]}")
    options+=(-DWICK_IMPORT=ON)
elif ! is_cached WICK_IMPORT:; then
    options+=(-DWICK_IMPORT=OFF)
fi

require_packages "${packages[@]}"
configure "$build" "${options[@]}" >&2
build_and_run "$example" examples "$example" "$@"
