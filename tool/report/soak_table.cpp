#include <fmt/core.h>

#include "core/units.hpp"
#include "report/formats.hpp"
#include "support/strings.hpp"

namespace espbench::report {

std::string soak_table(const results::Run& run, std::span<const results::Soak> soaks) {
    constexpr const char* kColumns = "{:<44} {:>9} {:>9} {:>9} {:>7} {:>7} {:>9}\n";
    std::string text = fmt::format(
        kColumns, printable(fmt::format("Soak of {} ({})", run.target, name_of(run.evidence))),
        "median", "p99", "max", "rounds", "failed", "heap");
    for (const results::Soak& soak : soaks) {
        const results::Row row = soak.figures().value_or(soak.row());
        const auto cost = [&](const std::optional<double>& value) {
            return row.median && value ? std::string(format_cost(*value, row.unit).view()) : "-";
        };
        const std::string name = fmt::format("{} {} {}", row.id, row.provider, row.variant);
        text += fmt::format(kColumns, printable(trim(name)), cost(row.median),
                            cost(soak.percentile(99)), cost(row.max), soak.rounds(),
                            soak.failures(), fmt::format("{:+} B", soak.heap_drift()));
    }
    return text +
           "heap: how much more is allocated than after the first round. A leak grows with the "
           "rounds.\n";
}

}  // namespace espbench::report
