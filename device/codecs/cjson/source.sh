# shellcheck shell=bash disable=SC2034 # scripts/get-source.sh sources this.
release=https://github.com/DaveGamble/cJSON/archive/refs/tags/v1.7.18.tar.gz
sha256=3aa806844a03442c00769b83e99970be70fbef03735ff898f4811dd03b9f5ee5
suite=trixie debian_tarball='cjson_1.7.*.orig.tar.gz'
parts=(LICENSE cJSON.{c,h})
