#!/usr/bin/env bash
# Packs the images of build-image.sh, with the licence, into the archive that `espbench flash
# --image` takes. It is not compressed, so that the tool needs no library to read it.
# usage: pack-images.sh FOLDER ARCHIVE
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

(($# == 2)) || die "usage: pack-images.sh FOLDER ARCHIVE"
images=("$1"/espbench-*.bin)
[[ -f ${images[0]} ]] || die "'$1' holds no espbench-CHIP.bin"
tar --create --file "$2" --format=ustar --owner=0 --group=0 --numeric-owner \
    --directory "$1" "${images[@]##*/}" --directory "$root" LICENSE
