// The table of the codecs' rows, whose sizes matter as much as their times.
#pragma once

#include <string>

#include "results/grid.hpp"

namespace espbench::report {

// It points into `file`, and has no lines for a run without such rows. Its last column has notes.
results::Grid codec_grid(const results::ResultFile& file);

// What its columns mean, and each library's release and settings. Empty if it has no figures.
std::string codec_legend(const results::ResultFile& file);

}  // namespace espbench::report
