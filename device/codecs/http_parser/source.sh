# shellcheck shell=bash disable=SC2034 # scripts/get-source.sh sources this.
release=https://github.com/nodejs/http-parser/archive/refs/tags/v2.9.4.tar.gz
sha256=467b9e30fd0979ee301065e70f637d525c28193449e1b13fbcb1b1fab3ad224f
suite=trixie debian_package=http-parser debian_tarball='http-parser_2.9.*.orig.tar.gz'
parts=(LICENSE-MIT http_parser.{c,h})
