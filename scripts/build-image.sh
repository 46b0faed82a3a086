#!/usr/bin/env bash
# Builds the default firmware afresh, and merges it into FOLDER/espbench-CHIP.bin. A warning fails
# it, and ESP-IDF warns of a partition with less than 5 % left.
# usage: build-image.sh CHIP FOLDER
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

(($# == 2)) || die "usage: build-image.sh CHIP FOLDER"
chip=$1 folder=$2
has_idf || die "ESP-IDF's environment is not loaded"
"$root/scripts/get-source.sh" micropython codecs # The first for littlefs.
build=$(mktemp -d)
trap 'rm -rf "$build"' EXIT

idf_for() {
    idf -C "$root/firmware" -B "$build/build" -DIDF_TARGET="$chip" -DSDKCONFIG="$build/sdkconfig" "$@"
}

idf_for build 2>&1 | tee "$build/log"
# As the compiler, the linker, Kconfig and ESP-IDF's scripts spell it, and then CMake.
if grep -iE 'warning:|CMake Warning' "$build/log" >&2; then
    die "the firmware for the $chip builds with the warnings above"
fi
idf_for merge-bin
mkdir -p "$folder"
cp "$build/build/merged-binary.bin" "$folder/espbench-$chip.bin"
