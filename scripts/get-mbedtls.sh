#!/usr/bin/env bash
# Puts the source of Mbed TLS 3.6, the library of ESP-IDF 5.5, in .deps/mbedtls.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

version=3.6.6
sha256=8fb65fae8dcae5840f793c0a334860a411f884cc537ea290ce1c52bb64ca007a
release=https://github.com/Mbed-TLS/mbedtls/releases/download/mbedtls-$version/mbedtls-$version.tar.bz2

from_upstream() {
    curl --fail --silent --location --connect-timeout 10 --max-time 300 -o upstream.tar.bz2 "$release" &&
        [[ $(cmake -E sha256sum upstream.tar.bz2) == "$sha256 "* ]] &&
        mv upstream.tar.bz2 mbedtls.tar
}

# Debian serves only its current 3.6.x, so apt's signature stands in for a fixed hash.
from_debian() {
    command -v apt-get >/dev/null &&
        private_apt "$PWD/apt" "deb-src $(debian_mirror) trixie main" source --download-only mbedtls &&
        mv mbedtls_3.6.*.orig.tar.bz2 mbedtls.tar
}

[[ -f $deps/mbedtls/CMakeLists.txt ]] && exit 0
mkdir -p "$deps"
scratch=$(mktemp -d "$deps/download.XXXXXX")
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

say "downloading Mbed TLS $version into .deps/mbedtls"
from_upstream || {
    say "the upstream release cannot be had; taking Debian 13's source package"
    from_debian
} || die "cannot download Mbed TLS. Unpack $release as .deps/mbedtls, then try again."
mkdir source
tar -xf mbedtls.tar -C source --strip-components=1 --no-same-owner
mv source "$deps/mbedtls"
