// What differs between the circumstances of two runs.
#pragma once

#include <string>
#include <vector>

#include "advice/compare/ratio.hpp"

namespace espbench::advice::compare {

// A value is empty where that run does not say.
struct Difference {
    std::string name;
    std::string old_value;
    std::string new_value;

    bool operator==(const Difference&) const = default;
};

// What moves figures most comes first.
std::vector<Difference> setup_differences(const ResultFile& old_file, const ResultFile& new_file);

// What one case negotiated or depended on, less what setup_differences() covers.
std::vector<Difference> condition_differences(const Row& old_row, const Row& new_row);

}  // namespace espbench::advice::compare
