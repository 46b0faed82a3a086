#include "cli/report.hpp"

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "cli/output.hpp"
#include "report/formats.hpp"
#include "results/json.hpp"
#include "results/narrowing.hpp"
#include "results/published.hpp"
#include "results/store.hpp"
#include "runner/selection.hpp"
#include "support/errors.hpp"

namespace espbench::cli {
namespace {

namespace fs = std::filesystem;
using report::Report;
using report::Source;
using results::Row;

std::vector<fs::path> paths_of(const ReportOptions& options) {
    if (options.files.empty() && !options.published) {
        if (!fs::exists(results::last_run_path())) {
            throw BadInput(
                "no file is named, and no run is saved yet. Try 'espbench run' first, or "
                "'espbench report --published'.");
        }
        return {results::last_run_path()};
    }
    std::vector<fs::path> paths;
    for (const std::string& path : options.files)
        std::ranges::copy(results::files_at(path), std::back_inserter(paths));
    return paths;
}

// Reports are passed on, so a name shows the folders only where it must.
std::string name_among(const std::vector<fs::path>& paths, const fs::path& path) {
    if (paths.size() == 1) return "";
    const bool is_unique = std::ranges::count(paths, path.stem(), &fs::path::stem) == 1;
    return (is_unique ? path.stem() : path).string();
}

void keep_only(const std::vector<std::string>& filters, Report& report) {
    std::vector<link::CaseEntry> present;
    for (const Source* source : report.runs.empty() ? report.sources() : report.own()) {
        for (const Row& row : source->file.rows) present.push_back(link::entry_for(row));
    }
    runner::check_filters(filters, present);
    for (auto* sources : {&report.runs, &report.published}) {
        for (Source& source : *sources) {
            results::narrow(source.file, [&](const Row& row) {
                return runner::is_chosen(filters, row.id, row.traits);
            });
        }
    }
}

// Beside a run, only the cases that it has are of interest.
void keep_relevant_published(Report& report) {
    std::set<std::string_view> ids;
    for (const Source& run : report.runs) {
        for (const Row& row : run.file.rows) ids.insert(row.id);
    }
    for (Source& source : report.published) {
        results::narrow(source.file, [&](const Row& row) {
            return report.runs.empty() || ids.contains(row.id);
        });
    }
    std::erase_if(report.published, [](const Source& source) { return source.file.rows.empty(); });
    if (report.published.empty())
        fmt::print(stderr, "None of these cases has a published figure.\n");
    for (std::size_t i = 0; i < report.published.size(); ++i)
        report.published[i].name = fmt::format("P{}", i + 1);
}

Report gather(const ReportOptions& options) {
    Report report;
    report.data_rate = options.data_rate;
    const std::vector<fs::path> paths = paths_of(options);
    if (options.format != "json" || !options.only.empty()) check_spares(options.output, paths);
    for (const fs::path& path : paths)
        report.runs.push_back({name_among(paths, path), results::load(path)});
    if (options.published) {
        for (results::ResultFile& file : results::published(options.chip))
            report.published.push_back({"", std::move(file)});
    }
    if (!options.only.empty()) keep_only(options.only, report);
    if (options.published) keep_relevant_published(report);
    return report;
}

std::string format_named_by(const fs::path& output) {
    const results::Named<std::string> formats{{".csv", "csv"},
                                              {".html", "html"},
                                              {".json", "json"},
                                              {".md", "markdown"},
                                              {".xml", "junit"}};
    return results::find_named(formats, output.extension().string()).value_or("table");
}

std::string render(const Report& report, const ReportOptions& options) {
    const std::string& format = options.format;
    if (format == "markdown") return report::markdown(report);
    if (format == "html") return report::html(report);
    if (format == "csv") return report::csv(report);
    if (format == "junit") return report::junit(report);
    if (format == "table")
        return report::text(report, report::detail_for(options.brief, options.details));

    const std::vector<const Source*> sources = report.sources();
    if (sources.size() > 1) {
        throw BadInput(fmt::format(
            "a JSON file holds one run, and here are {}. Name one FILE, or try '--format csv'.",
            sources.size()));
    }
    const results::ResultFile& file = sources.front()->file;
    return format == "json" ? results::to_json_text(file) : report::gbench(file);
}

}  // namespace

int report(const ReportOptions& asked) {
    ReportOptions options = asked;
    if (options.format.empty()) options.format = format_named_by(options.output);
    if (options.brief && options.format != "table") {
        throw BadInput(
            fmt::format("--brief is for the terminal's table, and the format is {}. Try "
                        "it without one of them.",
                        options.format));
    }
    deliver(render(gather(options), options), options.output);
    return kExitOk;
}

}  // namespace espbench::cli
