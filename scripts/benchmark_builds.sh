#!/usr/bin/env bash
# Prints the tables of docs/building.md: how long a game's files take to compile, and how fast the game then runs.
# It takes some minutes. CXX names the compiler, and WICK_BUILD_DIR moves the build out of build/.
set -euo pipefail
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

require_packages g++ cmake ninja-build libglm-dev nlohmann-json3-dev
folder=$build/benchmark_builds
compiler=${CXX:-c++}
sources=$root/benchmarks/builds

# Prints the CPU time of a command.
seconds() {
    local TIMEFORMAT='%U %S' times
    times=$({ time "$@" >&3 2>&3; } 2>&1) || fail "this failed: $*"
    awk '{ printf "%.1f\n", $1 + $2 }' <<<"$times"
} 3>&2

# compile SOURCE TARGET [FLAG...]
compile() {
    local flags=("${@:3}")
    [[ $2 != compiled ]] || flags+=(-DWICK_COMPILED)
    seconds "$compiler" -std=c++20 -I"$root/include" "${flags[@]}" -c "$sources/$1.cpp" -o "$folder/$1.o"
}

# build_camp TARGET FLAGS [LIBRARY]
rows=()
build_camp() {
    local flags took
    read -ra flags <<<"$2"
    took=$(compile camp "$1" "${flags[@]}")
    "$compiler" "$folder/camp.o" "${@:3}" -o "$folder/camp_${#rows[@]}"
    rows+=("| \`wick::$1\` | \`$2\` | $took")
}

for type in Debug Release; do
    configure "$folder/$type" -DCMAKE_CXX_COMPILER="$compiler" -DCMAKE_BUILD_TYPE=$type \
        -DWICK_BUILD_EXAMPLES=OFF -DWICK_BUILD_TESTS=OFF >&2
    took=$(seconds cmake --build "$folder/$type" --parallel "$jobs" --target wick_compiled --clean-first)
    echo "The library builds in $took s for $type."
done

build_camp json "-O2 -DNDEBUG"
build_camp json -Og
build_camp json -O0
build_camp compiled "-O2 -DNDEBUG" "$folder/Release/src/libwick_compiled.a"
build_camp compiled -O0 "$folder/Debug/src/libwick_compiled.a"

# The builds take turns, and each figure is the least of all rounds.
for _ in 1 2 3 4; do
    for i in "${!rows[@]}"; do
        printf '%s ' "$i"
        "$folder/camp_$i" "$root/assets/effects"
    done
done >"$folder/rounds"
printf '\n%s\n%s\n' "| target | flags | compile, s | update | billboards | quads | own vertices |" "|---|---|--:|--:|--:|--:|--:|"
for i in "${!rows[@]}"; do
    awk -v build="$i" -v row="${rows[i]}" '
        $1 == build { for (c = 2; c <= 5; ++c) if (!(c in ns) || $c < ns[c]) ns[c] = $c }
        END { print row, "|", ns[2], "|", ns[3], "|", ns[4], "|", ns[5], "|" }' "$folder/rounds"
done

printf '\n%s\n%s\n' "| target | with \`wick.hpp\`, s | with \`controls.hpp\`, s |" "|---|--:|--:|"
for target in wick compiled; do
    whole=$(compile torch $target -O2 -include wick/wick.hpp)
    light=$(compile torch $target -O2)
    echo "| \`wick::$target\` | $whole | $light |"
done
