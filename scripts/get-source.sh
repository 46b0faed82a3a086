#!/usr/bin/env bash
# Puts the source of a library in .deps/NAME: the upstream release, or else Debian's source package.
# usage: get-source.sh {mbedtls|micropython|openssl|libserialport|PROVIDER|CODEC|codecs}...
# "codecs" stands for the codec libraries that every build has.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

# Sets what is known of the library $name.
look_up() {
    notice=
    debian_package=$name
    sources=(from_upstream from_debian)
    parts=() # Of the archive, if not all of it is needed.
    # shellcheck disable=SC2317 # from_debian calls it.
    as_released() { :; } # Turns Debian's source.tar into what the release has.
    # Debian serves only its current version, so apt's signature stands in for a fixed hash there, and
    # `debian_tarball` names the versions that will do.
    case $name in
    mbedtls) # The library of ESP-IDF 5.5.
        release=https://github.com/Mbed-TLS/mbedtls/releases/download/mbedtls-3.6.6/mbedtls-3.6.6.tar.bz2
        sha256=8fb65fae8dcae5840f793c0a334860a411f884cc537ea290ce1c52bb64ca007a
        suite=trixie debian_tarball='mbedtls_3.6.*.orig.tar.bz2'
        ;;
    micropython) # For its copies of littlefs and FatFs, which Debian has nowhere else.
        release=https://github.com/micropython/micropython/releases/download/v1.25.0/micropython-1.25.0.tar.xz
        sha256=9fe99ad5808e66bb40d374f5cad187c32c7d1c49cf47f72b38fd453c28c2aebe
        suite=trixie debian_tarball='micropython_1.25.*.orig.tar.xz'
        sources=(from_debian from_upstream) # Debian's leaves out every chip's SDK.
        parts=(lib/littlefs/lfs2{,_util}.{c,h} lib/oofatfs/{ff.c,ff.h,diskio.h})
        ;;
    openssl) # For espbench.exe, as is the next.
        release=https://github.com/openssl/openssl/releases/download/openssl-3.0.20/openssl-3.0.20.tar.gz
        sha256=c80a01dfc70ece4dc21168932c37739042d404d46ccc81a5986dd75314ecda6f
        suite=bookworm debian_tarball='openssl_3.0.*.orig.tar.gz'
        ;;
    libserialport)
        release=https://sigrok.org/download/source/libserialport/libserialport-0.1.2.tar.gz
        sha256=5deb92b5ca72c0347b07b786848350deca2dcfd975ce613b8e0e1d947a4b4ca9
        suite=trixie debian_tarball='libserialport_0.1.*.orig.tar.gz'
        ;;
    *)
        pin=$(provider_folder "$name")/source.sh
        known=$(dirname -- "$root"/device/*/*/source.sh | sed 's|.*/||')
        [[ -f $pin ]] ||
            die "no library is called '$name'. Try mbedtls, micropython, codecs, ${known//$'\n'/, }, openssl or libserialport"
        # shellcheck source=/dev/null
        source "$pin"
        ;;
    esac
}

from_upstream() {
    curl --fail --silent --location --connect-timeout 10 --max-time 300 -o source.tar "$release" &&
        [[ $(cmake -E sha256sum source.tar) == "$sha256 "* ]]
}

from_debian() {
    command -v apt-get >/dev/null &&
        private_apt "$scratch/apt-$suite" "deb-src $(debian_mirror) $suite main" \
            source --only-source --download-only --tar-only "$debian_package" &&
        mv "$(compgen -G "$debian_tarball")" source.tar && as_released
}

get() (
    name=$1
    look_up
    [[ -d $deps/$name || -d $root/third-party/$name ]] && exit 0
    mkdir -p "$scratch/$name/source"
    cd "$scratch/$name"

    say "downloading $name into ${deps#"$root"/}/$name"
    if [[ $notice ]]; then say "$notice"; fi
    if ! recall "$name-$sha256.tar" source.tar; then
        "${sources[0]}" || {
            say "it cannot be had ${sources[0]/_/ }; trying ${sources[1]/_/ }"
            "${sources[1]}"
        } || die "cannot download $name. Unpack $release as $deps/$name, then try again."
        keep source.tar "$name-$sha256.tar"
    fi
    tar -xf source.tar -C source --strip-components=1 --no-same-owner \
        ${parts[0]+"${parts[@]/#/$(tar -tf source.tar | sed -n '1s|/.*||p')/}"}
    mv source "$deps/$name"
)

# The libraries share apt's lists, which take longer to download than most of them.
scratch=$deps/download.$$
trap 'rm -rf "$scratch"' EXIT
for wanted in "${@:-}"; do
    if [[ $wanted != codecs ]]; then
        get "$wanted"
    else
        for codec in $(default_codecs); do get "$codec"; done
    fi
done
