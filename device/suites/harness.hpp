#pragma once

#include "core/catalog.hpp"

namespace espbench::suites {

// What the harness itself adds to every figure.
void harness_cases(Catalog& catalog);

}  // namespace espbench::suites
