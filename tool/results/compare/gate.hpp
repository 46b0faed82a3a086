// What makes `compare --fail-over` fail.
#pragma once

#include <string>
#include <vector>

#include "results/compare/comparison.hpp"

namespace espbench::results {

struct Regression {
    const RowComparison* row = nullptr;
    std::string what;  // "32.0 % more time", "heap_peak 1200 -> 2400"
};

// A row that used to pass and does not, and a cost or a resource that grew by `percent` or more.
// The result points into `comparison`.
std::vector<Regression> regressions(const Comparison& comparison, double percent);

// As a ratio, for a row whose own samples agree. Drift can raise it above the limit.
double least_slowdown_caught(const Comparison& comparison, double percent);

}  // namespace espbench::results
