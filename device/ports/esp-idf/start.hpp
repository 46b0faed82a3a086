#pragma once

#include <span>

#include "core/catalog.hpp"

namespace espbench {

// Starts the console on a task of its own, and returns. `suites` must outlive it.
void start(std::span<const Suite> suites);

}  // namespace espbench
