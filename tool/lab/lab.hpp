// The servers that the network cases talk to (tool/lab/README.md), on a thread of their own.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "lab/pki.hpp"

namespace espbench::lab {

class Lab {
public:
    // Listens at the IPv4 address `listen`, on the block of ports that starts at `block`, or on
    // the first that is free. Throws BadInput if it cannot.
    Lab(const Pki& pki, const std::string& listen, std::optional<std::uint16_t> block);
    Lab(const Lab&) = delete;
    Lab& operator=(const Lab&) = delete;
    ~Lab();

    [[nodiscard]] std::uint16_t block() const { return block_; }

private:
    class Servers;

    std::unique_ptr<Servers> servers_;
    std::uint16_t block_ = 0;
};

}  // namespace espbench::lab
