#!/usr/bin/env bash
# Runs clang-tidy on the files whose full paths are on its input. It passes over a file that has
# passed before, in any checkout, with the same content, includes, commands, settings and clang-tidy.
# usage: tidy.sh FOLDER     in the project's root; FOLDER holds compile_commands.json
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

export database=$1 passed=$cache/tidy script=$0

# Fails for a file that has no command, or that does not preprocess.
key_of() {
    local commands includes
    commands=$(mktemp)
    jq --arg file "$1" 'map(select(.file == $file))' "$database/compile_commands.json" >"$commands"
    includes=$(clang-scan-deps-22 -j 1 -format experimental-full -compilation-database "$commands" \
        2>/dev/null | jq --exit-status --raw-output '."translation-units"[].commands[]."file-deps"[]') &&
        {
            clang-tidy-22 --version | grep -v 'Host CPU'
            clang-tidy-22 --dump-config "$1" --
            cat "$script" "$commands"
            xargs -d '\n' b2sum <<<"$includes"
        } | { text=$(cat) && echo "${text//"$PWD"/}"; } | b2sum --length 256 | cut -d ' ' -f 1
    local status=$?
    rm "$commands"
    return $status
}

tidy() {
    set -o pipefail
    local key
    key=$(key_of "$1") || key=
    if [[ -z $key || ! -e $passed/$key ]]; then
        clang-tidy-22 -p "$database" --quiet "$1" || return 1
        # Unless the file was edited meanwhile.
        [[ $key && $key == "$(key_of "$1")" ]] || return 0
    fi
    touch "$passed/$key"
}
export -f key_of tidy

mkdir -p "$passed"
find "$passed" -type f -mtime +30 -delete
# shellcheck disable=SC2016 # For the inner shell.
xargs -d '\n' -r -n 1 -P "$(nproc)" bash -c 'tidy "$1"' -
