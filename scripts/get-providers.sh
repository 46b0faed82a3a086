#!/usr/bin/env bash
# Gets the optional libraries that `make build PROVIDERS=...` names.
# usage: get-providers.sh {all|none|wolfssl|libsodium|mbedtls4}[,...]
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

# No Debian suite has Mbed TLS 4. Without it the other libraries still build, and CMake warns.
get_mbedtls4() {
    local prefix=$deps/mbedtls4
    [[ -f $prefix/lib/libtfpsacrypto.a ]] && return 0
    command -v micromamba >/dev/null || return 0
    say "installing conda-forge's Mbed TLS 4.1 into .deps/mbedtls4"
    micromamba create --quiet --yes --no-deps --prefix "$prefix" --override-channels \
        --channel conda-forge mbedtls=4.1 >&2 || say "Mbed TLS 4 cannot be had from conda-forge"
}

choice=${*//all/wolfssl,libsodium,mbedtls4}
for name in ${choice//,/ }; do
    case $name in
    none | mbedtls) ;;
    wolfssl | libsodium) "$root/scripts/get-source.sh" "$name" ;;
    mbedtls4) get_mbedtls4 ;;
    *) die "no provider is called '$name'. Try all, none, or any of: wolfssl, libsodium, mbedtls4" ;;
    esac
done
