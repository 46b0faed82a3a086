# shellcheck shell=bash disable=SC2034 # scripts/get-source.sh sources this.
release=https://github.com/tatsuhiro-t/wslay/archive/refs/tags/release-1.1.1.tar.gz
sha256=7b9f4b9df09adaa6e07ec309b68ab376c0db2cfd916613023b52a47adfda224a
suite=trixie debian_tarball='wslay_1.1.1.orig.tar.gz'
parts=(COPYING lib/includes/wslay/wslay.h lib/wslay_{event,frame,net,queue}.{c,h})
