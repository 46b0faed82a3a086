#pragma once

#include <string>

#include "results/import/import.hpp"

namespace espbench::cli {

struct ImportOptions {
    std::string log;
    std::string output;
    results::LogContext context;
};
int import_results(const ImportOptions& options);

}  // namespace espbench::cli
