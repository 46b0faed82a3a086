// The component firmware/components/mbedtls_tuning, as a project has it.
#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "sdk/versions.hpp"

namespace espbench::sdk {

class Project;

inline constexpr std::string_view kComponentPrefix = "MBEDTLS_TUNING_";
// The parts that are on once it is added. Each option's name is the prefix and one of these.
inline constexpr auto kHooks = std::to_array<std::string_view>(
    {"P256_VERIFY", "P384_VERIFY", "RSA_VERIFY", "SMALL_PRODUCTS", "X25519"});

// What the user does, and what it costs that no figure shows.
inline constexpr const char* kAddingComponent =
    "Add espbench's firmware/components/mbedtls_tuning to your project's components.";
inline constexpr const char* kPriceOfComponent =
    "About 80 kB of flash. Its verification of signatures is espbench's own code, which has had no "
    "audit.";

bool component_builds_with(Version idf);

// The lines that turn every part on.
std::vector<std::string> component_lines();

// Whether the part is asked for, and its Kconfig lets it be on.
bool has_hook(const Project& project, std::string_view hook);

}  // namespace espbench::sdk
