// Which row of one run is which of another.
#pragma once

#include <utility>
#include <vector>

#include "results/model.hpp"

namespace espbench::results {

// OLD's rows in order, then those that only NEW has. A row with no partner has a null beside it.
// Partners share their id, variant and provider. A provider that only one run has is also paired
// with one that only the other has, so that two libraries can be compared.
std::vector<std::pair<const Row*, const Row*>> pair_rows(const ResultFile& old_file,
                                                         const ResultFile& new_file);

}  // namespace espbench::results
