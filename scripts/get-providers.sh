#!/usr/bin/env bash
# Gets the optional libraries that `make build PROVIDERS=...` names.
# usage: get-providers.sh {all|none|NAME}[,...]      device/crypto/providers.txt has the names
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

known=$(awk '/^[a-z]/ { print $1 }' "$root/device/crypto/providers.txt")
choice=${*//all/$known}
for name in ${choice//,/ }; do
    folder=$(provider_folder "$name")
    if [[ $name == none || $name == mbedtls ]]; then
        continue
    elif ! grep -qxF -- "$name" <<<"$known"; then
        die "no provider is called '$name'. Try all, none, or any of: ${known//$'\n'/, }"
    elif [[ -f $folder/source.sh ]]; then
        "$root/scripts/get-source.sh" "$name"
    elif [[ -f $folder/get.sh ]]; then
        # shellcheck source=/dev/null
        source "$folder/get.sh"
    fi
done
