// A data logger: a device that wakes, joins Wi-Fi and posts a small reading over HTTPS.
#pragma once

#include <optional>
#include <string_view>

#include "advice/findings/findings.hpp"

namespace espbench::report {

// The filter that stands for the cases which its design turns on.
inline constexpr std::string_view kLoggerFilter = "logger";

bool is_logger_case(std::string_view id);

// One design, from those cases alone. Nothing unless the file has most of them.
std::optional<Finding> recommend_for_logger(const results::ResultFile& file);

}  // namespace espbench::report
