# A server on UDP. transport.cpp stands in for the sockets, the clock and the random numbers.
set(files address block cache debug encode hashkey layers mem net netif option pdu resource session
          str subscribe uri
          dtls notls oscore tcp ws)  # These only say that they are left out.
list(TRANSFORM files REPLACE ".+" "src/coap_\\0.c")
set(includes "${folder}/port" "${source}/include" "${CMAKE_CURRENT_BINARY_DIR}/libcoap" "${source}/include/coap3")
if(EXISTS "${source}")
    set(LIBCOAP_API_VERSION 3)
    set(LIBCOAP_VERSION 4003004)
    set(PACKAGE_STRING "libcoap 4.3.4")
    configure_file("${source}/include/coap3/coap.h.in" "${CMAKE_CURRENT_BINARY_DIR}/libcoap/coap3/coap.h" @ONLY)
endif()
