# shellcheck shell=bash disable=SC2034 # scripts/get-source.sh sources this.
release=https://github.com/nanopb/nanopb/archive/refs/tags/0.4.9.1.tar.gz
sha256=4575944a468718ef25f05eb01d994364650b581563089a9841986bb1e460eac3
suite=trixie debian_tarball='nanopb_0.4.*.orig.tar.gz'
parts=(LICENSE.txt pb.h pb_{common,decode,encode}.{c,h})
