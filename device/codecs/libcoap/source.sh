# shellcheck shell=bash disable=SC2034 # scripts/get-source.sh sources this.
release=https://github.com/obgm/libcoap/archive/v4.3.4.tar.gz
sha256=ae61a48c21f7b40e1442c9e1da9aab9e6f2cf0deccb02f3fed4de232a0b0522e
suite=trixie debian_package=libcoap3 debian_tarball='libcoap3_4.3.4.orig.tar.bz2'
parts=(LICENSE include src)
