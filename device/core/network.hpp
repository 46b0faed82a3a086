// The network, as protocols use it and as a port provides it. IPv4 only. Every wait has a limit,
// and passing it is an Error of kind timed_out.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "core/bytes.hpp"
#include "core/owned.hpp"
#include "core/result.hpp"
#include "core/text.hpp"

namespace espbench {

struct Endpoint {
    std::array<std::uint8_t, 4> address{};
    std::uint16_t port = 0;

    bool operator==(const Endpoint&) const = default;
};

// "192.0.2.1", without the port.
inline Text<15> format_address(const Endpoint& endpoint) {
    const auto& [a, b, c, d] = endpoint.address;
    return Text<15>(+a, '.', +b, '.', +c, '.', +d);
}

// A connection. Destroying it closes it.
class Stream : public Interface {
public:
    // Returns at least one byte, or 0 when the peer has closed.
    virtual Result<std::size_t> read(MutableBytes buffer) = 0;
    // Writes all of `data`.
    virtual Status write(Bytes data) = 0;
};

inline Status read_exactly(Stream& stream, MutableBytes buffer) {
    while (!buffer.empty()) {
        const std::size_t size = EB_TRY(stream.read(buffer));
        EB_TRY(require(size != 0, "reading", "the peer closed the connection"));
        buffer = buffer.subspan(size);
    }
    return {};
}

class DatagramSocket : public Interface {
public:
    struct Received {
        std::size_t size;  // A datagram longer than the buffer is cut to it.
        Endpoint sender;
    };

    [[nodiscard]] virtual std::uint16_t port() const = 0;
    virtual Result<Received> receive(MutableBytes buffer, std::uint32_t timeout_ms) = 0;
    virtual Status send(Bytes datagram, const Endpoint& receiver) = 0;
};

// Work beside the console. Destroying the task waits for its function to return.
class Task : public Interface {};

namespace port {

// Brings the network up if it is not yet, and returns the address at which peers reach this
// device. Unsupported on a target that has no network.
Result<Endpoint> join_network();

Result<Endpoint> resolve(const char* host, std::uint16_t port);

// TCP with Nagle's algorithm off. The limit applies to connecting, and to each read and write.
Result<Owned<Stream>> connect(const Endpoint& peer, std::uint32_t timeout_ms);

// `local` is an address of this device. Port 0 takes a free one, and address 0.0.0.0 takes all.
Result<Owned<DatagramSocket>> open_datagrams(const Endpoint& local);

// Unsupported on a target that has no threads.
Result<Owned<Task>> start_task(const char* name, std::size_t stack_bytes, void (*function)(void*),
                               void* argument);

}  // namespace port
}  // namespace espbench
