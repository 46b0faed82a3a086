#!/usr/bin/env bash
# Puts actionlint, which Debian 12 lacks, in .deps/actionlint/bin, unless it is on PATH: conda-forge's
# build where there is micromamba, or else the upstream release, checked against its hash.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

version=1.7.12
prefix=$deps/actionlint
PATH=$prefix/bin:$PATH command -v actionlint >/dev/null && exit 0

from_conda_forge() {
    command -v micromamba >/dev/null &&
        micromamba create --quiet --yes --no-deps --prefix "$prefix" --override-channels \
            --channel conda-forge "actionlint=$version" >&2
}

from_upstream() {
    local system sha256 archive=$scratch/release.tar.gz
    case $(uname -sm) in
    "Linux x86_64") system=linux_amd64 sha256=8aca8db96f1b94770f1b0d72b6dddcb1ebb8123cb3712530b08cc387b349a3d8 ;;
    "Linux aarch64") system=linux_arm64 sha256=325e971b6ba9bfa504672e29be93c24981eeb1c07576d730e9f7c8805afff0c6 ;;
    *) return 1 ;;
    esac
    curl --fail --silent --location --connect-timeout 10 --max-time 300 -o "$archive" \
        "https://github.com/rhysd/actionlint/releases/download/v$version/actionlint_${version}_$system.tar.gz" &&
        [[ $(sha256sum "$archive") == "$sha256 "* ]] &&
        mkdir -p "$prefix/bin" &&
        tar -xf "$archive" -C "$prefix/bin" --no-same-owner actionlint
}

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
say "downloading actionlint into .deps/actionlint"
from_conda_forge || from_upstream || die "cannot download actionlint. Put it on PATH, then try again."
