// `run --constant-time`, from start to file.
#pragma once

#include "advice/constant_time/verdict.hpp"
#include "runner/run.hpp"

namespace espbench::advice::constant_time {

struct SavedReview {
    Review review;
    std::filesystem::path path;
    std::string problem{};  // Why it ended early, or is not saved.
};

// Runs each of the plan's cases on rv32 as ever, and examines those that declare a secret.
SavedReview review(const runner::Plan& plan, const runner::OutputCheck& check);

}  // namespace espbench::advice::constant_time
