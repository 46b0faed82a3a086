// wolfCrypt's "KB" has been 1,024 bytes and 1,000, and some of its logs name no block size.
#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include <fmt/core.h>

#include "core/text.hpp"
#include "results/import/logged_run.hpp"
#include "results/import/readers.hpp"

namespace espbench::results {
namespace {

// The benchmark works in rounds of 25 small blocks on a chip, and of 5 large ones elsewhere.
constexpr std::uint64_t kSmallBlock = 1U << 10U;
constexpr std::uint64_t kLargeBlock = 1U << 20U;
constexpr double kSmallRound = 25;
constexpr double kLargeRound = 5;

enum class Kilo : std::uint8_t { binary, decimal };

bool is_ambiguous(const Entry& entry) {
    return entry.figure.quoted.unit == "KB/s" || entry.figure.quoted.unit == "MB/s";
}

bool is_throughput(const Entry& entry) {
    return entry.figure.quoted.unit.ends_with("/s") && entry.figure.quoted.unit != "op/s";
}

LoggedRun with_units(LoggedRun run, Kilo kilo) {
    const bool is_binary = kilo == Kilo::binary;
    const std::map<std::string, std::string> meaning{{"bytes/s", "B/s"},
                                                     {"mB/s", "MB/s"},
                                                     {"KB/s", is_binary ? "KiB/s" : "kB/s"},
                                                     {"MB/s", is_binary ? "MiB/s" : "MB/s"}};
    for (Entry& entry : run.entries) {
        std::string& unit = entry.figure.quoted.unit;
        if (meaning.contains(unit)) unit = meaning.at(unit);
    }
    return run;
}

std::array<int, 3> parts_of(std::string_view version) {
    std::array<int, 3> parts{};
    for (int& part : parts) part = parse_number<int>(take_until(version, '.')).value_or(0);
    return parts;
}

// With the reason. The two meanings are 2.4 % apart.
std::pair<Kilo, const char*> kilo_in(const LoggedRun& run) {
    for (const Kilo kilo : {Kilo::binary, Kilo::decimal}) {
        const auto stated = run.stated_hertz();
        const auto implied = with_units(run, kilo).implied_hertz();
        if (stated && implied && std::abs(*implied / *stated - 1) < 0.008)
            return {kilo, "since only then do its cycles match its clock"};
    }
    if (const std::string version = run.fact(Fact::wolfssl_version); !version.empty()) {
        constexpr std::array kFirstWithKiB{5, 5, 4};
        return {parts_of(version) < kFirstWithKiB ? Kilo::binary : Kilo::decimal,
                "as in that version"};
    }
    int whole_rounds_lead = 0;
    for (const Entry& entry : run.entries) {
        if (entry.figure.quoted.unit != "KB/s" || !entry.figure.total) continue;
        whole_rounds_lead += std::fmod(*entry.figure.total, kSmallRound) == 0 ? 1 : -1;
    }
    if (whole_rounds_lead == 0) return {Kilo::binary, "as in most versions; the log does not tell"};
    return {whole_rounds_lead > 0 ? Kilo::binary : Kilo::decimal,
            "since only then are its totals whole rounds of blocks"};
}

std::uint64_t likely_block_size(const LoggedRun& run) {
    const auto suits_large_blocks = [](const Entry& entry) {
        const Figure& figure = entry.figure;
        if (!is_throughput(entry) || figure.quoted.unit == WolfCryptCsvReader::kUnknownUnit)
            return true;
        if (figure.quoted.unit == "MB/s") return figure.total >= kLargeRound;
        return figure.quoted.unit == "MiB/s" &&
               std::fmod(figure.total.value_or(0), kLargeRound) == 0;
    };
    const bool is_large =
        !run.facts.contains(Fact::chip) && std::ranges::all_of(run.entries, suits_large_blocks);
    return is_large ? kLargeBlock : kSmallBlock;
}

}  // namespace

void settle_wolfcrypt_units(LoggedRun& run) {
    if (std::ranges::none_of(run.entries, is_throughput)) return;
    Kilo kilo = Kilo::binary;
    if (std::ranges::any_of(run.entries, is_ambiguous)) {
        const auto [found, reason] = kilo_in(run);
        kilo = found;
        run.notes.push_back(fmt::format("Its KB is taken as {} bytes, {}.",
                                        kilo == Kilo::binary ? "1,024" : "1,000", reason));
    }
    run = with_units(run, kilo);

    const auto stated = parse_number<std::uint64_t>(run.fact(Fact::block_size));
    const std::uint64_t block_size = stated.value_or(likely_block_size(run));
    if (!stated) {
        run.notes.push_back(fmt::format(
            "It names no block size. {} bytes is assumed, as the benchmark's default on {}.",
            block_size, block_size == kSmallBlock ? "a chip" : "a PC"));
    }
    for (Entry& entry : run.entries) {
        if (!is_throughput(entry)) continue;
        entry.figure.bytes = block_size;
        if (entry.figure.quoted.unit != WolfCryptCsvReader::kUnknownUnit) continue;
        // A row is scaled by its total, and one round of large blocks is already several MiB.
        if (stated >= kLargeBlock) {
            entry.figure.quoted.unit = "MiB/s";
        } else {
            entry.figure.flaw = "this CSV does not tell KiB/s from MiB/s; run without -csv";
        }
    }
}

}  // namespace espbench::results
