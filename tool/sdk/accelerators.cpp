#include "sdk/accelerators.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "core/text.hpp"
#include "support/errors.hpp"

namespace espbench::sdk {

std::vector<AcceleratorOption> named_accelerators(std::string_view choice) {
    if (equals_ignoring_case(choice, "on") || equals_ignoring_case(choice, "off")) return {};
    std::vector<AcceleratorOption> units;
    while (!choice.empty()) {
        const std::string_view name = trim(take_until(choice, ','));
        const auto* unit = std::ranges::find_if(kAcceleratorOptions, [&](const auto& known) {
            return equals_ignoring_case(known.name, name);
        });
        if (unit == kAcceleratorOptions.end()) {
            throw BadInput(fmt::format(
                "'{}' is no accelerator. Try on, off, or some of aes,sha,mpi,ecc,gcm,ecdsa.",
                name));
        }
        units.push_back(*unit);
    }
    return units;
}

void choose_accelerators(std::string_view choice, Sdkconfig& settings) {
    if (choice.empty()) return;
    const char* all = equals_ignoring_case(choice, "on") ? "y" : "n";
    for (const AcceleratorOption& unit : kAcceleratorOptions) settings.set(unit.option, all);
    for (const AcceleratorOption& unit : named_accelerators(choice)) settings.set(unit.option, "y");
}

}  // namespace espbench::sdk
