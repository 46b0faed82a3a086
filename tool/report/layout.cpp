#include "report/layout.hpp"

#include <set>

#include "core/filter.hpp"
#include "report/storage_grids.hpp"
#include "results/codecs.hpp"
#include "results/words.hpp"
#include "support/groups.hpp"
#include "support/strings.hpp"

namespace espbench::report {

using results::Row;

std::vector<Family> arrange(const results::ResultFile& file, bool is_compact) {
    // The first library goes without saying: the report's head names it.
    const std::string usual = file.run.libraries.empty() ? "" : file.run.libraries.front().first;
    const auto label = [&](const Row& row, bool with_size) {
        return printable(results::case_name(with_size ? row.id : operation_of(row), row.variant,
                                            row.provider, usual));
    };

    Groups<std::vector<const Row*>> lines;
    for (const Row& row : file.rows) {
        if (has_a_storage_grid(row) || (is_compact && results::is_of_a_codec_library(row)))
            continue;
        // A sweep's cell has no room for a range, and an estimate must not go without it.
        const bool joins = is_compact && row.traits.payload() != 0 && !row.range;
        lines[label(row, !joins) + (joins ? "/" : "")].push_back(&row);
    }

    Groups<Family> families;
    for (const std::vector<const Row*>& line : lines.values()) {
        const Row& first = *line.front();
        Family& family = families[std::string(family_of(first.id))];
        std::set<std::uint64_t> sizes;
        for (const Row* row : line) sizes.insert(row->traits.payload());
        if (sizes.size() == line.size() && line.size() > 1) {
            family.sweeps.push_back({label(first, false), line});
            sizes.insert(family.sizes.begin(), family.sizes.end());
            family.sizes.assign(sizes.begin(), sizes.end());
        } else {
            for (const Row* row : line) family.singles.push_back({label(*row, true), {row}});
        }
    }
    return std::move(families.values());
}

}  // namespace espbench::report
