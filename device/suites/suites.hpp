#pragma once

#include <span>

#include "core/catalog.hpp"

namespace espbench::suites {

// Every suite that espbench ships, in the order in which they run.
std::span<const Suite> all();

}  // namespace espbench::suites
