// Tables that the terminal, Markdown and HTML each draw in their own way.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "report/report.hpp"

namespace espbench::report {

struct Cell {
    std::string text;
    std::optional<double> value = std::nullopt;  // What it sorts by, if not by its text.
    bool is_winner = false;
};

enum class Content : std::uint8_t { name, figure, prose };

struct Heading {
    std::string title;
    Content content = Content::figure;
};

struct Grid {
    struct Line {
        std::vector<Cell> cells;
        const results::Row* row = nullptr;  // Where the line shows just one.
    };

    std::vector<Heading> headings;
    std::vector<Line> lines;
};

// These point into their arguments.

// A line for every row.
Grid rows_grid(const results::ResultFile& file);

// The cases that several runs or providers have, with a column for each. A line has a winner if its
// figures are of one kind, and one is the least beyond noise.
Grid side_by_side(const std::vector<const Source*>& sources);

// Each case that has published figures: first the runs' own rows, then a line for each source.
Grid published_grid(const Report& report);

}  // namespace espbench::report
