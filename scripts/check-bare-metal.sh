#!/usr/bin/env bash
# Fails if the shared device code, built for RV32, calls anything that bare metal lacks.
# usage: check-bare-metal.sh ARCHIVE...
set -euo pipefail

# The port, the compiler's own helpers, the parts of picolibc that need no system, and the few
# hooks of the C++ runtime that a port supplies in a line each.
allowed='^(espbench::port::|__[a-z]+[sdt][fi][0-9]?$|__assert_func$|__cxa_(atexit|pure_virtual|guard_)'
allowed+='|__dso_handle$|operator delete\(|std::__throw_|(mem|str)[a-z]+$|v?snprintf$|(m|c)alloc$|free$'
allowed+='|(ll)?round$|floor$|ldexp$|time$|gmtime(_r)?$)'

symbols() {
    riscv64-unknown-elf-nm --demangle --format=just-symbols "$@" | sort -u
}

# Mbed TLS is judged by its own build, which fails if its configuration needs a system.
outside=$(comm -23 <(symbols --undefined-only "$@") <(symbols --defined-only "$@") |
    grep -Ev "$allowed|^(mbedtls|psa)_" || true)
if [[ -n $outside ]]; then
    printf 'The shared device code needs what bare metal lacks:\n%s\n' "$outside" >&2
    exit 1
fi
echo "The shared device code needs no operating system."
