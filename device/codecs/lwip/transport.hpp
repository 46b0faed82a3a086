// A socket in memory, in place of lwIP's UDP and TCP. What arrives is copied into a buffer of
// lwIP's, as a driver would, and what leaves is copied out. No timer ever runs.
#pragma once

#include <cstdint>

#include <lwip/init.h>
#include <lwip/tcp.h>
#include <lwip/udp.h>

#include "codecs/output.hpp"
#include "core/bytes.hpp"

namespace espbench::codecs::lwip {

static_assert(NO_SYS, "these are the settings of the live stack, not those of port/lwipopts.h");

inline constexpr const char* kName = "lwIP " LWIP_VERSION_STRING;

// From the addresses that RFC 5737 keeps for examples.
inline constexpr ip_addr_t kOwnAddress = IPADDR4_INIT_BYTES(192, 0, 2, 7);
inline constexpr ip_addr_t kPeerAddress = IPADDR4_INIT_BYTES(192, 0, 2, 1);
inline constexpr const char* kPeerName = "192.0.2.1";

inline constexpr Error kNoBuffer = out_of_memory("receiving a packet");

struct UdpSocket : udp_pcb {
    UdpSocket() : udp_pcb{} {}

    // The next socket that an application opens is this one.
    void offer() { offered = this; }
    // From `port` of the peer. False if memory ran out.
    [[nodiscard]] bool deliver(Bytes datagram, std::uint16_t port);

    static inline UdpSocket* offered = nullptr;
    Output output;
};

struct TcpSocket : tcp_pcb {
    TcpSocket();

    // The next socket that an application opens is this one.
    void offer() { offered = this; }

    // What the peer does. A socket that the application has closed hears no more of it.
    void accept() { connected(callback_arg, this, ERR_OK); }
    void acknowledge() {
        // None of the applications looks at the number of bytes.
        if (sent != nullptr) sent(callback_arg, this, 0);
    }
    // False if memory ran out.
    [[nodiscard]] bool deliver(Bytes segment);
    void hang_up() {
        if (recv != nullptr) recv(callback_arg, this, nullptr, ERR_OK);
    }

    static inline TcpSocket* offered = nullptr;
    Output output;
};

}  // namespace espbench::codecs::lwip
