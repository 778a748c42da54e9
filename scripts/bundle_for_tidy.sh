#!/usr/bin/env bash
# Joins unity files of a compile_commands.json into one: scripts/bundle_for_tidy.sh FOLDER NAME PATTERN
# clang-tidy spends most of its time on the headers of a file, so it reads ten small programs as one nearly ten
# times as fast. Each file with a `main` gets a namespace of its own, and its includes go before that.
set -euo pipefail

commands=$1/compile_commands.json
bundle=$1/$2
pattern=$3

mapfile -t sources < <(
    jq --raw-output --arg pattern "$pattern" '.[].file | select(test($pattern))' "$commands" |
        xargs -d '\n' sed -n 's/^#include "\(.*\)"$/\1/p' | sort -u
)
((${#sources[@]} > 1)) || { echo "$pattern matches nothing to join." >&2 && exit 1; }

: >"$bundle.hpp"
echo "#include \"$bundle.hpp\"" >"$bundle.cpp"
for i in "${!sources[@]}"; do
    source=${sources[i]}
    if main=$(grep -o '^int main([^)]*)' "$source"); then
        sed -n -e "s|^#include \"|&${source%/*}/|" -e '/^#include/p' "$source" |
            while read -r _ name; do
                [[ $name != \<emscripten/* ]] || continue
                [[ $name == \<* || -e ${name//\"/} ]] || name=${name/"${source%/*}/"/}
                echo "#include $name // NOLINT(readability-duplicate-include)"
            done >>"$bundle.hpp"
        echo "namespace program_$i { $main; }" >>"$bundle.hpp"
        printf 'namespace program_%s {\n#include "%s"\n}\n' "$i" "$source" >>"$bundle.cpp"
    else
        echo "#include \"$source\"" >>"$bundle.cpp"
    fi
done

# The bundle takes the place of its parts, with the definitions and search paths of them all.
jq --arg pattern "$pattern" --arg file "$bundle.cpp" '
    map(select(.file | test($pattern))) as $parts
    | map(select(.file | test($pattern) | not)) + [{
        directory: $parts[0].directory,
        file: $file,
        command: (["clang++ -std=c++20 -Wno-return-type"]
            + ([$parts[].command | scan(" (?:-[DI]|-isystem )\\S+") | select(test("/no_json$") | not)] | unique)
            + ["-c", $file] | join(" "))
    }]' "$commands" >"$commands.new"
mv "$commands.new" "$commands"
