# shellcheck shell=bash disable=SC2154 # scripts/get-providers.sh sources this.
# No Debian suite has Mbed TLS 4. Without it the other libraries still build, and CMake warns.
prefix=$deps/mbedtls4
if [[ ! -f $prefix/lib/libtfpsacrypto.a ]] && command -v micromamba >/dev/null; then
    say "installing conda-forge's Mbed TLS 4.1 into .deps/mbedtls4"
    micromamba create --quiet --yes --no-deps --prefix "$prefix" --override-channels \
        --channel conda-forge mbedtls=4.1 >&2 || say "Mbed TLS 4 cannot be had from conda-forge"
fi
