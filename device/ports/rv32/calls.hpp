// What the guest asks of the PC, for both ends. The guest writes a Call and its data to QEMU's
// standard output, and waits for an Answer and its data on standard input.
#pragma once

#include <cstddef>
#include <cstdint>

#include "core/network.hpp"
#include "core/result.hpp"

namespace espbench::rv32 {

// Each stands for the port's function of that name, which the bridge carries out on the PC.
enum class Service : std::uint16_t {
    boot,  // Closes every socket. The value names the build.
    uptime_ms,
    wall_time,
    entropy,
    console_read,  // It fails once input has ended.
    console_write,
    load,   // The data is the name. The value is the size, which may exceed the room.
    store,  // The data is the name, a zero and the value.
    resolve,
    connect,  // The value is a socket.
    read,
    write,
    open_datagrams,  // The value is a socket, and the endpoint has its port.
    receive,
    send,
    close,
};

struct Call {
    Service service;
    Endpoint endpoint{};
    std::uint32_t socket = 0;
    std::uint32_t timeout_ms = 0;
    std::uint32_t size = 0;  // Of the data that follows.
    std::uint32_t room = 0;  // For the answer's data.
};

struct Answer {
    std::int64_t value = 0;  // The error's code, if the call failed.
    Endpoint endpoint{};
    bool failed = false;  // The data is then the error's cause.
    Error::Kind kind = Error::Kind::failed;
    std::uint64_t size = 0;
};

inline constexpr std::size_t kMaxCauseSize = 127;

// Both ends are little-endian, and lay these out alike because they have no padding.
static_assert(sizeof(Call) == 24 && sizeof(Answer) == 24);

}  // namespace espbench::rv32
