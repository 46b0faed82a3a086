// The subcommands, a file for each. Each returns the exit status, or throws (support/errors.hpp).
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "cli/selection.hpp"
#include "cli/target.hpp"

namespace espbench::cli {

struct RunOptions {
    TargetOptions target;
    Selection selection;
    std::string profile;
    bool quick = false;
    std::uint32_t samples = 0;
    std::string output;
    bool details = false;
};
int run(const RunOptions& options);

struct ListOptions {
    TargetOptions target;
    Selection selection;
};
int list(const ListOptions& options);

int console(const TargetOptions& options);

struct ReportOptions {
    std::vector<std::string> files;
    std::vector<std::string> only;
    std::string format = "table";
    std::string output;
    bool details = false;
};
int report(const ReportOptions& options);

}  // namespace espbench::cli
