#!/usr/bin/env bash
# Builds the examples and tests, and runs the tests: scripts/test.sh [-DOPTION=VALUE...] [CTest options]
# For example, scripts/test.sh -DWICK_WERROR=ON -R unit. It builds in build/test, or in WICK_BUILD_DIR.
set -euo pipefail
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

options=(-DCMAKE_BUILD_TYPE=Release -DWICK_BUILD_EXAMPLES=ON -DWICK_BUILD_TESTS=ON)
while [[ ${1:-} == -D?* ]]; do
    options+=("$1")
    shift
done

require_packages "${test_packages[@]}"
# The tests' build gives the examples an engine that checks itself, so scripts/run.sh must not take it over.
folder=${WICK_BUILD_DIR:-$build/test}
configure "$folder" "${options[@]}"
build_and_test "$folder" "$@"
