// A UDP socket in memory, in place of libcoap's I/O layer. It copies each datagram once, as a
// system's would. The clock stands still, and the random numbers are zero.
#pragma once

#include <cstdint>

extern "C" {
#include <coap3/coap_internal.h>
}

#include "codecs/output.hpp"
#include "core/bytes.hpp"

namespace espbench::codecs::libcoap {

struct Datagrams {
    Bytes arriving;
    Output leaving;
};

// From now on, the context's one endpoint finds `arriving` each time that it is asked to read.
void attach(Datagrams& datagrams, coap_context_t& context);

// Port 5683 of 192.0.2.`host`, from the addresses that RFC 5737 keeps for examples.
constexpr coap_address_t address_of(std::uint32_t host) {
    return {.size = sizeof(sockaddr_in),
            .addr = {.sin = {AF_INET, htons(COAP_DEFAULT_PORT), {ntohl(0xc0000200 + host)}}}};
}

}  // namespace espbench::codecs::libcoap
