#include "cli/import.hpp"

#include <filesystem>

#include <fmt/core.h>

#include "cli/output.hpp"
#include "report/formats.hpp"
#include "results/json.hpp"
#include "results/store.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/strings.hpp"

namespace espbench::cli {
namespace {

namespace fs = std::filesystem;

results::Imported read_log(const ImportOptions& options) {
    results::LogContext context = options.context;
    if (context.source.empty()) context.source = fs::path(options.log).filename().string();
    try {
        return results::import_log(read_file(options.log, results::kLargestFile), context);
    } catch (const results::FormatError& error) {
        throw BadInput(fmt::format("cannot import '{}': {}.", options.log, error.what()));
    }
}

void list_unmapped(const std::vector<results::UnmappedLine>& lines, const fs::path& log) {
    if (lines.empty()) return;
    fmt::print(stderr, "Lines with figures that were not used: {}\n", lines.size());
    const std::string name = printable(log.filename().string());
    for (const results::UnmappedLine& line : lines) {
        std::string text;
        for (const char character : trim(line.text)) {
            const bool is_blank = character == ' ' || character == '\t';
            if (!is_blank || !text.ends_with(' ')) text += is_blank ? ' ' : character;
        }
        fmt::print(stderr, "  {}, line {}: {} [{}]\n", name, line.number, printable(text),
                   printable(line.reason));
    }
}

// A result file holds one run, so several need a folder.
std::vector<fs::path> paths_for(std::size_t runs, const fs::path& output) {
    std::error_code error;
    if (runs == 1 && !fs::is_directory(output, error)) return {output};
    fs::create_directory(output, error);
    if (error) {
        throw BadInput(
            fmt::format("the log holds {} runs, so -o names a folder, and '{}' cannot be "
                        "one: {}.",
                        runs, output.string(), error.message()));
    }
    if (const fs::path next = output / fmt::format("run-{}.json", runs + 1); fs::exists(next)) {
        throw BadInput(fmt::format(
            "'{}' is from another import, and would pass for part of this one. Try another -o.",
            next.string()));
    }
    std::vector<fs::path> paths;
    for (std::size_t run = 1; run <= runs; ++run)
        paths.push_back(output / fmt::format("run-{}.json", run));
    return paths;
}

void save_all(const std::vector<results::ResultFile>& runs, const ImportOptions& options) {
    const std::vector<fs::path> paths = paths_for(runs.size(), options.output);
    for (const fs::path& path : paths) {
        check_spares(path.string(), {options.log});
        check_writable(path);
    }
    for (std::size_t i = 0; i < runs.size(); ++i) {
        results::save(runs[i], paths[i]);
        fmt::print(stderr, "Saved {} rows in {}\n", runs[i].rows.size(), paths[i].string());
    }
}

}  // namespace

int import_results(const ImportOptions& options) {
    const results::Imported imported = read_log(options);
    list_unmapped(imported.unmapped, options.log);
    if (imported.runs.empty())
        throw BadInput(fmt::format("no line of '{}' gives a figure for a case.", options.log));
    for (const results::ResultFile& file : imported.runs) {
        for (const std::string& note : file.run.notes) fmt::print(stderr, "{}\n", printable(note));
    }
    if (!options.output.empty()) save_all(imported.runs, options);

    const char* separator = "";
    for (const results::ResultFile& file : imported.runs) {
        fmt::print("{}{}", std::exchange(separator, "\n"),
                   report::table(file, report::Detail::compact));
    }
    return kExitOk;
}

}  // namespace espbench::cli
