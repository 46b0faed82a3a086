// Kconfig drops a setting that it cannot grant, and says nothing. This finds them.
#pragma once

#include <string>
#include <vector>

#include "sdk/kconfig.hpp"
#include "sdk/recipe.hpp"

namespace espbench::sdk {

struct DeniedOption {
    std::string option;
    std::string value;  // The one that was asked for.
    std::string reason;
};

// `configured` is the sdkconfig that ESP-IDF made of the request. Options that the build does not
// have at all come last.
std::vector<DeniedOption> denied_options(const Request& request, const Sdkconfig& configured,
                                         const Kconfig& kconfig);

}  // namespace espbench::sdk
