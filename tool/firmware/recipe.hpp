// From what a user asks of a firmware to the sdkconfig that gives it.
#pragma once

#include <string>

#include "support/sdkconfig.hpp"

namespace espbench::firmware {

// What is empty or 0 stays as the user's sdkconfig, or else ESP-IDF, has it.
struct Recipe {
    unsigned cpu_mhz = 0;
    std::string accelerators{};  // "on", "off", or those to turn on: "aes,sha".
    std::string profile{};
    std::string sdkconfig{};  // The user's file.
};

// Throws BadInput for an unknown accelerator, or a file that is unreadable or for another chip.
Sdkconfig settings_for(const Recipe& recipe, const std::string& chip);

// ESP-IDF silently drops a setting that the chip cannot have. This throws BadInput instead.
void check_granted(const Recipe& recipe, const std::string& chip, const Sdkconfig& configured);

}  // namespace espbench::firmware
