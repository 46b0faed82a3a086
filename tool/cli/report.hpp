#pragma once

#include <optional>
#include <string>
#include <vector>

namespace espbench::cli {

struct ReportOptions {
    std::vector<std::string> files;  // A folder stands for its .json files.
    std::vector<std::string> only;
    std::string format;  // Empty for the one that the output's name implies.
    std::string output;
    bool brief = false;
    bool details = false;
    bool published = false;
    std::string chip;                 // Of the published figures. Empty means all.
    std::optional<double> data_rate;  // In bytes a second.
};
int report(const ReportOptions& asked);

}  // namespace espbench::cli
