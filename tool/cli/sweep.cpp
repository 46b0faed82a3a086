#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "cli/board.hpp"
#include "cli/flash.hpp"
#include "report/comparison/views.hpp"
#include "report/formats.hpp"
#include "runner/measurement.hpp"
#include "sdk/sdk.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"

namespace espbench::cli {
namespace {

struct Combination {
    sdk::Recipe recipe;
    std::string name;          // Its number, and its values of the options that vary.
    std::size_t baseline = 0;  // An earlier one that differs in a single option.
    sdk::Image image{};
    results::ResultFile file{};
};

template <class Value>
void multiply(std::vector<Combination>& combinations, Value sdk::Recipe::* member,
              const std::vector<Value>& values, const auto& spell) {
    if (values.empty()) return;
    std::vector<Combination> product;
    for (const Combination& known : combinations) {
        const std::size_t first = product.size();
        for (const Value& value : values) {
            Combination& next = product.emplace_back(known);
            next.baseline = &value == values.data() ? known.baseline * values.size() : first;
            next.recipe.*member = value;
            if (values.size() > 1) next.name += '-' + spell(value);
        }
    }
    combinations = std::move(product);
}

std::vector<Combination> combine(SweepOptions options) {
    using sdk::Recipe;
    const bool varies =
        std::max({options.cpu_mhz.size(), options.profiles.size(), options.sdkconfigs.size()}) > 1;
    if (!varies && options.accelerators.empty()) options.accelerators = {"on", "off"};
    std::vector<Combination> combinations(1);
    multiply(combinations, &Recipe::sdkconfig, options.sdkconfigs, [](const std::string& path) {
        return std::filesystem::path(path).filename().string();
    });
    multiply(combinations, &Recipe::profile, options.profiles, std::identity());
    multiply(combinations, &Recipe::cpu_mhz, options.cpu_mhz,
             [](unsigned mhz) { return fmt::format("{}mhz", mhz); });
    multiply(combinations, &Recipe::accelerators, options.accelerators,
             [](const std::string& units) { return "accelerators-" + units; });
    if (combinations.size() < 2)
        throw BadInput(
            "a sweep needs two builds to compare. Repeat an option, or use 'flash' and 'run'.");
    int number = 0;
    for (Combination& each : combinations)
        each.name = as_file_name(std::to_string(++number) + each.name);
    return combinations;
}

}  // namespace

int sweep(const SweepOptions& options) {
    std::vector<Combination> combinations = combine(options);
    Preparation preparation(options.run.network);
    const sdk::Sdk sdk = sdk::Sdk::loaded();
    const std::filesystem::path folder = prepare_folder(options.run.output, "last-sweep");
    std::map<std::string, OutputFile> outputs;
    for (const Combination& each : combinations)
        outputs.try_emplace(each.name, folder / (each.name + ".json"));
    Board board(options.board);
    const sdk::Hardware& hardware = board.hardware();
    // All that can be refused is refused before the first build, and all is built before the board
    // is changed.
    for (const Combination& each : combinations) sdk::request_for(each.recipe, hardware);
    for (Combination& each : combinations) each.image = sdk::build(sdk, each.recipe, hardware);

    const std::span others = std::span(combinations).subspan(1);
    bool has_failure = false;
    for (Combination& each : combinations) {
        fmt::print(stderr, "Measuring {}\n", each.name);
        const auto device = board.install(each.image);
        const Measured measured = measure(*device, preparation, options.run, outputs.at(each.name));
        // If the sweep stops short, its files must not lie beside those of an earlier one.
        if (&each == combinations.data()) {
            for (const Combination& other : others) outputs.at(other.name).set_earlier_aside();
        }
        if (!measured.problem.empty()) {
            fmt::print("{}", report::text({.runs = {{each.name, measured.file}}, .published = {}},
                                          report::Detail::compact));
            throw RunAborted(measured.problem);
        }
        has_failure = has_failure || measured.has_failure();
        each.file = measured.file;
    }

    for (const Combination& other : others) {
        const Combination& baseline = combinations[other.baseline];
        const report::ComparedPair pair{baseline.name, other.name,
                                        advice::compare::compare(baseline.file, other.file)};
        fmt::print("{}\n", report::comparison_table({&pair, 1}, {}));
    }
    fmt::print(stderr, "Saved in {}\n", folder.string());
    return has_failure ? kExitFailed : kExitOk;
}

}  // namespace espbench::cli
