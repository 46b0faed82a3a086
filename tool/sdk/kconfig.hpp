// What Kconfig knows of a build's options, from the kconfig_menus.json that ESP-IDF writes.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace espbench::sdk {

struct KconfigOption {
    bool is_settable = false;  // Otherwise Kconfig derives it from others.
    std::string condition;     // What it depends on, as a Kconfig expression. Empty for nothing.
    std::string range;         // "1 to 17", or empty.
    std::vector<std::string> choice;  // If it is one of a choice, all of that choice's options.
};

// By name, without "CONFIG_".
using Kconfig = std::map<std::string, KconfigOption>;

// Throws BadInput.
Kconfig read_kconfig(const std::filesystem::path& menus);

}  // namespace espbench::sdk
