#include "ports/esp-idf/start.hpp"
#include "suites/suites.hpp"

extern "C" void app_main() {
    espbench::start(espbench::suites::all());
}
