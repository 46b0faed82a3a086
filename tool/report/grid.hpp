// The tables of a report.
#pragma once

#include <vector>

#include "report/report.hpp"
#include "results/grid.hpp"

namespace espbench::report {

using results::Cell;
using results::Content;
using results::Grid;
using results::Heading;

// These point into their arguments.

// A line for every row, in those of these that have any: the usual grid, codec_grid() and
// storage_grids().
std::vector<Grid> rows_grids(const results::ResultFile& file);

// The cases that several runs or providers have, with a column for each. A line has a winner if its
// figures are of one kind, and one is the least beyond noise.
Grid side_by_side(const std::vector<const Source*>& sources);

// For a terminal: every case, with a column for each run, and a handshake's computing and waiting
// on lines of their own. Its cells keep their ranges apart.
Grid chips_grid(const std::vector<Source>& runs);

// Each case that has published figures: first the runs' own rows, then a line for each source.
Grid published_grid(const Report& report);

// A row's median or estimate, or else "skipped" or "FAILED".
Cell median_cell(const results::Row& row);
// The same with its range, for a column whose heading has the unit of a count.
Cell headed_cost_cell(const results::Row& row);
std::string cost_heading(const results::ResultFile& file);
Cell count_cell(std::optional<std::uint64_t> count);

bool has_a_winner(const Grid& grid);

}  // namespace espbench::report
