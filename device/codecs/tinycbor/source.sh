# shellcheck shell=bash disable=SC2034 # scripts/get-source.sh sources this.
release=https://github.com/intel/tinycbor/archive/refs/tags/v0.6.1.tar.gz
sha256=0f9944496d1143935e9c996bc6233ca0dd5451299def33ef400a409942f8f34b
suite=trixie debian_tarball='tinycbor_0.6.*.orig.tar.gz'
parts=(LICENSE src/cbor{encoder,parser}.c src/{cbor,cborinternal_p,compilersupport_p,tinycbor-version}.h)
