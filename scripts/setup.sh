#!/usr/bin/env bash
# Installs what is missing for the named jobs. --list only names a job's packages.
# usage: setup.sh {build|servers|test|peers|lint|rv32|rv32-compiler|qemu|providers|deb|windows|shipping}...
#        setup.sh {host-compiler|sqlite-source|benchmark}
#        setup.sh --list JOB
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

packages_for() {
    case $1 in
    build)
        echo g++ ccache cmake ninja-build pkgconf curl ca-certificates bzip2 xz-utils libasio-dev \
            libcli11-dev libfmt-dev libjs-chart.js libkainjow-mustache-dev libserialport-dev \
            libssl-dev nlohmann-json3-dev "$(packages_for servers)"
        ;;
    # The libraries of FreeRADIUS and mosquitto.
    servers) echo libcap2 libdlt2 libpcre3 libsystemd0 libtalloc2 libwbclient0 libwrap0 ;;
    test)
        echo clang-19 libclang-rt-19-dev lld-19 llvm-19 \
            libgmock-dev libgtest-dev librapidcheck-dev socat snmp eapoltest time \
            chromium libbenchmark-tools libxml2-utils protobuf-compiler python3-jsonschema python3-scipy \
            libnl-3-200 libnl-genl-3-200 libnl-route-3-200 # These for hostapd.
        ;;
    lint) echo clang-format-19 clang-tidy-22 git jq shellcheck ;;
    peers) echo libgensio4 libyaml-0-2 libcrypt1 libestr0 libfastjson4 libgnutls30 libpcre2-8-0 libsystemd0 openssl ;;
    host-compiler) echo cmake ninja-build g++ ;;
    rv32) echo "$(packages_for rv32-compiler) $(packages_for qemu)" ;;
    rv32-compiler) echo cmake ninja-build gcc-riscv64-unknown-elf picolibc-riscv64-unknown-elf ;;
    qemu) echo qemu-system-misc ;;
    providers) echo ca-certificates curl ;;
    sqlite-source) echo gcc make tcl ;;
    benchmark) echo fio ;;
    deb) echo dpkg-dev file ;;
    windows) echo g++-mingw-w64-x86-64-posix make perl ;;
    shipping) echo fish groff-base wine wine64 zsh ;;
    *) die "no job is called '$1'; the first lines of $0 name them" ;;
    esac
}

# None of these packages has a daemon.
install_missing() {
    local known package missing=() as_root=()
    known=$(dpkg-query --show --showformat '<${Package} ${db:Status-Status}>' "$@" 2>/dev/null) || true
    for package in "$@"; do
        [[ $known == *"<$package installed>"* ]] || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    if ((EUID != 0)); then
        command -v sudo >/dev/null || die "as root, run: apt-get install --no-install-recommends ${missing[*]}"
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
    # Where the lab tells FreeRADIUS to find its libraries.
    if [[ -d $folder.part/usr/lib/freeradius ]]; then
        mv "$folder.part"/{,usr/}lib/*-linux-*/*.so.* "$folder.part/usr/lib/freeradius"
    fi
    mv "$folder.part" "$folder"
}

# Installing a server would start it, so the lab and the tests run their own copies.
unpack_for() {
    case $1 in
    build | servers)
        # Installing libpcap would bring D-Bus's daemon.
        unpack freeradius freeradius freeradius-common libfreeradius3 libpcap0.8 libdbus-1-3
        unpack mosquitto mosquitto
        ;;
    test)
        unpack hostapd hostapd
        unpack snmpd snmpd
        ;;
    peers)
        unpack peers nginx rsyslog rsyslog-gnutls
        unpack ser2net ser2net
        ;;
    # Debian 12 has no libstdc++ for RISC-V. Arm's headers serve, without Arm's compiler.
    rv32 | rv32-compiler) unpack libstdc++ libstdc++-arm-none-eabi-dev ;;
    esac
}

get_sources_for() {
    case $1 in
    build | host-compiler | rv32 | rv32-compiler)
        # MicroPython has littlefs and FatFs, and libsodium the tuned profile's X25519.
        "$root/scripts/get-source.sh" mbedtls micropython libsodium codecs
        ;;
    providers) "$root/scripts/get-providers.sh" all ;;
    windows)
        "$root/scripts/get-source.sh" libserialport
        "$root/scripts/build-mingw-openssl.sh"
        ;;
    esac
}

if [[ ${1:-} == --list ]]; then
    packages_for "${2:-}"
    exit
fi
# All the jobs' packages at once, since each run of apt takes several seconds before it begins.
packages=()
for job in "$@"; do
    names=$(packages_for "$job")
    read -ra more <<<"$names"
    packages+=("${more[@]}")
done
if is_debian_12; then
    install_missing "${packages[@]}"
    for job in "$@"; do unpack_for "$job"; done
else
    say "packages are installed only on Debian 12. Here, have your system's equivalents of: ${packages[*]}"
fi
for job in "$@"; do get_sources_for "$job"; done
