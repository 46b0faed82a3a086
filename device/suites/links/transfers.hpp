// The bodies of the link cases. Each moves pieces of bench.bytes(), and checks every byte.
#pragma once

#include "core/bench.hpp"
#include "suites/lab/lab.hpp"

namespace espbench::suites {

Status measure_datagram_bursts(Bench& bench, const Lab& lab);
Status measure_chunked_posts(Bench& bench, const Lab& lab);
Status measure_relay(Bench& bench, const Lab& lab);

// One stream, once. A failure says at which byte it broke.
Status measure_sustained_send(Bench& bench, const Lab& lab);
Status measure_sustained_receive(Bench& bench, const Lab& lab);

}  // namespace espbench::suites
