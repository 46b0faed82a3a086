// One run of another benchmark, as its log has it, and how it becomes a result file.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "results/import/facts.hpp"
#include "results/import/figure.hpp"
#include "results/import/import.hpp"

namespace espbench::results {

struct Entry {
    Figure figure;
    Counterpart counterpart;
    UnmappedLine line;    // For the list, should it give no row after all.
    bool failed = false;  // The benchmark printed the figure, and then that the operation failed.
};

struct LoggedRun {
    Benchmark benchmark = Benchmark::wolfcrypt;
    Facts facts{};
    std::vector<Entry> entries{};
    std::vector<std::string> notes{};
    bool finished = false;  // The benchmark said so.

    // Empty if the log does not say.
    [[nodiscard]] std::string fact(Fact name) const;
    [[nodiscard]] std::optional<double> stated_hertz() const;
    // The median of each rate times its cycles for a byte.
    [[nodiscard]] std::optional<double> implied_hertz() const;
};

// Gives each of wolfCrypt's rates a size, and a unit that means one thing. Notes what it assumed.
void settle_wolfcrypt_units(LoggedRun& run);

// Adds to `unmapped` the entries that give no row.
ResultFile to_result_file(LoggedRun run, const std::string& source,
                          std::vector<UnmappedLine>& unmapped);

// Figures that share a banner and a set-up still belong to several runs if operations repeat. This
// gives runs in which no operation repeats. They may follow each other in `stretch`, or take turns,
// as when each operation is timed in software and then on a device.
std::vector<LoggedRun> split_at_repeats(LoggedRun stretch);

}  // namespace espbench::results
