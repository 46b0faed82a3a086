// Kconfig drops a setting that it cannot grant, and says nothing. This finds them.
#pragma once

#include <string>
#include <vector>

#include "sdk/recipe.hpp"

namespace espbench::sdk {

struct DeniedOption {
    std::string option;
    std::string value;  // The one that was asked for.
    std::string reason;
};

// `configured` is the sdkconfig that ESP-IDF made of the request, and `menus` its
// kconfig_menus.json. Options that the build does not have at all come last. Throws BadInput for
// bad menus.
std::vector<DeniedOption> denied_options(const Request& request, const Sdkconfig& configured,
                                         const std::filesystem::path& menus);

}  // namespace espbench::sdk
