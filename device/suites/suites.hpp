#pragma once

#include <span>

#include "core/catalog.hpp"

namespace espbench::suites {

// Every suite that espbench ships, in the order in which they run.
std::span<const Suite> all();

// The same as one suite, to put beside others.
void all_cases(Catalog& catalog);

}  // namespace espbench::suites
