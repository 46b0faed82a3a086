// The sections that a build can leave out, to save flash. A section is the first word of an id.
#pragma once

#include <string_view>

#include "core/text.hpp"

// Their names, with commas between them.
#if !defined(ESPBENCH_LEFT_OUT)
#define ESPBENCH_LEFT_OUT ""
#endif

namespace espbench::suites {

// For `if constexpr`, so that nothing refers to a section's code and the linker drops it.
consteval bool is_left_out(std::string_view section, std::string_view list = ESPBENCH_LEFT_OUT) {
    while (!list.empty()) {
        if (take_until(list, ',') == section) return true;
    }
    return false;
}

inline constexpr const char* kLeftOut =
    "this firmware was built without the section: see espbench > Sections in menuconfig";

}  // namespace espbench::suites
