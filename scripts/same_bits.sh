#!/usr/bin/env bash
# Builds tests/bits/scene.cpp in many ways, and checks that all give one hash: scripts/same_bits.sh [--quick]
# --quick takes a few native builds, Arm and 32-bit x86; without it, it takes them all, and Windows and WebAssembly too.
# It needs x86-64 Debian or Ubuntu with AVX2. WICK_OTHER_GLM names a folder with another version of glm/.
set -euo pipefail
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

[[ $# == 0 || $* == --quick ]] || fail "usage: scripts/same_bits.sh [--quick]"
grep -qw avx2 /proc/cpuinfo || fail "this needs an x86-64 processor with AVX2."

avx2="-mavx2 -mfma"
# Each build is "compiler and flags". Those with fast-math must pass the scene's checks, with any hash.
builds=(
    "g++ -O2 $avx2"
    "clang++ -O3 $avx2"
    "aarch64-linux-gnu-g++ -O2 -static"
    "clang++ -O2 -ffast-math"
    "clang++ --target=i686-linux-gnu -O1 -msse2 -static"
    "g++ -O0 -DWICK_FORCE_SCALAR -fno-exceptions -fno-rtti -include tests/bits/windows_macros.hpp"
    "clang++ -O0 -DGLM_FORCE_INTRINSICS -DGLM_FORCE_DEFAULT_ALIGNED_GENTYPES"
)
packages=(g++ clang libglm-dev nlohmann-json3-dev g++-aarch64-linux-gnu g++-i686-linux-gnu qemu-user)
if (($# == 0)); then
    for compiler in g++ clang++; do
        for level in -O0 -O2 -O3; do
            builds+=("$compiler $level -DWICK_FORCE_SCALAR -mfma" "$compiler $level" "$compiler $level $avx2")
        done
    done
    builds+=(
        "g++ -O2 -ffast-math $avx2"
        "g++ -O2 -DGLM_FORCE_INTRINSICS -DGLM_FORCE_DEFAULT_ALIGNED_GENTYPES $avx2"
        "clang++ --target=aarch64-linux-gnu -O2 -static"
        "x86_64-w64-mingw32-g++-posix -O2 -static"
        "em++ -O2 -sSINGLE_FILE -sALLOW_MEMORY_GROWTH"
    )
    packages+=(g++-mingw-w64-x86-64-posix wine wine64 emscripten nodejs)
fi
[[ -z ${WICK_OTHER_GLM:-} ]] || builds+=("g++ -O0 -I$WICK_OTHER_GLM")
require_packages "${packages[@]}"

# A cross compiler must not see the rest of /usr/include.
folder=$build/same_bits
rm -rf "$folder/results"
mkdir -p "$folder/libraries" "$folder/results"
ln -sf /usr/include/glm /usr/include/nlohmann "$folder/libraries"

# Prints the hash, the instruction set and the build.
try_build() {
    local command program runner=()
    read -ra command <<<"$1"
    program=$folder/results/${1//[^A-Za-z0-9]/_}
    case $1 in
    *aarch64*) runner=(qemu-aarch64) ;;
    *i686*) runner=(qemu-i386) ;;
    *mingw*) program+=.exe runner=(env WINEDEBUG=-all "WINEPREFIX=$folder/wine" wine) ;;
    em++*) program+=.js runner=(node) ;;
    esac
    export NODE_PATH=/usr/share/nodejs
    local output="failed -"
    if "${command[@]}" -std=c++20 -Iinclude -isystem "$folder/libraries" tests/bits/scene.cpp -o "$program" >&2; then
        output=$("${runner[@]}" "$program" | tr -d '\r') || output="failed ($output)"
    fi
    printf '%-24s %s\n' "$output" "$1"
}
export -f try_build
export folder

cd "$root"
# shellcheck disable=SC2016 # The inner shell expands it.
printf '%s\n' "${builds[@]}" | awk '!seen[$0]++' |
    xargs -d '\n' -P "$jobs" -n 1 bash -o pipefail -c 'try_build "$0"' | tee "$folder/hashes"
! grep -q '^failed' "$folder/hashes" || fail "a build failed."
hashes=$(grep -v fast-math "$folder/hashes" | cut -d ' ' -f 1 | sort -u | wc -l)
((hashes == 1)) || fail "the builds gave $hashes different hashes."
say "all builds give the same bits."
