# shellcheck shell=bash disable=SC2034 # scripts/get-source.sh sources this.
release=https://github.com/atomicobject/heatshrink/archive/refs/tags/v0.4.1.tar.gz
sha256=7529a1c8ac501191ad470b166773364e66d9926aad632690c72c63a1dea7e9a6
suite=trixie debian_tarball='heatshrink_0.4.*.orig.tar.gz'
parts=(LICENSE heatshrink_{common,config}.h heatshrink_{decoder,encoder}.{c,h})
