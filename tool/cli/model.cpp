#include <algorithm>

#include <fmt/format.h>

#include "cli/estimate.hpp"
#include "model/counts.hpp"
#include "model/fit.hpp"
#include "model/validation.hpp"
#include "results/store.hpp"
#include "runner/preparation.hpp"
#include "sdk/rv32_image.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"

namespace espbench::cli {
namespace {

namespace fs = std::filesystem;

results::Row count_case(link::Device& device, const link::CaseEntry& entry) {
    results::Row row;
    row.reason = model::why_not_counted(entry.traits);
    if (row.reason.empty()) row = device.measure(entry, 1);
    if (row.status == Outcome::failed)
        throw RunAborted(fmt::format("{} failed: {}", entry.id, row.reason));
    if (!row.reason.empty()) row.status = Outcome::skipped;
    row.id = entry.id;
    row.provider = entry.provider;
    return model::as_count(row);
}

// `plain` is the same level's file without the tables, for a build with them.
results::ResultFile count_build(std::string_view level, const results::ResultFile* plain) {
    const auto image = sdk::Rv32Image::profiling(model::build_options(level, plain != nullptr));
    Preparation preparation({});
    link::Device device(link::start_rv32_device(image.file()));
    std::vector<link::CaseEntry> cases = device.cases();
    std::erase_if(cases, [&](const link::CaseEntry& entry) {
        if (plain == nullptr) return !model::is_modelled(entry.traits);
        const auto row = std::ranges::find(plain->rows, entry.id, &results::Row::id);
        return row == plain->rows.end() || !model::can_use_fixed_point_tables(*row);
    });
    preparation.prepare(device, cases);

    results::ResultFile file{device.description(), {}, {}};
    file.run.build.clear();
    for (const link::CaseEntry& entry : cases) file.rows.push_back(count_case(device, entry));
    return file;
}

}  // namespace

int count_work(const ModelOptions& options) {
    const fs::path folder = fs::path(options.folder) / "counts";
    fs::create_directories(folder);
    for (const std::string_view level : model::kCountedLevels) {
        const std::string name(level.substr(1));
        for (const std::string& build : {name, name + "-fixed-point"}) {
            if (!options.builds.empty() && std::ranges::count(options.builds, build) == 0) continue;
            fmt::print(stderr, "Counting {}\n", build);
            const auto plain =
                build == name ? results::ResultFile() : results::load(folder / (name + ".json"));
            results::save(count_build(level, build == name ? nullptr : &plain),
                          folder / (build + ".json"));
        }
    }
    return kExitOk;
}

int fit_model(const ModelOptions& options) {
    const fs::path folder = options.folder;
    const auto observations =
        model::read_observations(read_file(folder / "figures.json", results::kLargestFile));
    write_file(folder / "constants.json", model::fit(observations).to_json_text());

    const auto predictions = model::cross_validate(observations);
    for (const auto& [seen, estimate] : predictions) {
        fmt::print(stderr, "{:>8}  {:8} {} ({})\n",
                   estimate ? fmt::format("{:+.0f} %", 100 * (estimate->value / seen->value - 1))
                            : "declined",
                   seen->setup.chip->name, seen->what, seen->source);
    }
    fmt::print("{}", model::error_table(predictions));
    return kExitOk;
}

}  // namespace espbench::cli
