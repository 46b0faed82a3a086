// Fitting the model's constants to published figures.
#pragma once

#include <vector>

#include "model/model.hpp"
#include "model/observations.hpp"

namespace espbench::model {

Model fit(const std::vector<Observation>& observations);

}  // namespace espbench::model
