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
# An SDK that was built from source lacks Espressif's closed Wi-Fi libraries, and cannot link Wi-Fi.
wifi=
if ! grep -qs esp_wifi_connect "$IDF_PATH/components/esp_wifi/lib/$chip/libnet80211.a"; then
    echo "Firmware: without Wi-Fi, because this ESP-IDF has no Wi-Fi libraries for $chip."
    wifi=";sdkconfig.no-wifi"
fi
for state in on off; do
    build=build-$chip-$state
    idf.py -B "$build" -DIDF_TARGET="$chip" -DSDKCONFIG="$build/sdkconfig" \
        -DSDKCONFIG_DEFAULTS="sdkconfig.defaults;sdkconfig.accelerators-$state$wifi" build
done
