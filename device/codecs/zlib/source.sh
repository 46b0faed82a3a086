# shellcheck shell=bash disable=SC2034 # scripts/get-source.sh sources this.
release=https://github.com/madler/zlib/releases/download/v1.3.1/zlib-1.3.1.tar.gz
sha256=9a93b2b7dfdac77ceba5a558a580e74667dd6fede4585b91eefb60f03b72df23
suite=trixie debian_tarball='zlib_1.3.*.orig.tar.gz'
parts=(LICENSE adler32.c {crc32,deflate,inffast,inflate,inftrees,trees,zutil}.{c,h} {gzguts,inffixed,zconf,zlib}.h)
