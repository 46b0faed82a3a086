// Fitting the model's constants to published figures, and its error on those that a fit has not
// seen.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/model.hpp"
#include "model/observations.hpp"

namespace espbench::model {

Model fit(const std::vector<Observation>& observations);

struct Prediction {
    const Observation* observation = nullptr;
    std::optional<results::Bounded> estimate;  // Empty where the model declines.
};

// Each source's times, as a model that was fitted to all the other sources estimates them.
std::vector<Prediction> cross_validate(const std::vector<Observation>& observations);

// A Markdown table of the errors, chip by chip.
std::string error_table(const std::vector<Prediction>& predictions);

}  // namespace espbench::model
