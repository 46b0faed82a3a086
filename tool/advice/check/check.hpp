// Will this server's certificates work on these chips?
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "advice/check/charge.hpp"
#include "advice/check/heap.hpp"
#include "advice/check/verdict.hpp"
#include "lab/certificates.hpp"
#include "results/model.hpp"

namespace espbench::advice {

struct Question {
    std::vector<sdk::Project> projects;        // One sdkconfig, on each chip.
    std::optional<results::ResultFile> board;  // If set, the times come from it.

    lab::Chain chain;    // In any order. Empty if `server` is to be asked.
    std::string server;  // HOST:PORT.
    lab::Chain trusted;
    std::string name;  // The default is the server's host.
    lab::Chain client;

    HeapLeft heap;
    std::optional<Duty> duty;
};

// Throws BadInput if the server cannot be reached, or sends a chain past the limits.
Verdict check(const Question& question);

}  // namespace espbench::advice
