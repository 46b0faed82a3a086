#include "model/estimates.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "core/frame.hpp"
#include "model/counts.hpp"
#include "model/model.hpp"
#include "sdk/options.hpp"
#include "support/errors.hpp"
#include "support/figures.hpp"

namespace espbench::model {
namespace {

using results::ResultFile;
using results::Row;

// A count this near the shipped one is taken to be of the same work.
constexpr double kSameWork = 0.1;

double rounded(double value) {
    return to_significant_digits(value, 3);
}

Row skipped(const Row& count, std::string_view reason) {
    return row_for(count, Outcome::skipped, std::string(reason));
}

void add_phases(Row& row, std::span<const Work> work, double round_trips, const sdk::Setup& setup) {
    const Model& model = Model::shipped();
    double longest = 0;
    for (const auto& [phase, part] : by_phase(work)) {
        if (phase.empty()) continue;
        row.phases.emplace_back(phase, rounded(model.time_of(terms_of(part, 0, setup))));
        longest = std::max(longest, row.phases.back().second);
    }
    if (round_trips == 0) return;
    row.phases.emplace_back("waiting", rounded(model.time_of(terms_of({}, round_trips, setup))));
    row.counters = {{"round_trips", round_trips},
                    {"computing", rounded(model.time_of(terms_of(work, 0, setup)))},
                    {"longest_step", longest}};
}

Row estimate_row(const Row& count, const sdk::Setup& setup) {
    if (count.status == Outcome::skipped) return skipped(count, count.reason);
    if (count.status == Outcome::failed) return skipped(count, "its count failed: " + count.reason);
    const std::vector<Work> work = work_of(count);
    const double round_trips = results::find_named(count.counters, "round_trips").value_or(0);
    Row row = skipped(count, "");
    try {
        const results::Bounded estimate = Model::shipped().estimate(work, round_trips, setup);
        row.median = rounded(estimate.value);
        row.range = {rounded(estimate.low), rounded(estimate.high)};
        add_phases(row, work, round_trips, setup);
    } catch (const NoEstimate& refusal) {
        return skipped(count, refusal.what());
    }
    row.status = Outcome::ok;
    row.bytes = count.bytes;
    row.conditions = count.conditions;
    return row;
}

ResultFile estimate_all(const ResultFile& counts, const sdk::Project& project,
                        const sdk::Setup& setup) {
    ResultFile file;
    results::Run& run = file.run;
    run.target = setup.chip->name;
    run.evidence = Evidence::estimated;
    run.source = "espbench's model";
    run.model = fmt::format("{:08x}", crc32(Model::shipped().to_json_text()));
    run.cpu_mhz = setup.cpu_mhz;
    run.sdk = fmt::format("ESP-IDF v{}.{}", sdk::assumed_version()[0], sdk::assumed_version()[1]);
    run.optimization = setup.optimization;
    run.libraries = counts.run.libraries;
    run.options = counts.run.options;
    run.accelerators_present.emplace();
    for (const sdk::Option& option : sdk::accelerators()) {
        run.accelerators.emplace_back(option.unit, setup.units.contains(option.unit));
        if (setup.chip->has(option.unit)) run.accelerators_present->emplace_back(option.unit);
    }
    run.notes = project.caveats();
    run.notes.emplace_back("The options are those of the build that was counted.");
    run.notes.emplace_back(
        "The times are for an otherwise idle core. A handshake's includes round trips on a Wi-Fi "
        "LAN, and not the server's own work.");
    run.complete = counts.run.complete;
    for (const Row& count : counts.rows) file.rows.push_back(estimate_row(count, setup));
    return file;
}

// An ordinary run says how many instructions a case took, and not what they were spent on.
Row with_work(Row count, const ResultFile& shipped, const sdk::Setup& setup) {
    if (count.status != Outcome::ok || !work_of(count).empty()) return count;
    if (count.unit != Unit::instructions || !(count.median > 0.0))
        return skipped(count, "it has no count of instructions");
    if (const auto reason = why_not_counted(count.traits); !reason.empty())
        return skipped(count, reason);
    const auto known = std::ranges::find_if(shipped.rows, [&](const Row& row) {
        return row.id == count.id && row.provider == count.provider && row.status == Outcome::ok;
    });
    count.conditions.clear();
    if (known == shipped.rows.end()) {
        if (count.provider == "mbedtls" || !count.counters.empty())
            return skipped(count, "the model does not know what its instructions are spent on");
        count.conditions = {{"assumed", R"("all in software")"}};
        set_work(count, {{Work{"", "", "other", 0, 0, 0, *count.median}}});
        return count;
    }
    const double scale = count.median.value_or(0) / known->median.value_or(0);
    if (!setup.units.empty() && std::abs(scale - 1) > kSameWork) {
        return skipped(count,
                       "its code is not ESP-IDF's, so what accelerators take of it is unknown: try "
                       "--accelerators off");
    }
    std::vector<Work> work = work_of(*known);
    for (Work& part : work) part.instructions *= scale;
    set_work(count, work);
    return count;
}

}  // namespace

ResultFile estimate_run(const sdk::Project& project) {
    const sdk::Setup setup = project.setup();
    ResultFile counts = shipped_counts(setup.optimization, setup.has_fixed_point_tables);
    for (Row& count : counts.rows) {
        const auto is_nist = [](const Work& work) { return work.curve.starts_with("secp"); };
        if (!project.is_on("MBEDTLS_ECP_NIST_OPTIM") &&
            std::ranges::any_of(work_of(count), is_nist))
            count = skipped(count, "it is not counted without CONFIG_MBEDTLS_ECP_NIST_OPTIM");
    }
    return estimate_all(counts, project, setup);
}

ResultFile estimate_run(const sdk::Project& project, const ResultFile& own_counts) {
    if (own_counts.run.target != "rv32") {
        throw BadInput(fmt::format(
            "an estimate starts from counts of instructions, and this file is of '{}'. Try "
            "'espbench run --target rv32 -o FILE', or no file.",
            own_counts.run.target));
    }
    for (const char* option : {"RISCV_MULTIPLY", "RISCV_INVERSION"}) {
        if (project.chip().is_xtensa() &&
            results::find_named(own_counts.run.options, option) == "true") {
            throw BadInput(
                fmt::format("these counts are of code for RISC-V alone ({}), which the "
                            "{} cannot run. Try the stock profile.",
                            option, project.chip().name));
        }
    }
    sdk::Setup setup = project.setup();
    setup.optimization = own_counts.run.optimization;
    setup.has_fixed_point_tables = has_fixed_point_tables(own_counts.run);
    const ResultFile shipped = shipped_counts(setup.optimization, setup.has_fixed_point_tables);
    ResultFile counts = own_counts;
    for (Row& count : counts.rows) count = with_work(count, shipped, setup);
    return estimate_all(counts, project, setup);
}

}  // namespace espbench::model
