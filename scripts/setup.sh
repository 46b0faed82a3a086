#!/usr/bin/env bash
# Installs what is missing for the named jobs.
# usage: setup.sh {build|test|fuzz|lint|rv32}...
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

packages_for() {
    case $1 in
    build)
        echo g++ cmake ninja-build pkgconf curl ca-certificates bzip2 libasio-dev libcli11-dev \
            libfmt-dev libserialport-dev libssl-dev nlohmann-json3-dev \
            libcap2 libpcap0.8 libpcre3 libsystemd0 libtalloc2 libwbclient0 # These for FreeRADIUS.
        ;;
    test)
        echo libgmock-dev libgtest-dev librapidcheck-dev socat snmp eapoltest \
            libnl-3-200 libnl-genl-3-200 libnl-route-3-200 # These for hostapd.
        ;;
    fuzz) echo clang-19 libclang-rt-19-dev ;;
    lint) echo clang-format-19 clang-tidy-19 git shellcheck ;;
    peers) echo libcrypt1 libestr0 libfastjson4 libgnutls30 libpcre2-8-0 libsystemd0 openssl ;;
    rv32) echo gcc-riscv64-unknown-elf picolibc-riscv64-unknown-elf ;;
    *) die "no job is called '$1'; the jobs are build, test, fuzz, lint and rv32" ;;
    esac
}

is_installed() {
    [[ $(dpkg-query --show --showformat '${db:Status-Status}\n' "$1" 2>/dev/null) == installed* ]]
}

# None of these packages has a daemon.
install_missing() {
    local package missing=() as_root=()
    for package in "$@"; do
        is_installed "$package" || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    if ((EUID != 0)); then
        command -v sudo >/dev/null || die "as root, run: apt-get install ${missing[*]}"
        as_root=(sudo)
    fi
    say "installing with ${as_root[*]:+sudo }apt-get: ${missing[*]}"
    local apt=("${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300)
    # One unreachable third-party source must not stop packages that Debian serves.
    "${apt[@]}" update || say "some package lists could not be updated"
    "${apt[@]}" install --yes --no-install-recommends "${missing[@]}" >/dev/null
}

# unpack FOLDER PACKAGE...: a package's files in .deps, with none of its dependencies or scripts.
unpack() {
    local folder=$deps/$1 archive
    shift
    [[ -d $folder ]] && return 0
    say "unpacking into ${folder#"$root"/}: $*"
    rm -rf "$folder.part"
    mkdir -p "$folder.part"
    (cd "$folder.part" && private_apt "$deps/apt" "deb $(debian_mirror) bookworm main" download "$@")
    for archive in "$folder.part"/*.deb; do
        dpkg-deb --extract "$archive" "$folder.part"
        rm "$archive"
    done
    mv "$folder.part" "$folder"
}

for job in "$@"; do
    names=$(packages_for "$job")
    read -ra packages <<<"$names"
    if ! is_debian_12; then
        say "packages are installed only on Debian 12. Here, have your system's equivalents of: $names"
        continue
    fi
    install_missing "${packages[@]}"
    if [[ $job == peers ]]; then unpack peers nginx rsyslog rsyslog-gnutls; fi
    # Debian 12 has no libstdc++ for RISC-V. Arm's headers serve, without Arm's compiler.
    if [[ $job == rv32 ]]; then unpack libstdc++ libstdc++-arm-none-eabi-dev; fi
    # Installing these would start them. The lab and the tests run their own copies.
    if [[ $job == build ]]; then unpack freeradius freeradius freeradius-common libfreeradius3; fi
    if [[ $job == test ]]; then unpack hostapd hostapd; fi
    if [[ $job == test ]]; then unpack snmpd snmpd; fi
done
"$root/scripts/get-mbedtls.sh"
