# shellcheck shell=bash disable=SC2034 # scripts/get-source.sh sources this.
release=https://github.com/jedisct1/libsodium/archive/refs/tags/1.0.22-RELEASE.tar.gz
sha256=5838bb0c3da6148c24ebe531d1ed1297de9a87aea77d426bcd99f289e681631c
suite=unstable debian_tarball='libsodium_1.0.*.orig.tar.gz'
