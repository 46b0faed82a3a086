// Fitting the model's constants to published figures.
#pragma once

#include <vector>

#include "advice/model/model.hpp"
#include "advice/model/observations.hpp"

namespace espbench::advice {

Model fit(const std::vector<Observation>& observations);

}  // namespace espbench::advice
