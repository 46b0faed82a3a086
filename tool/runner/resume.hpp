// Going on with a run that ended early.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "results/model.hpp"
#include "runner/schedule.hpp"
#include "runner/selection.hpp"

namespace espbench::cli {

// What a run was asked for. Its file keeps that, as the run's member "request".
struct Request {
    Selection selection;
    std::uint32_t samples = 0;
    std::string server;
};

void record(const Request& request, results::Run& run);

// Loads the file, and fills in from it what `request` leaves open. Throws BadInput unless its rows
// and the new ones would be of one build, at one clock, against one server.
results::ResultFile take_up(const std::filesystem::path& path, const results::Run& device,
                            Request& request);

// Null if the file has none for that case.
const results::Row* find_row(const results::ResultFile& file, const link::CaseEntry& entry);

// Those with no row in the file, and then those whose row is not ok or lacks rounds.
std::vector<link::CaseEntry> unfinished(std::vector<link::CaseEntry> cases,
                                        const results::ResultFile& file, const RoundPlan& plan);

}  // namespace espbench::cli
