#!/usr/bin/env bash
# Builds the editor for browsers, and drives it through whole jobs in Chromium: scripts/test_web.sh
# WICK_CHROMIUM names the browser, and WICK_PICTURES a folder for screenshots.
set -euo pipefail
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

"$root/scripts/web.sh"
[[ -n ${WICK_CHROMIUM:-} ]] || require_packages chromium
WICK_SITE=$build/web/site WICK_CHROMIUM=${WICK_CHROMIUM:-$(command -v chromium)} \
    npm test --silent --prefix "$root/tools/editor/web"
