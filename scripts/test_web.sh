#!/usr/bin/env bash
# Builds the editor for browsers, and drives it through whole jobs in Chromium: scripts/test_web.sh
# It also compares wick::gpu on WebGL 2 with the CPU.
# WICK_CHROMIUM names the browser, and WICK_PICTURES a folder for screenshots.
set -euo pipefail
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

"$root/scripts/web.sh"
NODE_PATH=/usr/share/nodejs cmake --build "$build/web" --parallel "$jobs" --target gpu_in_browser
[[ -n ${WICK_CHROMIUM:-} ]] || require_packages chromium
WICK_SITE=$build/web/site WICK_CHROMIUM=${WICK_CHROMIUM:-$(command -v chromium)} \
    npm test --silent --prefix "$root/tools/editor/web"
