# shellcheck shell=bash disable=SC2034 # scripts/get-source.sh sources this.
release=https://github.com/wolfSSL/wolfssl/archive/refs/tags/v5.9.2-stable.tar.gz
sha256=2f4ef3d4fd387a9b3191d36a6316d69116c46ff69bb9583b6c82b36d7b8ca114
suite=unstable debian_tarball='wolfssl_5.*.orig.tar.gz'
notice="wolfSSL is under the GPL, and so is a program that links it"
