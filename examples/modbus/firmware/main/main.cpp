#include "core/own_cases.hpp"
#include "ports/esp-idf/start.hpp"

extern "C" void app_main() {
    static constexpr espbench::Suite kSuite = espbench::declare_cases;
    espbench::start({&kSuite, 1});
}
