// Any text as a result file. It is refused with a FormatError, or else saving it and loading it
// again changes nothing.
#include "fuzz/support/fuzz.hpp"
#include "results/json.hpp"

namespace espbench::fuzz {

void check(std::string_view input) {
    results::ResultFile file;
    try {
        file = results::from_json_text(input);
    } catch (const results::FormatError&) {
        return;
    }
    const std::string saved = to_json_text(file);
    const results::ResultFile again = results::from_json_text(saved);
    expect(to_json_text(again) == saved && again.rows.size() == file.rows.size());
    for (std::size_t i = 0; i < file.rows.size(); ++i) {
        const results::Row& row = file.rows[i];
        expect(row.status != Outcome::ok || row.median >= 0.0);
        expect(again.rows[i].median == row.median && again.rows[i].samples == row.samples);
    }
}

}  // namespace espbench::fuzz
