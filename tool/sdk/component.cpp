#include "sdk/component.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "sdk/project.hpp"

namespace espbench::sdk {

bool component_builds_with(Version idf) {
    return std::ranges::any_of(firmware_versions(),
                               [&](Version known) { return is_same_series(known, idf); });
}

std::vector<std::string> component_lines() {
    std::vector<std::string> lines;
    for (const std::string_view hook : kHooks)
        lines.push_back(fmt::format("CONFIG_{}{}=y", kComponentPrefix, hook));
    return lines;
}

bool has_hook(const Project& project, std::string_view hook) {
    return project.value(fmt::format("{}{}", kComponentPrefix, hook)) == "y" &&
           project.value("MBEDTLS_USE_CRYPTO_ROM_IMPL") != "y" &&
           (hook != "X25519" || project.is_on("MBEDTLS_ECP_DP_CURVE25519_ENABLED"));
}

}  // namespace espbench::sdk
