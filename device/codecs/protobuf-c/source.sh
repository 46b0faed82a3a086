# shellcheck shell=bash disable=SC2034 # scripts/get-source.sh sources this.
release=https://github.com/protobuf-c/protobuf-c/releases/download/v1.5.1/protobuf-c-1.5.1.tar.gz
sha256=20d1dc257da96f8ddff8be4dd9779215bbd0a6069ed53bbe9de38fa7629be06b
suite=trixie debian_tarball='protobuf-c_1.5.*.orig.tar.gz'
parts=(LICENSE protobuf-c/protobuf-c.{c,h})
