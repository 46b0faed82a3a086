// Text and tables for a terminal of 100 columns. Whatever a file says is made harmless here.
#pragma once

#include <string_view>

#include "core/text.hpp"
#include "results/grid.hpp"

namespace espbench::report {

inline constexpr std::size_t kStep = 4;  // Of indentation.

void print_text(Writer& out, std::string_view text, std::size_t indent);
// After an empty line, and underlined.
void print_title(Writer& out, std::string_view title);

std::vector<std::size_t> widths_of(const results::Grid& grid);
void print_line(Writer& out, const results::Grid& grid, const std::vector<results::Cell>& cells,
                const std::vector<std::size_t>& widths, std::size_t indent);
void print_grid(Writer& out, const results::Grid& grid, std::size_t indent);
// A column whose figures have bounds is followed by the share by which each may be off.
void print_grid_with_ranges(Writer& out, results::Grid grid);

// A grid of names, a column of figures for each run, and perhaps prose. The figures' ranges get a
// column of their own, and runs that do not fit go in a further table.
void print_runs_side_by_side(Writer& out, const results::Grid& grid);

}  // namespace espbench::report
