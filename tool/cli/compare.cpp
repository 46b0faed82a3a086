#include "cli/compare.hpp"

#include <deque>

#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "report/comparison/views.hpp"
#include "results/pairing.hpp"
#include "results/store.hpp"
#include "runner/selection.hpp"
#include "support/errors.hpp"

namespace espbench::cli {
namespace {

void keep_only(const std::vector<std::string>& filters, std::vector<report::ComparedPair>& pairs) {
    std::vector<link::CaseEntry> present;
    for (const report::ComparedPair& pair : pairs) {
        for (const advice::compare::RowComparison& row : pair.comparison.rows)
            present.push_back(link::entry_for(row.either()));
    }
    runner::check_filters(filters, present);
    for (report::ComparedPair& pair : pairs) {
        std::erase_if(pair.comparison.rows, [&](const advice::compare::RowComparison& row) {
            return !runner::is_chosen(filters, row.either().id, row.either().traits);
        });
    }
}

// A board that has no file is one that died before its first row.
results::ResultFile load_side(const std::filesystem::path& own, bool is_absent,
                              const std::filesystem::path& other) {
    if (!is_absent) return results::load(own);
    results::ResultFile file = results::load(other);
    file.rows.clear();
    file.run.complete = false;
    return file;
}

}  // namespace

int compare(const CompareOptions& options) {
    for (const std::string& side : {options.old_file, options.new_file})
        check_spares(options.output, results::files_at(side));
    std::deque<results::ResultFile> files;  // The comparisons point into them.
    std::vector<report::ComparedPair> pairs;
    for (const auto& [before, after, absent] :
         results::pair_files(options.old_file, options.new_file)) {
        const bool lacks_old = absent == results::Absent::old_file;
        const bool lacks_new = absent == results::Absent::new_file;
        const results::ResultFile& old_file =
            files.emplace_back(load_side(before, lacks_old, after));
        const results::ResultFile& new_file =
            files.emplace_back(load_side(after, lacks_new, before));
        pairs.push_back({before.string() + (lacks_old ? " (absent)" : ""),
                         after.string() + (lacks_new ? " (absent)" : ""),
                         advice::compare::compare(old_file, new_file, options.method)});
    }
    if (!options.only.empty()) keep_only(options.only, pairs);
    for (report::ComparedPair& pair : pairs) {
        if (options.fail_over) pair.judgement = judge(pair.comparison, *options.fail_over);
    }

    const report::ComparisonView view{options.fail_over, options.only_changes};
    deliver(options.format == "json" ? report::comparison_json(pairs, view)
                                     : report::comparison_table(pairs, view),
            options.output);
    return exit_status(report::worst_outcome(pairs));
}

}  // namespace espbench::cli
