#include "cli/tune.hpp"

#include <algorithm>
#include <filesystem>
#include <map>

#include <fmt/format.h>

#include "advice/tune/tuning.hpp"
#include "report/tuning.hpp"
#include "runner/preparation.hpp"
#include "sdk/rv32_image.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/strings.hpp"

namespace espbench::cli {
namespace {

using Options = std::vector<std::string>;

results::Row measure_case(const sdk::Rv32Image& image, const std::string& id) {
    Preparation preparation({});
    link::Device device(link::start_rv32_device(image.file()));
    const auto cases = device.cases();
    // The first is Mbed TLS's.
    const link::CaseEntry& entry = *std::ranges::find(cases, id, &link::CaseEntry::id);
    preparation.prepare(device, {entry});
    return device.measure(entry, 0);
}

advice::Cost build_and_measure(const Options& options, const std::string& id) {
    fmt::print(stderr, "{} with {}\n", id,
               options.empty() ? "the stock profile" : fmt::to_string(fmt::join(options, " ")));
    try {
        const auto image = sdk::Rv32Image::with_options(options);
        const results::Row row = measure_case(image, id);
        if (!row.median || !row.heap_peak) {
            throw advice::VariantFailed(
                fmt::format("{} {}: {}", id, name_of(row.status), printable(row.reason)));
        }
        const sdk::Footprint footprint = image.footprint();
        return {*row.median, static_cast<double>(*row.heap_peak),
                static_cast<double>(footprint.flash), static_cast<double>(footprint.static_ram)};
    } catch (const sdk::BuildFailed& error) {
        throw advice::VariantFailed(error.what());
    }
}

// An sdkconfig or a file of defaults is the likeliest -o, and holds the user's work.
void check_replaceable(const std::string& path) {
    constexpr std::uintmax_t kLargestSdkconfig = 16U << 20U;
    check_writable(path);
    if (!std::filesystem::exists(path) || advice::may_replace(read_file(path, kLargestSdkconfig)))
        return;
    throw BadInput(
        fmt::format("'{}' holds lines that 'tune' did not write, which would be lost. Name another "
                    "file with -o.",
                    path));
}

}  // namespace

int tune(const TuneOptions& options) {
    const std::map<std::string, advice::Goal> goals{
        {"time", advice::Goal::time}, {"heap", advice::Goal::heap}, {"flash", advice::Goal::flash}};
    const std::string output =
        options.output.empty() ? "sdkconfig." + options.goal : options.output;
    check_replaceable(output);

    std::map<std::pair<Options, std::string>, advice::Cost> known;
    const auto measure_once = [&](const Options& variant, const std::string& id) {
        if (!known.contains({variant, id}))
            known.emplace(std::pair(variant, id), build_and_measure(variant, id));
        return known.at({variant, id});
    };
    const advice::Tuning tuning = advice::tune(goals.at(options.goal), advice::known_changes(),
                                               measure_once, options.allowed);

    fmt::print("{}", advice::describe(tuning));
    std::fflush(stdout);
    if (!tuning.combined.failure.empty())
        throw RunAborted("the combination failed, so no fragment was written.");
    write_file(output, advice::fragment(tuning));
    fmt::print(stderr, "The fragment is in {}.\n", output);
    return tuning.failed.empty() ? kExitOk : kExitFailed;
}

}  // namespace espbench::cli
