#!/usr/bin/env bash
# Builds a static OpenSSL for espbench.exe, which Debian does not package, into .deps/mingw-openssl.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

prefix=$deps/mingw-openssl
[[ -d $prefix ]] && exit 0
"$root/scripts/get-source.sh" openssl

# Whoever can make a folder on C: must not be able to give the tool a setting, a module or a CA.
sealed=(no-autoload-config no-dso no-engine no-module --openssldir=/Windows/System32/ssl)
unused=(aria async bf blake2 camellia cast cmp cms comp ct dsa ec2m idea legacy md4 mdc2 ocb rc2 rc4
    rmd160 seed siphash siv sm2 sm3 sm4 srp srtp tests ts whirlpool)

scratch=$(mktemp -d "$deps/build.XXXXXX")
trap 'rm -rf "$scratch"' EXIT
recipe=$(x86_64-w64-mingw32-gcc --version | cat - "$0" "$deps/openssl/VERSION.dat" | sha256sum)
archive=mingw-openssl-${recipe%% *}.tar
cd "$scratch"

if recall "$archive" installed.tar; then
    tar -xf installed.tar --no-same-owner
else
    say "building OpenSSL for Windows into .deps/mingw-openssl"
    # What takes time in a handshake is assembly, so the C can do with -O1.
    {
        perl "$deps/openssl/Configure" mingw64 --cross-compile-prefix=x86_64-w64-mingw32- --prefix=/ \
            --libdir=lib no-shared "${sealed[@]}" "${unused[@]/#/no-}" CFLAGS=-O1 &&
            MAKEFLAGS='' make -j "$(nproc)" install_dev DESTDIR="$scratch/installed"
    } >log 2>&1 || {
        tail -n 30 log >&2
        die "OpenSSL does not build for Windows"
    }
    tar -cf installed.tar installed
    keep installed.tar "$archive"
fi
mv installed "$prefix"
