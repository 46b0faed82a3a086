#!/usr/bin/env bash
# Runs the targets of tests/fuzz under libFuzzer, ASan and UBSan, or only those named.
# With no time given it makes the short, seeded run that CI makes.
# usage: fuzz.sh [--seconds N] [NAME...]      ten minutes: fuzz.sh --seconds 600 NAME
#
# NAME starts from the files in tests/fuzz/seeds/NAME, if there are any. A finding is saved in
# build-test/fuzz/, and `build-test/bin/fuzz-NAME FILE` repeats it.
set -euo pipefail
cd "$(dirname "$0")/.."

limit=(-seed=1 -runs=20000 -verbosity=0)
if [[ ${1:-} == --seconds ]]; then
    limit=("-max_total_time=${2:?--seconds takes a number}")
    shift 2
fi
names=("$@")
(($#)) || mapfile -t names < <(basename --suffix=.cpp tests/fuzz/*.cpp)

scripts/setup.sh build test providers
cmake --preset test --log-level=WARNING
cmake --build --preset test --target "${names[@]/#/fuzz-}"

for name in "${names[@]}"; do
    # A fresh corpus, or the seeded run would not repeat.
    corpus=("build-test/fuzz/corpus/$name")
    rm -rf "${corpus[0]}"
    mkdir -p "${corpus[0]}"
    if [[ -d tests/fuzz/seeds/$name ]]; then corpus+=("tests/fuzz/seeds/$name"); fi
    # A signature takes a hundred times as long as another target's input.
    own_limit=("${limit[@]}")
    if [[ $name == verifiers ]]; then own_limit=("${limit[@]/runs=20000/runs=1000}"); fi
    "build-test/bin/fuzz-$name" "${own_limit[@]}" -timeout=20 -print_funcs=0 -print_final_stats=1 \
        "-artifact_prefix=build-test/fuzz/$name-" "${corpus[@]}"
done
echo "The fuzzers found nothing."
