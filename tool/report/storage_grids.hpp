// The tables of rows whose median is not what a reader needs: files, and file systems' wear.
#pragma once

#include <string>
#include <vector>

#include "results/grid.hpp"

namespace espbench::report {

bool has_a_storage_grid(const results::Row& row);

// Those that have lines, which point into `file`. Each starts with the case and its medium or
// library, and ends with the heap, the stack and notes.
std::vector<results::Grid> storage_grids(const results::ResultFile& file);

// What their columns mean. Empty if they have no figures.
std::string storage_legend(const results::ResultFile& file);

}  // namespace espbench::report
