// What lwIP asks of a platform.
#pragma once

// Its assertions stay, as in ESP-IDF, but without their texts.
#define LWIP_PLATFORM_ASSERT(message) __builtin_trap()
#define LWIP_PLATFORM_DIAG(arguments)

// A DNS query's id and port, the same each time so that its bytes are known.
#define LWIP_RAND() 0x2b67U
