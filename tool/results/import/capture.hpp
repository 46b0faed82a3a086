// The device's `export json`, as a terminal recorded it.
#pragma once

#include <string_view>
#include <vector>

#include "results/model.hpp"

namespace espbench::results {

// Every export in `printed`, among prompts, tables and log messages, and however it was wrapped.
// Throws FormatError for one that is damaged.
std::vector<ResultFile> exports_in(std::string_view printed);

// The line up to where a message of ESP-IDF's log begins: another task can print at any moment.
std::string_view before_log_message(std::string_view line);

}  // namespace espbench::results
