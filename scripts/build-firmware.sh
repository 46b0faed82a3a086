#!/usr/bin/env bash
# Builds the firmware with accelerators on and off, if ESP-IDF's environment is loaded.
# usage: build-firmware.sh [CHIP]
set -euo pipefail
cd "$(dirname "$0")/../firmware"
chip=${1:-esp32}

if ! command -v idf.py >/dev/null; then
    echo "Firmware: skipped, because ESP-IDF is not installed or its export.sh was not sourced."
    exit 0
fi
for state in on off; do
    build=build-$chip-$state
    idf.py -B "$build" -DIDF_TARGET="$chip" -DSDKCONFIG="$build/sdkconfig" \
        -DSDKCONFIG_DEFAULTS="sdkconfig.defaults;sdkconfig.accelerators-$state" build
done
