// Tells a figure from a banner, in text that no reader understands.
#pragma once

#include <string_view>

namespace espbench::results {

// Whether it has a rate, a duration, or the numbers of a table's row.
bool has_figure(std::string_view line);

// Whether it has a rate. ESP-IDF's own messages are full of durations.
bool has_rate(std::string_view message);

}  // namespace espbench::results
