// Other people's measurements of real chips: the files of data/published.
#pragma once

#include <string_view>
#include <vector>

#include "results/model.hpp"

namespace espbench::results {

// A file for each source and set-up, with the evidence "published". A view shows each run's
// `source` and `notes`, and the condition "differs" of a row that is not quite our operation.
// `chip` is "ESP32-C3" or "esp32c3", or empty for all. A name that is unknown, or has no figures,
// throws BadInput, which lists those that would do.
std::vector<ResultFile> published(std::string_view chip = {});

}  // namespace espbench::results
