#pragma once

#include "core/catalog.hpp"

namespace espbench::suites {

// Every case that espbench ships, in the order in which they run.
void all_cases(Catalog& catalog);

}  // namespace espbench::suites
