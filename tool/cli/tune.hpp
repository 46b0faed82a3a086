#pragma once

#include <string>
#include <vector>

namespace espbench::cli {

struct TuneOptions {
    std::string goal = "time";
    std::vector<std::string> allowed;  // Of advice::known_consents().
    std::string output;                // The fragment's file, if not sdkconfig.GOAL here.
};
int tune(const TuneOptions& options);

}  // namespace espbench::cli
