set(files buf hd hd_huffman hd_huffman_data helper mem rcbuf)
list(TRANSFORM files REPLACE ".+" "lib/nghttp2_\\0.c")
set(includes "${source}/lib/includes" "${CMAKE_CURRENT_BINARY_DIR}/nghttp2")
file(CONFIGURE OUTPUT "${CMAKE_CURRENT_BINARY_DIR}/nghttp2/nghttp2/nghttp2ver.h"
     CONTENT "#define NGHTTP2_VERSION \"1.64.0\"\n")
# Bare metal has no sockets' header, and every target is little-endian.
set(options -Dhtons=__builtin_bswap16 -Dntohs=__builtin_bswap16 -Dhtonl=__builtin_bswap32
            -Dntohl=__builtin_bswap32)
