#pragma once

#include <cstdint>

namespace espbench::port {

// It rises by a byte for each that is allocated; only differences mean something. The console works
// it out from free_heap(), and a port whose heap has no fixed size defines its own.
std::int64_t heap_level();

}  // namespace espbench::port
