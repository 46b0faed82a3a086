// Any text as a log to import. It is refused with a FormatError, or gives result files that can be
// saved and loaded, whose figures are finite and lie in their ranges.
#include <cmath>

#include "fuzz/support/fuzz.hpp"
#include "results/import/import.hpp"
#include "results/json.hpp"

namespace espbench::fuzz {

void check(std::string_view input) {
    results::Imported imported;
    try {
        imported = results::import_log(input, {});
    } catch (const results::FormatError&) {
        return;
    }
    for (const results::ResultFile& file : imported.runs) {
        expect(results::from_json_text(to_json_text(file)).rows.size() == file.rows.size());
        for (const results::Row& row : file.rows) {
            if (row.status != Outcome::ok || row.quoted.empty()) continue;
            const double median = row.median.value();
            expect(std::isfinite(median));
            if (row.range) expect(row.range->front() <= median && median <= row.range->back());
        }
    }
    std::size_t previous = 0;
    for (const results::UnmappedLine& line : imported.unmapped)
        expect(std::exchange(previous, line.number) < line.number && !line.reason.empty());
}

}  // namespace espbench::fuzz
