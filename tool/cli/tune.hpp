#pragma once

#include <string>

namespace espbench::cli {

struct TuneOptions {
    std::string goal = "time";
    std::string output;  // The fragment's file, if not sdkconfig.GOAL here.
};
int tune(const TuneOptions& options);

}  // namespace espbench::cli
