// The PC's end of the rv32 guest's calls (device/ports/rv32/calls.hpp). The Linux port carries them
// out, so the guest has its console, its sockets and its stored settings.
#pragma once

#include <cstdint>
#include <map>

#include "core/bytes.hpp"
#include "core/network.hpp"
#include "ports/rv32/calls.hpp"

namespace espbench::rv32 {

class Bridge {
public:
    explicit Bridge(std::uint32_t build_number) : build_number_(build_number) {}

    // `reply` has the room that the call states. The answer says how much of it was filled.
    Result<Answer> serve(const Call& call, Bytes data, MutableBytes reply);

private:
    Result<Answer> serve_network(const Call& call, Bytes data, MutableBytes reply);

    std::uint32_t build_number_;
    std::uint32_t last_socket_ = 0;
    std::map<std::uint32_t, Owned<Stream>> streams_;
    std::map<std::uint32_t, Owned<DatagramSocket>> datagrams_;
};

}  // namespace espbench::rv32
