#include "cli/compare.hpp"

#include "cli/output.hpp"
#include "cli/selection.hpp"
#include "report/comparison/views.hpp"
#include "results/compare/gate.hpp"
#include "results/compare/repeats.hpp"
#include "results/folder.hpp"
#include "results/store.hpp"
#include "support/errors.hpp"

namespace espbench::cli {
namespace {

// After comparing, so that the other rows still tell the drift.
void keep_only(const std::vector<std::string>& filters, results::Comparison& comparison) {
    std::vector<link::CaseEntry> present;
    for (const results::RowComparison& row : comparison.rows)
        present.push_back({row.either().id, row.either().provider, row.either().variant});
    check_filters(filters, present);
    std::erase_if(comparison.rows, [&](const results::RowComparison& row) {
        return !is_chosen(filters, row.either().id);
    });
}

results::ResultFile load_side(const std::string& path, const std::string& output) {
    const auto files = results::files_at(path);
    check_spares(output, files);
    std::vector<results::ResultFile> repeats;
    for (const auto& file : files) repeats.push_back(results::load(file));
    return results::fastest_rows_of(repeats);
}

}  // namespace

int compare(const CompareOptions& options) {
    const results::ResultFile old_file = load_side(options.old_file, options.output);
    const results::ResultFile new_file = load_side(options.new_file, options.output);
    results::Comparison comparison = results::compare(old_file, new_file, options.method);
    if (!options.only.empty()) keep_only(options.only, comparison);

    const report::ComparisonView view{options.old_file, options.new_file, options.fail_over,
                                      options.only_changes};
    deliver(options.format == "json" ? report::comparison_json(comparison, view)
                                     : report::comparison_table(comparison, view),
            options.output);
    const bool has_regressed =
        options.fail_over && !regressions(comparison, *options.fail_over).empty();
    return has_regressed ? kExitFailed : kExitOk;
}

}  // namespace espbench::cli
