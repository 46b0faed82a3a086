// How rows are gathered for people to read.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "results/model.hpp"

namespace espbench::report {

// One operation of one provider: a single row, or the same row at several sizes.
struct Line {
    std::string label;  // The id, less its size in a sweep, with what tells it from its like.
    std::vector<const results::Row*> rows;
};

// The lines whose ids share their first two parts.
struct Family {
    std::vector<std::uint64_t> sizes;  // Of all its sweeps, ascending.
    std::vector<Line> sweeps;
    std::vector<Line> singles;
};

// In order of first appearance, less the rows that have a storage grid. A compact table joins each
// sweep, and leaves out the rows of the codecs' grid too. The result points into `file`.
std::vector<Family> arrange(const results::ResultFile& file, bool is_compact);

}  // namespace espbench::report
