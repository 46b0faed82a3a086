#include <algorithm>

#include <fmt/format.h>

#include "runner/run.hpp"
#include "sdk/sdk.hpp"

namespace espbench::runner {
namespace {

struct Combination {
    sdk::Recipe recipe;
    std::string name;          // Its number, and its values of the options that vary.
    std::size_t baseline = 0;  // An earlier one that differs in a single option.
    sdk::Image image{};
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

std::vector<Combination> combine(Builds builds) {
    using sdk::Recipe;
    const bool varies =
        std::max({builds.cpu_mhz.size(), builds.profiles.size(), builds.sdkconfigs.size()}) > 1;
    if (!varies && builds.accelerators.empty()) builds.accelerators = {"on", "off"};
    std::vector<Combination> combinations(1);
    multiply(combinations, &Recipe::sdkconfig, builds.sdkconfigs, [](const std::string& path) {
        return std::filesystem::path(path).filename().string();
    });
    multiply(combinations, &Recipe::profile, builds.profiles, std::identity());
    multiply(combinations, &Recipe::cpu_mhz, builds.cpu_mhz,
             [](unsigned mhz) { return fmt::format("{}mhz", mhz); });
    multiply(combinations, &Recipe::accelerators, builds.accelerators,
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

Series sweep(const Plan& plan, const sdk::BoardOptions& board_options, Builds builds) {
    std::vector<Combination> combinations = combine(std::move(builds));
    Preparation preparation(plan.network);
    const sdk::Sdk sdk = sdk::Sdk::loaded();
    OutputFolder outputs(plan.output, "last-sweep");
    for (const Combination& each : combinations) outputs.file_for(each.name);
    sdk::Board board(board_options);
    const sdk::Hardware& hardware = board.hardware();
    // All that can be refused is refused before the first build, and all is built before the board
    // is changed.
    for (const Combination& each : combinations) sdk::request_for(each.recipe, hardware);
    for (Combination& each : combinations) each.image = sdk::build(sdk, each.recipe, hardware);

    Series series{outputs.path()};
    for (const Combination& each : combinations) {
        fmt::print(stderr, "Measuring {}\n", each.name);
        Measured& measured = series.runs.emplace_back(
            measure({board.install(each.image), preparation}, plan, outputs.file_for(each.name)));
        measured.name = each.name;
        measured.baseline = each.baseline;
        // If the sweep stops short, its files must not lie beside those of an earlier one.
        for (const Combination& later : std::span(combinations).subspan(series.runs.size()))
            outputs.file_for(later.name).set_earlier_aside();
        if (!measured.problem.empty()) break;
    }
    return series;
}

}  // namespace espbench::runner
