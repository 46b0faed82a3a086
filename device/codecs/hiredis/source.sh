# shellcheck shell=bash disable=SC2034 # scripts/get-source.sh sources this.
release=https://github.com/redis/hiredis/archive/refs/tags/v1.2.0.tar.gz
sha256=82ad632d31ee05da13b537c124f819eb88e18851d9cb0c30ae0552084811588c
suite=trixie debian_tarball='hiredis_1.2.*.orig.tar.gz'
parts=(COPYING {alloc,async,dict,hiredis,net,read,sds}.{c,h} {async_private,fmacros,sdsalloc,sockcompat,win32}.h)
