#pragma once

#include <cstddef>

#include "emulator/core.hpp"

namespace espbench::emulator {

// Owns a machine's core, and observes the program on it.
class Supervisor : public Observer {
public:
    virtual Core& core() = 0;

    // The program has started again.
    virtual void restart() = 0;
    // It has made a call for the network, of the kind connect, send or read.
    virtual void note_traffic(results::Kind /*kind*/, std::size_t /*bytes*/, bool /*is_datagram*/) {
    }
};

}  // namespace espbench::emulator
