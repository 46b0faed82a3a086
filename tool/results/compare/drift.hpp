// A PC's speed changes between two runs, and within each. Rows measured one after another share
// that change, and a regression of one operation is what its neighbours do not share.
#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "results/compare/ratio.hpp"

namespace espbench::results {

struct Observation {
    std::string_view operation;  // Its sizes change together, so none vouches for another.
    Ratio of_medians;
    double of_fastest = 1;  // A busy PC only ever adds time, so the fastest samples drift least.
};

struct DriftSummary {
    double shared = 1;      // The median of all the ratios.
    Interval extent{1, 1};  // The least and the most drift along the run.
    double scatter = 1;     // The factor by which a row may differ from its neighbours by chance.
};

struct Drift {
    DriftSummary summary;
    std::vector<Ratio> net;  // For each observation: its fastest samples' ratio, less the drift.
};

// `observations` are in the order measured. Nothing if there are too few operations.
std::optional<Drift> estimate_drift(std::span<const Observation> observations);

}  // namespace espbench::results
