#pragma once

#include <cstdint>
#include <string>

#include "results/model.hpp"

namespace espbench::report {

enum class Detail : std::uint8_t {
    compact,  // A size sweep takes one line.
    full,     // Every row has its own line, and its phases.
};

// The run as text for a terminal of 100 columns.
std::string table(const results::ResultFile& file, Detail detail);

}  // namespace espbench::report
