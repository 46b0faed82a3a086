#pragma once

#include <span>

#include "core/catalog.hpp"

namespace espbench::console {

// Serves a person's commands and the tool's requests on the port's console, until input ends.
void serve(std::span<const Suite> suites);

}  // namespace espbench::console
