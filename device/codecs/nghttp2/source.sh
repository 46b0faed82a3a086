# shellcheck shell=bash disable=SC2034 # scripts/get-source.sh sources this.
release=https://github.com/nghttp2/nghttp2/archive/refs/tags/v1.64.0.tar.gz
sha256=b452dc69a1fcbc9375389b8b154175d8b7b125cdd713fc426774c2b79a1ebd77
suite=trixie debian_tarball='nghttp2_1.64.0.orig.tar.gz'
parts=(COPYING lib)
