#include "results/import/logged_run.hpp"

#include <cmath>

#include <fmt/core.h>

#include "results/chips.hpp"
#include "support/figures.hpp"

namespace espbench::results {
namespace {

struct Library {
    const char* provider;
    const char* benchmark;
    Fact version;
};

Library library_of(const LoggedRun& run) {
    if (run.benchmark == Benchmark::wolfcrypt)
        return {"wolfssl", "wolfCrypt's benchmark", Fact::wolfssl_version};
    if (run.benchmark == Benchmark::mbedtls)
        return {"mbedtls", "Mbed TLS's benchmark", Fact::mbedtls_version};
    if (run.facts.contains(Fact::libressl_version))
        return {"libressl", "openssl speed", Fact::libressl_version};
    return {"openssl", "openssl speed", Fact::openssl_version};
}

Named<bool> accelerators_of(const LoggedRun& run) {
    if (!run.facts.contains(Fact::accelerated)) return {};
    const auto unless = [&](Fact disabled) {
        return run.fact(Fact::accelerated) == "on" && !run.facts.contains(disabled);
    };
    return {{"aes", unless(Fact::no_aes_unit)},
            {"sha", unless(Fact::no_sha_unit)},
            {"mpi", unless(Fact::no_mpi_unit)}};
}

void note_doubts(LoggedRun& run) {
    const auto stated = run.stated_hertz();
    const auto implied = run.implied_hertz();
    if (stated && implied && std::abs(*implied / *stated - 1) > 0.1) {
        run.notes.push_back(fmt::format(
            "Warning: its rates and its cycles per byte imply a clock of {:.0f} MHz, not {:.0f} "
            "MHz. One of its clocks is wrong. The figures come from its times, not its cycles.",
            *implied / 1e6, *stated / 1e6));
    }
    if (run.facts.contains(Fact::several_processes))
        run.notes.emplace_back("Warning: with -multi, each rate is the sum of several processes.");
    if (run.benchmark == Benchmark::openssl)
        run.notes.emplace_back("Ciphers are taken as encrypting: the log would not show -decrypt.");
}

Run description_of(const LoggedRun& logged, const std::string& source) {
    const Library library = library_of(logged);
    const std::string version = logged.fact(library.version);
    Run run;
    run.target = logged.facts.contains(Fact::chip) ? as_target(logged.fact(Fact::chip)) : "unknown";
    run.evidence = Evidence::published;
    run.source = source;
    if (const auto hertz = logged.stated_hertz()) run.cpu_mhz = *hertz / 1e6;
    run.sdk = logged.fact(Fact::sdk);
    run.compiler = logged.fact(Fact::compiler);
    run.optimization = logged.fact(Fact::optimization);
    run.libraries = {{library.provider, version.empty() ? "unstated" : version}};
    run.accelerators = accelerators_of(logged);
    run.notes = logged.notes;
    run.notes.insert(run.notes.begin(),
                     fmt::format("From {}. Its figures are means, which stand in for medians.",
                                 library.benchmark));
    run.complete = logged.finished || !logged.facts.contains(Fact::wolfcrypt_banner);
    return run;
}

std::optional<Bounded> cost_in(const Figure& figure) {
    auto cost = cost_of(figure.quoted, figure.bytes);
    // Mbed TLS counts the operations begun in three seconds, adds one, and divides by three in
    // whole numbers. So "1" is anything from 0.75 s to 3 s.
    if (cost && figure.benchmark == Benchmark::mbedtls && figure.quoted.unit == "op/s" &&
        figure.quoted.number.find('.') == std::string::npos) {
        const double rate = 1e9 / cost->value;
        cost->low = 1e9 / (rate + 1.0 / 3);
        cost->high = 1e9 / (rate - 2.0 / 3);
    }
    return cost;
}

Row row_for(const Entry& entry, const char* provider) {
    const Figure& figure = entry.figure;
    Row row;
    row.id = entry.counterpart.id + (figure.bytes == 0 ? "" : fmt::format("/{}", figure.bytes));
    row.traits = traits_from_id(row.id);
    row.provider = provider;
    if (!figure.variant.empty()) row.variant = figure.variant == "HW" ? "hardware" : "software";
    return row;
}

void fill_in(Row& row, const Entry& entry, const Bounded& cost) {
    const Figure& figure = entry.figure;
    if (figure.bytes != 0) row.bytes = figure.bytes;
    row.median = row.mean = to_thousandths(cost.value);
    if (cost.high - cost.low > cost.value / 50)
        row.range = {{to_thousandths(cost.low), to_thousandths(cost.high)}};
    row.quoted = figure.quoted.number + ' ' + figure.quoted.unit;
    if (!entry.counterpart.differs.empty())
        row.conditions = {{"differs", fmt::format("\"{}\"", entry.counterpart.differs)}};
}

}  // namespace

std::string LoggedRun::fact(Fact name) const {
    return facts.contains(name) ? facts.at(name) : "";
}

std::optional<double> LoggedRun::stated_hertz() const {
    const double hertz =
        decimal(fact(Fact::hertz)).value_or(decimal(fact(Fact::configured_mhz)).value_or(0) * 1e6);
    return hertz > 0 ? std::optional(hertz) : std::nullopt;
}

std::optional<double> LoggedRun::implied_hertz() const {
    std::vector<double> clocks;
    for (const Entry& entry : entries) {
        const auto rate = bytes_per_second(entry.figure.quoted);
        if (rate && entry.figure.cycles_per_byte > 0.0)
            clocks.push_back(*rate * *entry.figure.cycles_per_byte);
    }
    return clocks.empty() ? std::nullopt : std::optional(median_of(clocks));
}

ResultFile to_result_file(LoggedRun run, const std::string& source,
                          std::vector<UnmappedLine>& unmapped) {
    if (run.benchmark == Benchmark::wolfcrypt) settle_wolfcrypt_units(run);
    note_doubts(run);
    ResultFile file{description_of(run, source), {}, {}};
    for (const Entry& entry : run.entries) {
        Row row = row_for(entry, library_of(run).provider);
        const auto cost = cost_in(entry.figure);
        if (entry.failed) {
            row.status = Outcome::failed;
            row.reason = "the benchmark says that it failed";
        } else if (cost && entry.figure.flaw.empty()) {
            fill_in(row, entry, *cost);
        } else {
            unmapped.push_back(entry.line);
            unmapped.back().reason = entry.figure.flaw.empty()
                                         ? "its figure is zero, or in an unknown unit"
                                         : entry.figure.flaw;
            continue;
        }
        file.rows.push_back(std::move(row));
    }
    return file;
}

}  // namespace espbench::results
