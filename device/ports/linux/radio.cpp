#include "core/radio.hpp"

namespace espbench::port {

Result<Radio*> radio() {
    return unsupported("the Linux port drives no radio: this needs a board");
}

Result<DeepSleep*> deep_sleep() {
    return unsupported("a process has no deep sleep: this needs a board");
}

}  // namespace espbench::port
