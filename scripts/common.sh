# Shared by the scripts. Source it; do not run it.
# shellcheck shell=bash disable=SC2034

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=${WICK_BUILD_DIR:-$root/build}
jobs=${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc 2>/dev/null || getconf _NPROCESSORS_ONLN)}

# Debian's names. EGL and Mesa let the examples draw where there is no display.
# Ubuntu 22.04 has only glad 1, so there CMake downloads glad 2, which needs Jinja2.
example_packages=(g++ cmake ninja-build libglm-dev libglfw3-dev python3-glad python3-jinja2 libstb-dev libcli11-dev
    libegl-dev libegl-mesa0 libgl1-mesa-dri)
import_packages=(libpugixml-dev libstb-dev libtiff-dev nlohmann-json3-dev zlib1g-dev)
tool_packages=(g++ cmake ninja-build libglm-dev libcli11-dev "${import_packages[@]}")
editor_packages=("${example_packages[@]}" "${import_packages[@]}" libimgui-dev libgif-dev fonts-roboto-unhinted)
test_packages=("${editor_packages[@]}" libsdl2-dev catch2 libtbb-dev git xvfb xauth xdotool glslang-tools spirv-cross)
benchmark_packages=(libcli11-dev nlohmann-json3-dev libtbb-dev libirrlicht-dev libopenscenegraph-dev
    python3-glad python3-jinja2 libegl-dev libegl-mesa0 libgl1-mesa-dri)
site_packages=(mkdocs mkdocs-material doxygen linkchecker)

say() { echo "wick: $*" >&2; }

fail() {
    say "$*"
    exit 1
}

# Installs those of the given packages that are missing. Without apt, says what is needed.
require_packages() {
    if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
        if [[ ! -d $build ]] || ! command -v cmake >/dev/null; then
            say "this is not Debian or Ubuntu, so nothing will be installed. You need a C++20 compiler,"
            say "CMake 3.21 and your system's equivalents of: $*"
            say "CMake downloads those of the libraries that are missing, but for SDL, TBB and the graphics drivers."
        fi
        command -v cmake >/dev/null || fail "cmake is not installed."
        return
    fi

    local package missing=()
    for package in "$@"; do
        [[ $(dpkg-query --show --showformat='${Status}' "$package" 2>/dev/null) == *"ok installed"* ]] ||
            [[ " ${missing[*]} " == *" $package "* ]] || missing+=("$package")
    done
    ((${#missing[@]})) || return 0

    local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=120)
    local advice="Install them as root, then try again: apt-get install ${missing[*]}"
    say "installing missing packages with apt-get: ${missing[*]}"
    if (($(id -u) != 0)); then
        command -v sudo >/dev/null || fail "there is no sudo. $advice"
        apt=(sudo "${apt[@]}")
    fi
    # One unreachable source fails the update, though the packages may well be in another.
    "${apt[@]}" update >&2 || say "apt-get update failed; trying the package lists that are there."
    "${apt[@]}" install --yes --no-install-recommends "${missing[@]}" >&2 || fail "that failed. $advice"
}

# The browser editor's zip library, and the tools that check its page.
require_node_modules() {
    command -v npm >/dev/null || require_packages npm
    [[ $root/tools/editor/web/node_modules -nt $root/tools/editor/web/package-lock.json ]] ||
        npm ci --prefix "$root/tools/editor/web" --ignore-scripts --no-audit --no-fund >&2
}

# configure FOLDER [CMAKE OPTION...]. A new folder gets Ninja, if it is installed.
configure() {
    local folder=$1
    shift
    if [[ ! -f $folder/CMakeCache.txt && -z ${CMAKE_GENERATOR:-} ]] && command -v ninja >/dev/null; then
        set -- -G Ninja "$@"
    fi
    cmake -S "$root" -B "$folder" --log-level=WARNING "$@"
}

# build_and_test FOLDER [CTEST OPTION...]
build_and_test() {
    local folder=$1
    shift
    cmake --build "$folder" --config Release --parallel "$jobs"
    ctest --test-dir "$folder" --build-config Release --parallel "$jobs" --output-on-failure \
        --no-tests=error --timeout 600 "$@"
}
