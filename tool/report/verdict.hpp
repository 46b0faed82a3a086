#pragma once

#include <string>

#include "advice/check/verdict.hpp"

namespace espbench::advice {

// For a terminal of 100 columns.
std::string as_text(const Verdict& verdict);
// docs/check.md gives its members.
std::string as_json(const Verdict& verdict);

}  // namespace espbench::advice
