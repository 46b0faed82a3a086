#include <array>

#include "ports/esp-idf/sdk_clients.hpp"
#include "ports/esp-idf/start.hpp"
#include "suites/suites.hpp"

extern "C" void app_main() {
    static constexpr std::array<espbench::Suite, 2> kSuites{espbench::suites::all_cases,
                                                            espbench::port::sdk_client_cases};
    espbench::start(kSuites);
}
