#include <algorithm>
#include <future>
#include <map>
#include <set>

#include <fmt/core.h>

#include "cli/commands.hpp"
#include "report/formats.hpp"
#include "results/store.hpp"
#include "runner/measurement.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/strings.hpp"

namespace espbench::cli {
namespace {

namespace fs = std::filesystem;

// Runs that name no file can share a machine: a second one takes last-run-2.json.
std::unique_ptr<OutputFile> choose_output(const RunOptions& options) {
    if (!options.output.empty()) return std::make_unique<OutputFile>(options.output);
    const fs::path usual = results::last_run_path();
    std::error_code reported_below;
    fs::create_directories(usual.parent_path(), reported_below);
    fs::path path = usual;
    for (int number = 2;; ++number) {
        try {
            return std::make_unique<OutputFile>(path);
        } catch (const FileInUse&) {
            if (options.resume) throw;
            path.replace_filename(fmt::format("{}-{}.json", usual.stem().string(), number));
        }
    }
}

void check_html_output(const fs::path& html, const fs::path& results) {
    check_writable(html);
    const auto place = [](const fs::path& path) {
        return fs::weakly_canonical(fs::absolute(path));
    };
    if (place(html) == place(results))
        throw BadInput("the HTML report would replace the results. Try another name for one.");
}

void show(const report::Report& shown, const std::string& soak, const RunOptions& options) {
    fmt::print("{}", report::text(
                         shown, options.details ? report::Detail::full : report::Detail::compact));
    if (!soak.empty()) fmt::print("\n{}", soak);
    std::fflush(stdout);
    if (options.html.empty()) return;
    write_file(options.html, report::html(shown));
    fmt::print(stderr, "The HTML report is in {}\n", options.html);
}

int run_one(const RunOptions& options) {
    const std::unique_ptr<OutputFile> output = choose_output(options);
    if (!options.html.empty()) check_html_output(options.html, output->path());
    Preparation preparation(options.network);
    link::Device device(open_target(options.target));
    const Measured measured = measure(device, preparation, options, *output);
    show({.runs = {{"", measured.file}}, .published = {}}, measured.soak, options);
    if (!measured.problem.empty()) throw RunAborted(measured.problem);
    fmt::print(stderr, "Saved in {}\n", output->path().string());
    return measured.has_failure() ? kExitFailed : kExitOk;
}

void check_distinct(const std::vector<std::string>& ports) {
    std::set<std::string> names;
    for (const std::string& port : ports) {
        if (equals_ignoring_case(port, "auto"))
            throw BadInput("--port auto finds one board. Name each.");
        if (!names.insert(as_file_name(port)).second)
            throw BadInput(fmt::format("the port {} is named twice.", port));
    }
}

// A thread for each board, and a file for each in the folder.
int run_many(const RunOptions& options) {
    check_distinct(options.ports);
    Preparation preparation(options.network);
    const fs::path folder = prepare_folder(options.output, "last-boards");
    std::map<std::string, OutputFile> outputs;
    for (const std::string& port : options.ports) {
        const fs::path file = folder / (as_file_name(port) + ".json");
        outputs.try_emplace(port, file);
        if (!options.html.empty()) check_html_output(options.html, file);
    }

    std::vector<std::future<Measured>> boards;
    for (const std::string& port : options.ports) {
        boards.push_back(std::async(std::launch::async, [&] {
            link::Device device(open_target({.port = port, .baud_rate = options.target.baud_rate}));
            return measure(device, preparation, options, outputs.at(port), port);
        }));
    }

    report::Report shown;
    std::string soaks;
    std::string problems;
    std::vector<OutputFile*> stale;
    std::size_t refused = 0;
    bool has_failure = false;
    for (std::size_t i = 0; i < boards.size(); ++i) {
        const std::string& port = options.ports[i];
        Measured measured;
        try {
            measured = boards[i].get();
            shown.runs.push_back({port, measured.file});
        } catch (const std::exception& error) {
            measured.problem = error.what();
            if (!options.resume) stale.push_back(&outputs.at(port));
            if (dynamic_cast<const BadInput*>(&error) != nullptr) ++refused;
        }
        has_failure = has_failure || measured.has_failure();
        if (!measured.soak.empty()) soaks += fmt::format("\n{}\n{}", port, measured.soak);
        if (!measured.problem.empty())
            problems += fmt::format("espbench: {}: {}\n", port, printable(measured.problem));
    }
    if (!shown.runs.empty()) show(shown, soaks, options);
    fmt::print(stderr, "{}{} of {} boards have a file in {}\n", problems, shown.runs.size(),
               boards.size(), folder.string());
    if (refused == boards.size()) return kExitBadInput;
    std::ranges::for_each(stale, &OutputFile::set_earlier_aside);
    return has_failure ? kExitFailed : kExitOk;
}

}  // namespace

int run(const RunOptions& options) {
    return options.ports.size() > 1 ? run_many(options) : run_one(options);
}

}  // namespace espbench::cli
