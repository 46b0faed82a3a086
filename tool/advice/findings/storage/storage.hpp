// What a report's runs say of cards, flash, wired links and updates.
#pragma once

#include <span>

#include "advice/findings/witnesses.hpp"

namespace espbench::advice::findings::storage {

struct Advice {
    std::vector<Decision> decisions;
    std::vector<Finding> steps;  // For a logger's recommendation. None is of a PC's folder.
    std::vector<std::string> notes;
};

// With no `published` figures, those that ship with the tool stand in for a chip's times.
Advice advise(const Witnesses& witnesses, const std::vector<results::Source>& published,
              DataRate data_rate);

// For the overview, with a cell for each run.
std::vector<results::Grid::Line> headlines(std::span<const Witness* const> runs);

}  // namespace espbench::advice::findings::storage
