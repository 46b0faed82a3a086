// Other benchmarks' logs, and captures of our own `export json`, as result files.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "results/model.hpp"

namespace espbench::results {

// What the user knows of another benchmark's log. It overrules what the log says.
struct LogContext {
    std::string source;
    std::string chip;
    std::optional<double> cpu_mhz;
    std::optional<std::uint64_t> block_size;
};

// A line that has a figure, or the look of one, that gave no row.
struct UnmappedLine {
    std::size_t number = 0;
    std::string text;
    std::string reason;
};

struct Imported {
    std::vector<ResultFile> runs;
    std::vector<UnmappedLine> unmapped;
};

// Throws FormatError for a log that is foreign or cut short. One that is neither may still have no
// runs, if none of its operations is one of ours.
Imported import_log(std::string_view log, const LogContext& context);

}  // namespace espbench::results
