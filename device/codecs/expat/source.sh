# shellcheck shell=bash disable=SC2034 # scripts/get-source.sh sources this.
release=https://github.com/libexpat/libexpat/archive/refs/tags/R_2_9_0.tar.gz
sha256=6e8ce7b52ebbaa423c59becc7cf1e6875c42e49228c062ac8123c10e700cec27
suite=trixie debian_tarball='expat_2.*.orig.tar.gz'
parts=(expat/COPYING expat/lib)
