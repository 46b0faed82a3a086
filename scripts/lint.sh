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

# Folders that are never built, and without precompiled headers, so that a missing include shows.
# The compiler's own warnings are for the builds to give.
database=build-lint
for preset in test rv32; do
    cmake --preset $preset -B $database/$preset -DCMAKE_DISABLE_PRECOMPILE_HEADERS=ON \
        -DCMAKE_COMPILE_WARNING_AS_ERROR=OFF -DESPBENCH_WHOLE_TOOL=$(($# == 0)) --log-level=WARNING >/dev/null
done
# The tests' commands, each once, and rv32's for the files that only it compiles, as Clang takes them.
picolibc=/usr/lib/picolibc/riscv64-unknown-elf/include
jq --slurp --arg rv32 "--target=riscv32-unknown-elf -nostdlibinc -idirafter $picolibc" '
    def for_clang: sub("--specs=picolibc.specs"; $rv32)
                   | gsub(" -(misa-spec=|fno-shrink-|fno-tree-|freorder-|fstrict-volatile-)\\S*"; "");
    (.[0] | unique_by(.command | sub(" -o \\S+"; "")))
         + (.[1] | map(select(.file | test("/(ports|tests|benchmarks)/rv32/[^.]*\\.cpp$")))
                 | unique_by(.file) | map(.command |= for_clang))
    ' $database/{test,rv32}/compile_commands.json >$database/compile_commands.json

# What is built for ESP-IDF or Windows alone can be parsed only with that toolchain.
unparsed=(':!*/esp-idf/*' ':!*/esp_idf.cpp' ':!firmware/main' ':!examples/*/firmware/*' ':!*_windows.cpp')
# Mbed TLS 4's adapter can be parsed only where that is installed.
grep -q mbedtls/psa/ $database/compile_commands.json || unparsed+=(':!device/crypto/mbedtls/psa')
chosen=("$@")
(($#)) || mapfile -t chosen < <(files '*.cpp' "${unparsed[@]}")

# A file that is compiled with the rest of its folder is checked with it (cmake/unity.cmake).
mapfile -t groups < <(jq --raw-output '.[].file | select(contains("/build-lint/test/unity/"))' \
    $database/compile_commands.json)
for file in "${chosen[@]}"; do
    grep --files-with-matches --fixed-strings "\"$file\"" /dev/null "${groups[@]}" || echo "$PWD/$file"
done | sort --unique | scripts/tidy.sh $database
echo "The linters found nothing."
