#!/usr/bin/env bash
# Builds the firmware with accelerators on and off, and with every provider, if ESP-IDF's
# environment is loaded.
# usage: build-firmware.sh [CHIP]
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"
cd "$root/firmware"
chip=${1:-esp32}

if ! has_idf; then
    echo "Firmware: skipped, because ESP-IDF's environment is not loaded."
    exit 0
fi
# An SDK that was built from source lacks Espressif's closed Wi-Fi libraries, and cannot link Wi-Fi.
wifi=
if ! grep -qs esp_wifi_connect "$IDF_PATH/components/esp_wifi/lib/$chip/libnet80211.a"; then
    echo "Firmware: without Wi-Fi, because this ESP-IDF has no Wi-Fi libraries for $chip."
    wifi=";sdkconfig.no-wifi"
fi

# build NAME FRAGMENTS
build() {
    local folder=build-$chip-$1
    idf -B "$folder" -DIDF_TARGET="$chip" -DSDKCONFIG="$folder/sdkconfig" \
        -DSDKCONFIG_DEFAULTS="sdkconfig.defaults;$2$wifi" build
}

../scripts/get-source.sh micropython codecs
build on sdkconfig.accelerators-on
build off sdkconfig.accelerators-off
libraries=() fragments=
while read -r name class fragment; do
    [[ $class == program ]] || libraries+=("$name") fragments+=";$root/$fragment"
done < <(grep '^[a-z]' "$root/device/crypto/providers.txt")
../scripts/get-providers.sh "${libraries[@]}"
build providers "${fragments#;}"
