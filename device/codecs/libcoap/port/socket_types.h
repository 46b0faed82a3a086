// As much of POSIX's sockets as libcoap needs to compile. Every target is little-endian.
#pragma once

#include <stdint.h>

#define AF_UNSPEC 0
#define AF_INET 2
#define AF_INET6 10
#define SOCK_DGRAM 2
#define INADDR_ANY 0
#define INET6_ADDRSTRLEN 46
#define IN_MULTICAST(address) ((address) >> 28 == 0xe)
#define htons __builtin_bswap16
#define ntohs __builtin_bswap16
#define ntohl __builtin_bswap32

typedef unsigned socklen_t;
typedef uint16_t sa_family_t;

struct in_addr {
    uint32_t s_addr;
};

struct sockaddr {
    sa_family_t sa_family;
};

struct sockaddr_in {
    sa_family_t sin_family;
    uint16_t sin_port;
    struct in_addr sin_addr;
};

struct sockaddr_in6 {
    sa_family_t sin6_family;
    uint16_t sin6_port;
    uint8_t rest[24];
};

// The rest is for looking up names and joining multicast groups, which is never done.
#define IFNAMSIZ 16
#define getaddrinfo(...) (-1)
#define freeaddrinfo(list)
#define socket(...) (-1)
#define ioctl(...) (-1)
#define setsockopt(...) (-1)

int close(int);

struct addrinfo {
    int ai_flags, ai_family, ai_socktype;
    socklen_t ai_addrlen;
    struct sockaddr* ai_addr;
    struct addrinfo* ai_next;
};

struct ip_mreq {
    struct in_addr imr_multiaddr, imr_interface;
};

struct ifreq {
    char ifr_name[IFNAMSIZ];
    struct sockaddr_in ifr_addr;
};
