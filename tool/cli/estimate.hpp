#pragma once

#include <string>
#include <vector>

#include "sdk/project.hpp"

namespace espbench::cli {

struct EstimateOptions {
    std::string counts;  // Empty for those that ship with the tool.
    std::string chip;
    sdk::ProjectOptions project;
    std::vector<std::string> only;
    std::string output;
    bool details = false;
};
int estimate(const EstimateOptions& options);

// The upkeep of the model, whose files are in `folder`.
struct ModelOptions {
    std::string folder;
    std::vector<std::string> builds;  // To count, as their files are named. None means all.
};
int count_work(const ModelOptions& options);
int fit_model(const ModelOptions& options);

}  // namespace espbench::cli
