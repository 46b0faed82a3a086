#include <algorithm>

#include <fmt/core.h>

#include "cli/commands.hpp"
#include "core/filter.hpp"
#include "report/table.hpp"
#include "results/json.hpp"
#include "results/store.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"

namespace espbench::cli {
namespace {

std::vector<results::ResultFile> load_all(const std::vector<std::string>& paths) {
    if (!paths.empty()) {
        std::vector<results::ResultFile> files(paths.size());
        std::ranges::transform(paths, files.begin(), results::load);
        return files;
    }
    if (!std::filesystem::exists(results::last_run_path())) {
        throw BadInput("no file is named, and no run is saved yet. Try 'espbench run' first.");
    }
    return {results::load(results::last_run_path())};
}

void keep_only(const std::vector<std::string>& filters, std::vector<results::ResultFile>& files) {
    std::vector<link::CaseEntry> present;
    for (const results::ResultFile& file : files) {
        for (const results::Row& row : file.rows)
            present.push_back({row.id, row.provider, row.variant});
    }
    check_filters(filters, present);
    for (results::ResultFile& file : files) {
        std::erase_if(file.rows, [&](const results::Row& row) {
            return std::ranges::none_of(
                filters, [&](const std::string& filter) { return matches(filter, row.id); });
        });
    }
}

}  // namespace

int report(const ReportOptions& options) {
    std::vector<results::ResultFile> files = load_all(options.files);
    if (!options.only.empty()) keep_only(options.only, files);
    const bool as_json = options.format == "json";
    if (as_json && files.size() > 1) throw BadInput("a JSON file holds one run. Name one FILE.");

    std::string text;
    for (const results::ResultFile& file : files) {
        if (!text.empty()) text += '\n';
        text += as_json ? results::to_json_text(file)
                        : report::table(file, options.details ? report::Detail::full
                                                              : report::Detail::compact);
    }
    if (options.output.empty()) {
        fmt::print("{}", text);
    } else {
        write_file(options.output, text);
    }
    return kExitOk;
}

}  // namespace espbench::cli
