#!/usr/bin/env bash
# Runs the linters on every file, or clang-tidy on the files named. --fix only formats.
set -euo pipefail
cd "$(dirname "$0")/.."

files() {
    git ls-files --cached --others --exclude-standard "$@"
}

mapfile -t sources < <(files '*.cpp' '*.hpp' '*.c' '*.h')
if [[ ${1:-} == --fix ]]; then
    exec clang-format-19 -i "${sources[@]}"
fi
clang-format-19 --dry-run --Werror "${sources[@]}"
mapfile -t scripts < <(files '*.sh' .ci/run)
shellcheck --external-sources "${scripts[@]}"
(($#)) || PATH=$PWD/.deps/actionlint/bin:$PATH actionlint .github/workflows/*.yml

cmake --preset test --log-level=WARNING >/dev/null
database=build-test/compile_commands.json
# What is built for ESP-IDF, rv32 or Windows alone can be parsed only with that toolchain.
unparsed=(':!*/esp-idf/*' ':!*/rv32/*' ':!firmware' ':!examples/*/firmware/*' ':!*_windows.cpp')
# Mbed TLS 4's adapter can be parsed only where that is installed.
grep -q mbedtls/psa/ $database || unparsed+=(':!device/crypto/mbedtls/psa')
chosen=("$@")
(($#)) || mapfile -t chosen < <(files '*.cpp' "${unparsed[@]}")

# A file that is compiled with the rest of its folder is checked with it (cmake/unity.cmake).
mapfile -t groups < <(sed -n 's|^ *"file": "\(.*/Unity/[^"]*\)".*|\1|p' $database)
for file in "${chosen[@]}"; do
    grep --files-with-matches --fixed-strings "$PWD/$file\"" /dev/null "${groups[@]}" || echo "$file"
done | sort --unique |
    xargs -d '\n' -n 1 -P "$(nproc)" clang-tidy-19 -p build-test --quiet \
        --extra-arg=-Wno-unknown-warning-option --extra-arg=-fno-caret-diagnostics
echo "The linters found nothing."
