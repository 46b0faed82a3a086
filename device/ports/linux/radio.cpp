#include "core/radio.hpp"

#include "core/ethernet.hpp"

namespace espbench::port {

Result<Radio*> radio() {
    return unsupported("the Linux port drives no radio: this needs a board");
}

// The PC's own network serves, whatever a network file says of a board's.
Ethernet* ethernet() {
    return nullptr;
}

Result<DeepSleep*> deep_sleep() {
    return unsupported("a process has no deep sleep: this needs a board");
}

}  // namespace espbench::port
