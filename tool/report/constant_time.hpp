#pragma once

#include <string>

#include "advice/constant_time/verdict.hpp"

namespace espbench::report {

// For a terminal, with the answer last. Cases that fare alike share an entry. The details are each
// leak's place, and the cases that were not checked.
std::string constant_time_text(const advice::constant_time::Review& review, bool has_details);

}  // namespace espbench::report
