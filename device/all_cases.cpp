// espbench's own program, on Linux and rv32.
#include "core/own_cases.hpp"
#include "suites/suites.hpp"

void espbench::declare_cases(Catalog& catalog) {
    suites::all_cases(catalog);
}
