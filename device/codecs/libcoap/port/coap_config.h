// libcoap's settings: a server on UDP and IPv4, with no security and no log.
#pragma once

#define COAP_SERVER_SUPPORT 1
#define COAP_IPV4_SUPPORT 1
#define COAP_DISABLE_TCP 1
#define COAP_MAX_LOGGING_LEVEL 0

#define HAVE_ASSERT_H 1
#define HAVE_ERRNO_H 1
#define HAVE_INTTYPES_H 1
#define HAVE_LIMITS_H 1
#define HAVE_MALLOC 1
#define HAVE_STRNLEN 1
#define PACKAGE_NAME "libcoap"
#define PACKAGE_STRING LIBCOAP_PACKAGE_STRING

// Otherwise its hash tables end the program when memory runs out.
#define HASH_NONFATAL_OOM 1

// All that this does is to keep the system's headers for sockets out, which bare metal lacks.
#define CONTIKI 1
#include "socket_types.h"
