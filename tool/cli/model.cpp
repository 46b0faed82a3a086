#include <fmt/format.h>

#include "cli/commands.hpp"
#include "model/counts.hpp"
#include "model/fit.hpp"
#include "results/store.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"

namespace espbench::cli {

int count_work(const ModelOptions& options) {
    model::count_work(std::filesystem::path(options.folder) / "counts", options.builds);
    return kExitOk;
}

int fit_model(const ModelOptions& options) {
    const std::filesystem::path folder = options.folder;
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
