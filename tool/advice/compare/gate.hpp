// `compare --fail-over`. It passes only what it has judged.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "advice/compare/comparison.hpp"

namespace espbench::advice::compare {

struct Regression {
    const RowComparison* row = nullptr;
    std::string what;  // "32.0 % more time", "heap_peak 1200 -> 2400"
};

struct Doubt {
    std::string_view why;                      // And what would settle it.
    std::vector<const RowComparison*> rows{};  // None if it is about the whole run.
};

// "passed", "cannot tell" or "failed".
std::string_view gate_word(Answer answer);

struct Judgement {
    std::vector<Regression> regressions;
    std::vector<Doubt> doubts;

    [[nodiscard]] Answer outcome() const;
};

// A row regresses if it fails anew, or its cost or a resource is `percent` worse. The result points
// into `comparison`.
Judgement judge(const Comparison& comparison, double percent);

}  // namespace espbench::advice::compare
