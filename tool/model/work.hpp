// What a case's instructions are spent on, as a profiling image reports it (core/profiler.hpp).
#pragma once

#include <span>
#include <string>
#include <vector>

#include "results/model.hpp"

namespace espbench::model {

struct Work {
    std::string phase;
    std::string curve;
    std::string kind;
    double size = 0;
    double calls = 0;
    double units = 0;
    double instructions = 0;
};

// The row's member "work", less the phase "waiting". Empty if it has none.
std::vector<Work> work_of(const results::Row& row);
void set_work(results::Row& row, std::span<const Work> all);

double instructions_in(std::span<const Work> all);
// In the order of events.
results::Named<std::vector<Work>> by_phase(std::span<const Work> all);

}  // namespace espbench::model
