#!/usr/bin/env bash
# Builds the editor for browsers, as a folder that any web server can serve: scripts/web.sh [CMAKE OPTION...]
# It needs Emscripten and npm. On Debian it takes the libraries' sources from apt; elsewhere CMake downloads them.
set -euo pipefail
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

folder=$build/web
packages=(cmake ninja-build dpkg-dev libglm-dev libstb-dev nlohmann-json3-dev fonts-roboto-unhinted)
command -v emcmake >/dev/null || packages+=(emscripten)
require_packages "${packages[@]}"
require_node_modules

# fetch_sources [FILTER...]: unpacks Debian's source packages, with lists of their own, so that the system's stay as
# they are.
fetch_sources() {
    local place=$folder/sources
    mkdir -p "$place/lists/partial" "$place/cache"
    # shellcheck disable=SC2016 # apt expands them.
    apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)' 'Created-By: Packages' 'Origin: Debian' \
        'Component: main' "$@" | sort -u >"$place/sources.list"
    local apt=(apt-get -qq -o "Dir::Etc::SourceList=$place/sources.list" -o Dir::Etc::SourceParts=/dev/null
        -o "Dir::State::Lists=$place/lists" -o "Dir::Cache=$place/cache" -o APT::Sandbox::User=root)
    (cd "$place" && "${apt[@]}" update && "${apt[@]}" source imgui pugixml zlib tiff giflib >/dev/null && touch complete)
}

options=(-DCMAKE_BUILD_TYPE=Release -DCMAKE_CXX_FLAGS="-msimd128 -msse2 -fexceptions" -DWICK_BUILD_EDITOR=ON
    -DWICK_BUILD_EXAMPLES=OFF -DWICK_BUILD_TESTS=OFF -DWICK_INSTALL=OFF)
if grep -qsx ID=debian /etc/os-release; then
    [[ -f $folder/sources/complete ]] || fetch_sources || {
        say "trying again without Debian's security updates, whose sources some mirrors lack."
        fetch_sources 'Label: Debian'
    } || fail "apt could not fetch the libraries' sources."
    for library in IMGUI:imgui PUGIXML:pugixml ZLIB:zlib TIFF:tiff GIF:giflib; do
        options+=("-DFETCHCONTENT_SOURCE_DIR_${library%:*}=$(echo "$folder/sources/${library#*:}"-*/)")
    done
    # A cross compiler must not see the rest of /usr/include.
    mkdir -p "$folder/headers"
    ln -sf /usr/include/{glm,nlohmann,stb} /usr/include/stb/*.h "$folder/headers"
    options+=("-DWICK_WEB_HEADERS=$folder/headers")
    export NODE_PATH=/usr/share/nodejs
fi

emcmake cmake -S "$root" -B "$folder" -G Ninja --log-level=WARNING "${options[@]}" "$@" >&2
cmake --build "$folder" --parallel "$jobs" --target wick_editor >&2
say "the editor is in $folder/site. To try it: python3 -m http.server --bind localhost --directory $folder/site"
