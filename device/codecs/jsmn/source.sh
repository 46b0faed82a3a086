# shellcheck shell=bash disable=SC2034 # scripts/get-source.sh sources this.
release=https://github.com/zserge/jsmn/archive/refs/tags/v1.1.0.tar.gz
sha256=5f0913a10657fe7ec8d5794ccf00a01000e3e1f2f1e1f143c34a0f7b47edcb38
suite=trixie debian_tarball='jsmn_1.1.*.orig.tar.gz'
parts=(LICENSE jsmn.h)
