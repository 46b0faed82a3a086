// A chip whose access point comes only after one row, and whose network then takes some of its
// heap. The linker puts these two in the place of the port's.
#include "core/network.hpp"
#include "core/port.hpp"

namespace espbench {

Result<Endpoint> join_at_once() __asm__("__real__ZN8espbench4port12join_networkEv");
Result<Endpoint> join_late() __asm__("__wrap__ZN8espbench4port12join_networkEv");
std::optional<std::size_t> shrinking_heap() __asm__("__wrap__ZN8espbench4port9free_heapEv");

namespace {
int failures_left = 3;  // The tool asks at the start and before the first row, and then that row.
}

Result<Endpoint> join_late() {
    if (failures_left == 0) return join_at_once();
    --failures_left;
    return failure("associating", "no access point has this SSID");
}

std::optional<std::size_t> shrinking_heap() {
    return failures_left == 0 ? 150'000 : 200'000;
}

}  // namespace espbench
