# shellcheck shell=bash disable=SC2034 # scripts/get-source.sh sources this.
release=https://github.com/lwip-tcpip/lwip/archive/refs/tags/STABLE-2_2_1_RELEASE.tar.gz
sha256=ce0b7461c0ad9602c376f0bf07c5eb7253b48c7bf66f011c6bf3e2a96731c539
suite=trixie debian_tarball='lwip_2.2.*.orig.tar.xz'
parts=(COPYING src/include src/apps/{mqtt,smtp,snmp,sntp} src/core/{def,dns,ipv4/ip4_addr,mem,memp,pbuf}.c)
