#!/usr/bin/env bash
# Builds the manual as a site that any web server can serve, and checks its links: scripts/site.sh [--no-editor]
# It has a search, the API reference and, unless that is left out, the editor for browsers.
set -euo pipefail
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

[[ $# == 0 || $* == --no-editor ]] || fail "usage: scripts/site.sh [--no-editor]"
require_packages "${site_packages[@]}"
folder=$build/site
pages=$folder/pages
rm -rf "$folder"
mkdir -p "$pages/editor"
cd "$root"
cp --parents -r README.md LICENSE docs assets/effects/README.md "$pages"
cp docs/site/mkdocs.yml "$folder"

printf '%s\n' "@INCLUDE = docs/site/Doxyfile" "HTML_OUTPUT = \"$pages/reference\"" | doxygen -

if (($# == 0)); then
    scripts/web.sh
    cp -r "$build/web/site/." "$pages/editor"
else
    echo '<!DOCTYPE html><title>wick</title>This copy of the site was built without the editor.' >"$pages/editor/index.html"
fi

mkdocs build --strict --config-file "$folder/mkdocs.yml" --site-dir "$folder/html"
# Under root, linkchecker becomes the user nobody, who may not be able to reach the build.
copy=$(mktemp -d)
trap 'rm -rf "$copy"' EXIT
cp -r "$folder/html/." "$copy"
chmod -R a+rX "$copy"
linkchecker --no-status --threads 0 --config docs/site/linkcheckerrc "$copy/index.html" >"$folder/links" ||
    { cat "$folder/links" && fail "the manual has broken links."; }
say "the site is in $folder/html. To read it: python3 -m http.server --bind localhost --directory $folder/html"
