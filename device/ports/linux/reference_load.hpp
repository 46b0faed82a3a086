#pragma once

namespace espbench::port {

// For Target::time_reference_load. It takes about 5 µs, and touches no memory.
double time_reference_load();

}  // namespace espbench::port
