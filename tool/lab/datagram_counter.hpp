#pragma once

#include <bitset>
#include <cstdint>
#include <deque>

#include <asio/ip/udp.hpp>

#include "core/numbered_datagram.hpp"
#include "lab/connection.hpp"

namespace espbench::lab {

// Judges numbered datagrams, and counts them by burst. One that comes twice counts once.
class DatagramCounter {
public:
    struct Count {
        std::int64_t intact = 0;
        std::int64_t damaged = 0;
    };

    Async<> collect(asio::ip::udp::socket socket);
    // It includes those that still wait in the socket.
    Count count(std::uint32_t burst);

private:
    struct Burst {
        std::uint32_t name = 0;
        std::bitset<NumberedDatagram::kMostInABurst> intact{};
        std::int64_t damaged = 0;
    };

    void drain();
    void judge(Bytes datagram);

    asio::ip::udp::socket* socket_ = nullptr;  // collect()'s, which outlives every client.
    std::deque<Burst> bursts_;                 // The latest is first.
};

}  // namespace espbench::lab
