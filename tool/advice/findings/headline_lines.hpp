// The overview's lines for a topic whose labels depend on the runs.
#pragma once

#include <span>
#include <vector>

#include "advice/findings/witnesses.hpp"
#include "results/grid.hpp"
#include "support/groups.hpp"

namespace espbench::advice::findings {

// A line for each label that `cells_of` gives for any run, with a cell for each run.
inline std::vector<results::Grid::Line> headline_lines(
    std::span<const Witness* const> runs,
    results::Named<results::Cell> (*cells_of)(const Figures&)) {
    Groups<results::Grid::Line> lines;
    for (std::size_t i = 0; i < runs.size(); ++i) {
        for (auto& [label, cell] : cells_of(runs[i]->figures)) {
            std::vector<results::Cell>& cells = lines[label].cells;
            cells.resize(1 + runs.size(), {"-"});
            cells.front().text = label;
            cells[1 + i] = std::move(cell);
        }
    }
    return std::move(lines.values());
}

}  // namespace espbench::advice::findings
