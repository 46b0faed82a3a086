// Messages of bench.bytes() on an open connection to the lab's control service, plain or secure.
#pragma once

#include <cstddef>
#include <cstdint>

#include "core/bench.hpp"
#include "core/network.hpp"

namespace espbench::suites {

// Enough that the one round trip of a sample is a small part of it.
std::uint32_t messages_per_sample(std::size_t bytes);

// The clock stops when the lab has said that it has it all, and not when the last write returns.
Status measure_send(Bench& bench, Stream& control);
Status measure_receive(Bench& bench, Stream& control);

}  // namespace espbench::suites
