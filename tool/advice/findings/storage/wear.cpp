// How long flash lasts under a logger. It rests on counts, which are true on any target.
#include <algorithm>

#include <fmt/core.h>

#include "advice/check/datasheets.hpp"
#include "advice/findings/storage/rules.hpp"
#include "core/flash.hpp"
#include "core/storage_settings.hpp"
#include "results/storage.hpp"
#include "results/words.hpp"
#include "support/figures.hpp"
#include "support/sorting.hpp"

namespace espbench::advice::findings::storage {
namespace {

constexpr double kRatedCycles = 100'000;
constexpr std::uint64_t kPartitionBytes = 1 << 20;
// Beneath FAT, ESP-IDF's wear levelling erases a sector of its own after this many.
constexpr double kErasesPerMove = 16;
constexpr double kLoggersDataRate = 64;  // A small record each second.

struct Wear {
    const Row* row;
    std::string system;
    double erases;  // Of sectors, for each record.
    double life_s;
    Bounded busy;  // The share of the time that erasing takes.

    [[nodiscard]] std::uint32_t record() const { return row->traits.size; }
};

// Empty unless the row adds flushed records to a file in flash.
std::string file_system_of(const Row& row) {
    const Traits& traits = row.traits;
    if (traits.role != Role::storage || traits.mode != "durable" || traits.size == 0) return "";
    if (traits.action == "append" && traits.protocol == "littlefs") return "littlefs";
    if (traits.action == "append" && traits.protocol == "fat") return "FAT";
    if (traits.action != "write") return "";
    if (row.variant == kFlashLittlefsVariant) return "littlefs in flash";
    return row.variant == kFlashFatVariant ? "FAT in flash" : "";
}

std::vector<Wear> wear_of(const Figures& figures, double data_rate) {
    // The datasheet's figure is the same for every chip.
    const Bounded erase_ms = datasheet_figure("sector_ms", results::find_chip("esp32")).figure;
    std::vector<Wear> all;
    for (const Row* row : figures.rows()) {
        const std::string system = file_system_of(*row);
        const double erases = results::erased_sectors(*row).value_or(0);
        // With no erase, the row was too short to tell.
        if (system.empty() || !(erases > 0)) continue;
        const double levelling = system.starts_with("FAT") ? 1 + 1 / kErasesPerMove : 1;
        const double erases_per_s = levelling * erases * data_rate / row->traits.size;
        all.push_back({row, system, erases,
                       kRatedCycles * kPartitionBytes / kSectorBytes / erases_per_s,
                       scaled_by(erase_ms, erases_per_s / 1000)});
    }
    sort_by(all, &Wear::record);
    return all;
}

std::string life_in_words(const Wear& wear) {
    if (wear.busy.high >= 1) return wear.busy.low >= 1 ? "cannot keep up" : "may not keep up";
    constexpr double kYear = 365.25 * 86400;
    if (wear.life_s > 100 * kYear) return "over 100 years";
    const auto [unit, length] =
        wear.life_s >= 2 * kYear ? std::pair{"years", kYear} : std::pair{"days", 86400.0};
    return fmt::format("{:g} {}", to_significant_digits(wear.life_s / length, 2), unit);
}

results::Grid grid_of_wear(const std::vector<Wear>& all) {
    results::Grid grid{
        {{"Flushed records", results::Content::name}, {"Erases"}, {"Amplification"}, {"Life"}}, {}};
    for (const Wear& wear : all) {
        const auto amplification = results::write_amplification(*wear.row);
        grid.lines.push_back(
            {{{fmt::format("{}, {}", wear.system, results::size_in_words(wear.record()))},
              {std::string(format_number(wear.erases).view()), wear.erases},
              {amplification ? ratio_in_words(*amplification) : "", amplification},
              {life_in_words(wear), wear.life_s}}});
    }
    return grid;
}

// "64 B: littlefs 300 days, FAT 150 days", with a ground for it.
void add_lives(const std::vector<Wear>& all, std::uint32_t record, Finding& finding) {
    const std::string size = results::size_in_words(record);
    Ground ground{"Sectors erased for each flushed record of " + size};
    finding.advice.add(phrase(finding.grounds.empty() ? " if" : " If", " flushed every ", size));
    for (const Wear& wear : all) {
        if (wear.record() != record) continue;
        finding.advice.add(
            phrase(ground.bars.empty() ? ": " : ", ", wear.system, " ", life_in_words(wear)));
        ground.bars.push_back(
            {wear.system, wear.erases, std::string(format_number(wear.erases).view())});
        cite(*wear.row, ground);
    }
    finding.advice.add(".");
    finding.grounds.push_back(std::move(ground));
}

Phrase step_for_least_wear(const std::vector<Wear>& all, double data_rate) {
    const Wear best = std::ranges::max(all, {}, &Wear::life_s);
    if (best.busy.high >= 1) return {};
    return phrase("in flash, log with ", best.system, " and flush every ",
                  results::size_in_words(best.record()), ": it lasts ", life_in_words(best), " at ",
                  data_rate_in_words(data_rate));
}

}  // namespace

Statements flash_life(const Figures& figures, DataRate data_rate) {
    const double rate = data_rate.value_or(kLoggersDataRate);
    std::vector<Wear> all = wear_of(figures, rate);
    if (all.empty()) return {};
    Finding finding{
        .advice = phrase("At ", data_rate_in_words(rate), ", 1 MiB of evenly worn flash lasts,"),
        .caveat =
            "A life is calculated, and not measured: 100,000 erases of each sector of a partition "
            "of 1 MiB, over which the wear is spread evenly. littlefs spreads it over free space "
            "only. FAT needs ESP-IDF's wear levelling, for which a sixteenth is added to its "
            "erases. Twice the space, or half the rate, lasts twice as long.",
        .grid = grid_of_wear(all)};
    // The answer has room for one pair, and the counting device has the smallest records.
    const auto is_of_a_file = [](const Wear& wear) { return results::is_of_a_file(*wear.row); };
    if (!std::ranges::all_of(all, is_of_a_file)) std::erase_if(all, is_of_a_file);
    add_lives(all, all.front().record(), finding);
    if (all.back().record() != all.front().record()) add_lives(all, all.back().record(), finding);
    return {{"flash", std::move(finding), step_for_least_wear(all, rate)}};
}

}  // namespace espbench::advice::findings::storage
