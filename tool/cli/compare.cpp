#include "cli/compare.hpp"

#include <deque>

#include <fmt/core.h>

#include "advice/compare/board.hpp"
#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "model/estimates.hpp"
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

// The comparisons point into the files.
struct Compared {
    std::deque<results::ResultFile> files;
    std::vector<report::ComparedPair> pairs;

    void add(std::string old_name, results::ResultFile old_file, std::string new_name,
             results::ResultFile new_file, const CompareOptions& options) {
        const results::ResultFile& before = files.emplace_back(std::move(old_file));
        const results::ResultFile& after = files.emplace_back(std::move(new_file));
        report::ComparedPair& pair = pairs.emplace_back(
            report::ComparedPair{std::move(old_name), std::move(new_name),
                                 advice::compare::compare(before, after, options.method)});
        pair.contribution = advice::compare::contribution_from(
            before.run.evidence == Evidence::silicon ? before : after);
    }
};

void add_with_model(const CompareOptions& options, Compared& compared) {
    for (const std::filesystem::path& path : results::files_at(options.old_file)) {
        results::ResultFile board = results::load(path);
        results::ResultFile estimate = model::estimate_run(advice::compare::project_of(board.run));
        const auto pairs = results::pair_rows(board, estimate);
        if (std::ranges::none_of(pairs,
                                 [](const auto& pair) { return pair.first && pair.second; })) {
            throw BadInput(
                fmt::format("the model has none of the cases in '{}'. Try 'espbench run "
                            "--chip CHIP -o FILE', and compare with that file.",
                            path.string()));
        }
        compared.add(path.string(), std::move(board), "this release's estimate for that board",
                     std::move(estimate), options);
    }
}

void add_both_sides(const CompareOptions& options, Compared& compared) {
    for (const auto& [before, after, absent] :
         results::pair_files(options.old_file, options.new_file)) {
        const bool lacks_old = absent == results::Absent::old_file;
        const bool lacks_new = absent == results::Absent::new_file;
        results::ResultFile old_file = load_side(before, lacks_old, after);
        compared.add(before.string() + (lacks_old ? " (absent)" : ""), std::move(old_file),
                     after.string() + (lacks_new ? " (absent)" : ""),
                     load_side(after, lacks_new, before), options);
    }
}

void save_contribution(const std::vector<report::ComparedPair>& pairs, const std::string& path) {
    if (pairs.size() != 1 || !pairs.front().model_error) {
        throw BadInput(
            "--contribute takes the figures of one board. Try 'espbench compare BOARD.json "
            "--contribute FILE'.");
    }
    if (pairs.front().contribution.rows.empty()) {
        throw BadInput(
            "the board's file has none of the cases that are worth contributing. Try 'espbench run "
            "crypto --port PORT'.");
    }
    results::save(pairs.front().contribution, path);
    fmt::print(stderr, "The lines to contribute are in {}\n", path);
}

}  // namespace

int compare(const CompareOptions& options) {
    for (const std::string& side : {options.old_file, options.new_file}) {
        if (side.empty()) continue;
        for (const std::string& output : {options.output, options.contribution})
            check_spares(output, results::files_at(side));
    }
    if (is_one_file(options.output, options.contribution))
        throw BadInput("-o and --contribute name one file. Try another name for one.");
    Compared compared;
    (options.new_file.empty() ? add_with_model : add_both_sides)(options, compared);
    std::vector<report::ComparedPair>& pairs = compared.pairs;
    if (!options.only.empty()) keep_only(options.only, pairs);
    for (report::ComparedPair& pair : pairs) {
        if (options.fail_over) pair.judgement = judge(pair.comparison, *options.fail_over);
        pair.model_error = model_error(pair.comparison);
    }
    if (!options.contribution.empty()) save_contribution(pairs, options.contribution);

    const report::ComparisonView view{options.fail_over, options.only_changes};
    deliver(options.format == "json" ? report::comparison_json(pairs, view)
                                     : report::comparison_table(pairs, view),
            options.output);
    return exit_status(report::worst_outcome(pairs));
}

}  // namespace espbench::cli
