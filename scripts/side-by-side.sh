#!/usr/bin/env bash
# Runs two shell commands at once, each to its end, and fails if either does. The second takes only
# the processor time that the first leaves, and its output follows the first's.
# usage: side-by-side.sh FIRST SECOND
set -euo pipefail

held=$(mktemp)
trap 'rm -f "$held"' EXIT
# A shell starts a background job deaf to Ctrl-C.
env --default-signal=INT,QUIT nice -n 19 bash -euo pipefail -c "$2" >"$held" 2>&1 &
second=$!

failed=()
bash -euo pipefail -c "$1" || failed+=("$1")
wait $second || failed+=("$2")
cat "$held"
for command in "${failed[@]}"; do echo "FAILED: $command" >&2; done
((${#failed[@]} == 0))
