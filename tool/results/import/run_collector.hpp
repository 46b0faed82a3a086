// Sorts a log's figures, and the facts before them, into runs.
#pragma once

#include <string_view>
#include <vector>

#include "results/import/logged_run.hpp"

namespace espbench::results {

class RunCollector {
public:
    // For a line that has no figure.
    void note(std::string_view line);

    // Returns whether it is one of our operations.
    bool add(const Figure& figure, const UnmappedLine& line);
    // For a line whose figure cannot be read. A failure that follows is then not the row's before.
    void pass_over() { last_was_mapped_ = false; }

    std::vector<LoggedRun> finish();

private:
    [[nodiscard]] bool continues_run(Benchmark benchmark) const;

    std::vector<LoggedRun> runs_;  // Operations may still repeat in one.
    Facts coming_;                 // Since the last figure.
    Facts of_all_;
    bool last_was_mapped_ = false;
};

}  // namespace espbench::results
