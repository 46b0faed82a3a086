#include <algorithm>
#include <ctime>

#include <fmt/core.h>

#include "cli/commands.hpp"
#include "cli/progress.hpp"
#include "core/sampler.hpp"
#include "core/wall_time.hpp"
#include "report/table.hpp"
#include "results/store.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"

namespace espbench::cli {
namespace {

std::filesystem::path choose_output(const std::string& named) {
    std::filesystem::path path = named;
    if (named.empty()) {
        path = results::last_run_path();
        std::error_code reported_below;
        std::filesystem::create_directories(path.parent_path(), reported_below);
    }
    check_writable(path);
    return path;
}

void measure_all(link::Device& device, const std::vector<link::CaseEntry>& cases,
                 std::uint32_t samples, results::ResultFile& file,
                 const std::filesystem::path& output) {
    Progress progress(cases);
    for (const link::CaseEntry& entry : cases) {
        progress.starting(entry);
        file.rows.push_back(device.measure(entry, samples));
        file.run.complete = file.rows.size() == cases.size();
        results::save(file, output);
        progress.finished(entry, file.rows.back());
    }
}

}  // namespace

int run(const RunOptions& options) {
    const std::filesystem::path output = choose_output(options.output);
    Preparation preparation(options.network);
    link::Device device(open_target(options.target));
    preparation.introduce(device);
    const std::vector<link::CaseEntry> cases = select(options.selection, device.cases());
    if (!options.profile.empty() && options.profile != device.description().profile) {
        throw BadInput(fmt::format("the target was built with the {} profile, not {}.",
                                   device.description().profile, options.profile));
    }

    preparation.prepare(device, cases);

    results::ResultFile file{.run = device.description(), .rows = {}, .unknown = {}};
    file.run.started = format_utc(std::time(nullptr)).view();
    file.run.complete = false;
    std::string abort_message;
    try {
        results::save(file, output);
        preparation.measure_link(device, file.run);
        measure_all(device, cases, options.quick ? kQuickSamples : options.samples, file, output);
    } catch (const RunAborted& error) {
        abort_message = error.what();
    }

    fmt::print("{}", report::table(
                         file, options.details ? report::Detail::full : report::Detail::compact));
    std::fflush(stdout);
    if (!file.run.complete) {
        throw RunAborted(fmt::format("{}, during {}. The {} finished rows are in {}.",
                                     abort_message, cases[file.rows.size()].id, file.rows.size(),
                                     output.string()));
    }
    fmt::print(stderr, "Saved in {}\n", output.string());
    return std::ranges::count(file.rows, Outcome::failed, &results::Row::status) == 0 ? kExitOk
                                                                                      : kExitFailed;
}

}  // namespace espbench::cli
