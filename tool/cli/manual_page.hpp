#pragma once

#include <string>
#include <string_view>

#include "cli/outline.hpp"

namespace espbench::cli {

// espbench(1), in the roff of man(7). The build saves what `espbench --manual` prints.
std::string manual_page(const Outline& program, std::string_view version);

}  // namespace espbench::cli
