#include "model/estimates.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "model/builds.hpp"
#include "model/counts.hpp"
#include "model/left_out.hpp"
#include "model/mbedtls4.hpp"
#include "model/other_group.hpp"
#include "model/rows.hpp"
#include "results/modmult.hpp"
#include "sdk/component.hpp"
#include "support/errors.hpp"
#include "support/strings.hpp"

namespace espbench::model {
namespace {

using results::RecordedRow;
using results::ResultFile;
using results::Row;
using results::Work;

// A count this near the shipped one is taken to be of the same work.
constexpr double kSameWork = 0.1;
constexpr const char* kAssumed = "assumed";

// A saved file may be of the arithmetic that mbedtls_tuning once had.
void check_runs_on(const results::Chip& chip, const results::Run& counted) {
    for (const char* option : {"RISCV_MULTIPLY", "RISCV_INVERSION"}) {
        if (chip.is_xtensa() && results::find_named(counted.options, option) == "true") {
            throw BadInput(
                fmt::format("these counts are of code for RISC-V alone ({}), which the "
                            "{} cannot run. Try the stock profile.",
                            option, chip.name));
        }
    }
}

results::Run describe(const sdk::Project& project, const sdk::Setup& setup,
                      const results::Run& counted) {
    results::Run run;
    run.target = setup.chip->name;
    run.evidence = Evidence::estimated;
    run.source = "espbench's model";
    run.model = PriceList::shipped().identity();
    run.cpu_mhz = setup.cpu_mhz;
    run.sdk = fmt::format("ESP-IDF v{}", fmt::join(setup.idf, "."));
    run.optimization = setup.optimization;
    run.profile = counted.profile;
    run.libraries = counted.libraries;
    for (auto& [name, version] : run.libraries) {
        if (name == results::modmult::kProvider) version = results::modmult::kOnTheUnit;
    }
    run.options = counted.options;
    // As the firmware reports them, so that `compare` can tell where a board differs.
    run.options.emplace_back("FLASH_MHZ", fmt::format("{}", setup.flash.mhz));
    for (const char* option :
         {"ESPTOOLPY_FLASHMODE_QIO", "MBEDTLS_DYNAMIC_BUFFER", "MBEDTLS_EXTERNAL_MEM_ALLOC"})
        run.options.emplace_back(option, project.value(option) == "y" ? "true" : "false");
    if (setup.units.contains("mpi"))
        run.options.emplace_back("MBEDTLS_LARGE_KEY_SOFTWARE_MPI",
                                 setup.mpi_falls_back ? "true" : "false");
    run.complete = counted.complete;
    run.accelerators_present.emplace();
    for (const sdk::Option& option : sdk::accelerators()) {
        run.accelerators.emplace_back(option.unit, setup.units.contains(option.unit));
        if (setup.chip->has(option.unit)) run.accelerators_present->emplace_back(option.unit);
    }
    run.notes = project.caveats();
    run.notes.emplace_back(
        "The times are for an otherwise idle core. Waiting is for a Wi-Fi LAN, and leaves out the "
        "server's own work.");
    if (!setup.chip->has_wifi)
        run.notes.emplace_back(
            "This chip has no Wi-Fi. Its waiting is priced as Wi-Fi's, with a wider range, and a "
            "row that does little else is skipped.");
    if (setup.chip->is_xtensa())
        run.notes.emplace_back("This chip's Xtensa core is priced from the work of a RISC-V one.");
    if (std::ranges::any_of(counted.libraries, [](const auto& library) {
            return library.first != "mbedtls" && library.first != results::modmult::kProvider;
        }))
        run.notes.emplace_back("Libraries other than Mbed TLS are taken to use no accelerator.");
    if (approximates_mbedtls4(setup))
        run.notes.emplace_back("ESP-IDF 6 has Mbed TLS 4, which is priced from the work of 3.6.");
    if (setup.is_work_of_mbedtls4 && setup.idf < sdk::Version{6, 0, 0})
        run.notes.emplace_back("The work is of Mbed TLS 4, which needs ESP-IDF 6. Try --idf 6.0.");
    return run;
}

// The core cannot follow these options, with which a chip needs less.
void withhold_heap(const sdk::Project& project, ResultFile& file) {
    for (const char* option : {"MBEDTLS_DYNAMIC_BUFFER", "MBEDTLS_EXTERNAL_MEM_ALLOC"}) {
        if (!project.is_on(option)) continue;
        file.run.notes.push_back(fmt::format(
            "Connections have no heap figure with CONFIG_{}. 'espbench check' gives one.", option));
        for (Row& row : file.rows) {
            if (!only_computes(row.traits.role))
                row.heap_peak = row.heap_largest = row.heap_kept = {};
        }
    }
}

RecordedRow skipped(const Row& count, std::string_view reason) {
    return {row_for(count, Outcome::skipped, std::string(reason))};
}

// The mean of the cases that only compute.
Work usual_instruction(const Counted& shipped) {
    Work usual;
    for (const auto& [row, work, first] : shipped.rows) {
        if (row.median > 0.0 && only_computes(row.traits.role))
            usual.counts.add(total_of(work), 1 / *row.median);
    }
    usual.scale(1 / usual.counts[results::Event::instructions]);
    return usual;
}

// A build with other buffers does the shipped build's work in other memory.
void follow(std::optional<std::uint64_t> own, std::uint32_t Work::* bytes, std::span<Work> all) {
    if (!own || all.empty()) return;
    const double more = static_cast<double>(*own) - std::ranges::max(all, {}, bytes).*bytes;
    for (Work& work : all)
        work.*bytes = static_cast<std::uint32_t>(std::clamp(work.*bytes + more, 0.0, 1e9));
}

// A run in QEMU says how many instructions a case took, and not what they were spent on.
RecordedRow with_work(const Row& count, const Counted& shipped, const Work& usual,
                      const sdk::Setup& setup) {
    if (count.status == Outcome::failed) return skipped(count, "its count failed: " + count.reason);
    RecordedRow recorded{count};
    if (count.status != Outcome::ok) return recorded;
    if (count.unit != Unit::instructions || !(count.median > 0.0))
        return skipped(count, "it has no count of instructions");
    const RecordedRow* known = shipped.find(count.id, count.provider);
    if (known == nullptr) {
        if (count.provider == "mbedtls" || count.provider == results::modmult::kProvider ||
            (!count.counters.empty() && count.traits.role != Role::codec))
            return skipped(count,
                           "what its instructions are spent on is unknown: try 'run --chip'");
        recorded.row.conditions = {{kAssumed, R"("all in software")"}};
        recorded.work = {usual};
        recorded.work[0].scale(*count.median);
        recorded.work[0].heap_peak = static_cast<std::uint32_t>(count.heap_peak.value_or(0));
        recorded.work[0].heap_largest = static_cast<std::uint32_t>(count.heap_largest.value_or(0));
        recorded.work[0].stack = static_cast<std::uint32_t>(count.stack.value_or(0));
        return recorded;
    }
    const double scale = *count.median / known->row.median.value_or(0);
    if (!setup.units.empty() && std::abs(scale - 1) > kSameWork) {
        return skipped(count,
                       "its code is not ESP-IDF's, so what accelerators take of it is unknown: try "
                       "'run --chip', or --accelerators off");
    }
    recorded.work = known->work;
    follow(count.heap_peak, &Work::heap_peak, recorded.work);
    follow(count.heap_largest, &Work::heap_largest, recorded.work);
    follow(count.stack, &Work::stack, recorded.work);
    for (Work& part : recorded.work) {
        for (double& events : part.counts.values) events *= scale;
    }
    return recorded;
}

// The shipped counts are of Mbed TLS as it comes.
bool is_changed_by_component(const Work& work, const sdk::Project& project) {
    const results::Job& job = work.job;
    const auto has = [&](std::string_view hook) { return sdk::has_hook(project, hook); };
    switch (job.kind) {
        case results::Kind::verification:
            return (job.curve == results::kCurveP256 && has("P256_VERIFY")) ||
                   (job.curve == results::kCurveP384 && has("P384_VERIFY"));
        case results::Kind::point: return job.curve == results::kCurve25519 && has("X25519");
        case results::Kind::public_power: return has("RSA_VERIFY");
        case results::Kind::product: return has("SMALL_PRODUCTS");
        default: return false;
    }
}

sdk::Setup setup_as_counted(const sdk::Project& project, const results::Run& counted) {
    sdk::Setup setup = project.setup();
    setup.optimization = counted.optimization;
    setup.has_fixed_point_tables = has_fixed_point_tables(counted);
    setup.keeps_small_products =
        results::find_named(counted.options, "TUNING_SMALL_PRODUCTS") == "true";
    setup.is_work_of_mbedtls4 =
        results::find_named(counted.libraries, "mbedtls").value_or("").starts_with("4.");
    return setup;
}

}  // namespace

ResultFile estimate_recording(const sdk::Project& project, const results::Run& counted,
                              std::span<const RecordedRow> rows) {
    check_runs_on(project.chip(), counted);
    const sdk::Setup setup = setup_as_counted(project, counted);
    const Pricing pricing(setup);
    ResultFile file{describe(project, setup, counted), {}, {}};
    const std::optional<OtherGroup> other_group = OtherGroup::needed_by(project, counted);
    if (other_group) {
        file.run.notes.emplace_back(
            "The build has no X25519, so connections are priced with P-256's key exchange.");
    }
    for (const RecordedRow& as_counted : rows) {
        const RecordedRow& recorded =
            other_group ? other_group->applied_to(as_counted) : as_counted;
        const Row& count = recorded.row;
        std::vector<Doubt> doubts;
        if (results::find_named(count.conditions, kAssumed))
            doubts.push_back(
                {"its kinds of instruction", pricing.price("model.unknown_code").spread});
        if (count.traits.role == Role::key_search)
            doubts.push_back({"its luck", pricing.price("model.luck").spread});
        const std::string reason = why_left_out(recorded, project);
        file.rows.push_back(reason.empty() ? estimate_row(recorded, pricing, doubts)
                                           : row_for(count, Outcome::skipped, reason));
    }
    withhold_heap(project, file);
    return file;
}

ResultFile estimate_run(const sdk::Project& project) {
    const sdk::Setup setup = project.setup();
    Counted counts = shipped_counts(setup.optimization, setup.has_fixed_point_tables);
    for (RecordedRow& row : counts.rows) {
        const auto is_nist = [](const Work& work) {
            return work.job.curve >= 1 && work.job.curve <= 5;
        };
        if (!project.is_on("MBEDTLS_ECP_NIST_OPTIM") && std::ranges::any_of(row.work, is_nist))
            row = skipped(
                row.row,
                "it is not counted without CONFIG_MBEDTLS_ECP_NIST_OPTIM: try 'run --chip'");
        const auto is_changed = [&](const Work& work) {
            return is_changed_by_component(work, project);
        };
        if (std::ranges::any_of(row.work, is_changed))
            row = skipped(row.row, "it is not counted with mbedtls_tuning: try 'run --chip'");
    }
    ResultFile file = estimate_recording(project, counts.run, counts.rows);
    std::vector<std::string> unfollowed = build_options(project);
    for (const std::string& line : build_options(setup.optimization, setup.has_fixed_point_tables))
        std::erase(unfollowed, line);
    if (unfollowed.empty()) return file;
    file.run.notes.push_back(
        fmt::format("The figures leave out {}. 'espbench run --chip' follows that.",
                    listed(unfollowed, "and")));
    return file;
}

ResultFile estimate_run(const sdk::Project& project, const ResultFile& own_counts) {
    if (own_counts.run.target != "rv32") {
        throw BadInput(fmt::format(
            "an estimate starts from counts of instructions, and this file is of '{}'. Try "
            "'espbench run --target rv32 -o FILE', or no file.",
            own_counts.run.target));
    }
    const sdk::Setup setup = setup_as_counted(project, own_counts.run);
    const Counted shipped = shipped_counts(setup.optimization, setup.has_fixed_point_tables);
    const Work usual = usual_instruction(shipped);
    std::vector<RecordedRow> rows;
    for (const Row& count : own_counts.rows)
        rows.push_back(with_work(count, shipped, usual, setup));
    return estimate_recording(project, own_counts.run, rows);
}

}  // namespace espbench::model
