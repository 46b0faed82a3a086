#include <algorithm>

#include <fmt/core.h>

#include "advice/constant_time/review.hpp"
#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "model/virtual_run.hpp"
#include "report/constant_time.hpp"
#include "report/formats.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/strings.hpp"

namespace espbench::cli {
namespace {

namespace fs = std::filesystem;
using runner::Measured;

void check_html_output(const fs::path& html, const fs::path& results) {
    if (html.empty()) return;
    check_writable(html);
    if (is_one_file(html, results))
        throw BadInput("the HTML report would replace the results. Try another name for one.");
}

// Returns how many of the runs have a file.
std::size_t show(std::span<const Measured> runs, const RunOptions& options) {
    report::Report shown;
    shown.data_rate = options.data_rate;
    std::string soaks;
    for (const Measured& each : runs) {
        if (!each.path.empty()) shown.runs.push_back({each.name, each.file});
        if (each.soaks.empty()) continue;
        if (!each.name.empty()) soaks += fmt::format("\n{}\n", each.name);
        soaks += report::soak_table(each.file.run, each.soaks);
    }
    if (shown.runs.empty()) return 0;
    fmt::print("{}", report::text(shown, report::detail_for(options.brief, options.details)));
    if (!soaks.empty()) fmt::print("\n{}", soaks);
    flush_output();
    if (!options.html.empty()) {
        write_file(options.html, report::html(shown));
        fmt::print(stderr, "The HTML report is in {}\n", options.html);
    }
    return shown.runs.size();
}

int finish(const Measured& measured, const RunOptions& options) {
    show({&measured, 1}, options);
    if (!measured.problem.empty()) throw RunAborted(measured.problem);
    fmt::print(stderr, "Saved in {}\n", measured.path.string());
    return measured.has_failure() ? kExitFailed : kExitOk;
}

int finish(const runner::Series& rack, const RunOptions& options) {
    const std::size_t files = show(rack.runs, options);
    for (const Measured& board : rack.runs) {
        if (!board.problem.empty())
            fmt::print(stderr, "espbench: {}: {}\n", board.name, printable(board.problem));
    }
    fmt::print(stderr, "{} of {} {} have a file in {}\n", files, rack.runs.size(),
               options.chips.empty() ? "boards" : "chips", rack.folder.string());
    if (std::ranges::all_of(rack.runs, &Measured::is_refused)) return kExitBadInput;
    return std::ranges::any_of(rack.runs, &Measured::has_failure) ? kExitFailed : kExitOk;
}

int run_for_constant_time(const RunOptions& options, const runner::OutputCheck& check) {
    if (options.plan.target.kind != "rv32")
        throw BadInput("only the emulated core can be traced. Add --target rv32.");
    const auto [review, path, problem] = advice::constant_time::review(options.plan, check);
    fmt::print("{}", report::constant_time_text(review, options.details));
    flush_output();
    if (!problem.empty()) throw RunAborted(problem);
    fmt::print(stderr, "Saved in {}\n", path.string());
    return exit_status(review.answer());
}

}  // namespace

int run(const RunOptions& options) {
    const auto check = [&](const fs::path& results) {
        check_html_output(options.html, results);
        const runner::NetworkOptions& network = options.plan.network;
        for (const std::string& output : {results.string(), options.html}) {
            check_spares(output,
                         {options.project.sdkconfig, options.plan.target.program, network.file,
                          network.ca, network.client_certificate, network.client_key});
        }
    };
    if (options.constant_time) return run_for_constant_time(options, check);
    if (!options.chips.empty()) {
        const runner::Series chips =
            model::run_on_chips(options.plan, options.chips, options.project, check);
        return chips.runs.size() > 1 ? finish(chips, options) : finish(chips.runs.front(), options);
    }
    return options.ports.size() > 1 ? finish(run_rack(options.plan, options.ports, check), options)
                                    : finish(runner::run(options.plan, check), options);
}

}  // namespace espbench::cli
