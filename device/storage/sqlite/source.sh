# shellcheck shell=bash disable=SC2034,SC2154 # scripts/get-source.sh sources this.
release=https://www.sqlite.org/2024/sqlite-autoconf-3460100.tar.gz
sha256=67d3fe6d268e6eaddcae3727fce58fcc8e9c53869bdd07a0c61e38ddf2965071
suite=trixie debian_package=sqlite3 debian_tarball='sqlite3_3.46.*.orig.tar.xz'
parts=(sqlite3.c sqlite3.h)

# Debian has the separate files, which SQLite's own makefile joins.
as_released() {
    "$root/scripts/setup.sh" sqlite-source
    mkdir tree sqlite
    tar -xf source.tar -C tree --strip-components=1 --no-same-owner
    make --silent -C sqlite -f ../tree/Makefile.linux-gcc TOP=../tree sqlite3.c >/dev/null 2>&1
    tar -cf source.tar "${parts[@]/#/sqlite/}"
}
