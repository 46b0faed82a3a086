#!/usr/bin/env bash
# Runs the linters on every file, or clang-tidy on the files named. --fix only formats.
set -euo pipefail
cd "$(dirname "$0")/.."

files() {
    git ls-files --cached --others --exclude-standard "$@"
}

mapfile -t sources < <(files '*.cpp' '*.hpp' '*.h')
if [[ ${1:-} == --fix ]]; then
    exec clang-format-19 -i "${sources[@]}"
fi
clang-format-19 --dry-run --Werror "${sources[@]}"
mapfile -t scripts < <(files '*.sh' .ci/run)
shellcheck --external-sources "${scripts[@]}"

cmake --preset test --log-level=WARNING >/dev/null
# What includes ESP-IDF's headers can be parsed only where the SDK is installed.
(($#)) || mapfile -t units < <(files '*.cpp' ':!device/ports/esp-idf' ':!firmware')
printf '%s\0' "$@" "${units[@]}" |
    xargs -0 -n 1 -P "$(nproc)" clang-tidy-19 -p build-test --quiet \
        --extra-arg=-Wno-unknown-warning-option --extra-arg=-fno-caret-diagnostics
echo "The linters found nothing."
