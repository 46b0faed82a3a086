#include "advice/compare/model_error.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "core/filter.hpp"
#include "results/words.hpp"
#include "sdk/flash_bus.hpp"
#include "support/figures.hpp"
#include "support/groups.hpp"
#include "support/sorting.hpp"

namespace espbench::advice::compare {
namespace {

constexpr std::size_t kWorstNamed = 5;
// Under this, a few bytes of an allocator's would pass for a large error.
constexpr std::uint64_t kLeastHeapCompared = 1024;

// An estimate may name only the series: "ESP-IDF v5.5" is no other than "ESP-IDF v5.5.3".
bool is_of_series(const std::string& release, const std::string& series) {
    return release.starts_with(series + '.');
}

// An estimate that does not state them is of the chip's defaults, for all that its file can tell.
void add_unusual_settings(const Run& board, const Run& estimate, std::vector<Difference>& all) {
    const results::Chip* chip = results::chip_if_known(board.target);
    if (chip == nullptr) return;
    const Named<std::string> defaults{
        {"FLASH_MHZ", fmt::format("{:g}", sdk::flash_bus_of({}, *chip).mhz)},
        {"ESPTOOLPY_FLASHMODE_QIO", "false"},
        {"PM_ENABLE", "false"},
        {"MBEDTLS_DYNAMIC_BUFFER", "false"},
        {"MBEDTLS_EXTERNAL_MEM_ALLOC", "false"}};
    for (const auto& [name, usual] : defaults) {
        const std::string value = results::find_named(board.options, name).value_or(usual);
        if (value != usual && !results::find_named(estimate.options, name))
            all.push_back({"option " + name, value, "not stated"});
    }
}

std::vector<Difference> mismatches_between(const Run& board, const Run& estimate) {
    std::vector<Difference> all = setup_differences({board, {}, {}}, {estimate, {}, {}});
    std::erase_if(all, [](const Difference& each) {
        const auto& [name, measured, assumed] = each;
        const bool goes_without_saying =
            name == "evidence" || name == "processor" || name == "compiler" || name == "build";
        return goes_without_saying || measured.empty() || assumed.empty() ||
               (name == "SDK" && is_of_series(measured, assumed));
    });
    add_unusual_settings(board, estimate, all);
    return all;
}

bool negotiated_otherwise(const Row& measured, const Row& estimated) {
    return std::ranges::any_of(
        condition_differences(measured, estimated), [](const Difference& each) {
            const bool decides_the_work = each.name == "version" || each.name == "suite" ||
                                          each.name == "group" || each.name == "resumed" ||
                                          each.name == "server_key" || each.name == "server";
            return decides_the_work && !each.old_value.empty() && !each.new_value.empty();
        });
}

bool has_a_peer(const Row& row) {
    const Role role = row.traits.role;
    return results::waiting_of(row) || (role >= Role::handshake && role != Role::session);
}

// Empty if the pair shows the model's error.
std::string_view why_not_compared(const Row& measured, const Row* estimated) {
    if (estimated == nullptr || estimated->status != Outcome::ok ||
        estimated->provider != measured.provider)
        return "the model has no figure for them";
    if (measured.traits.role == Role::key_search) return "their time is luck";
    if (measured.traits.role == Role::storage || measured.traits.role == Role::update)
        return "the model's flash is a datasheet's, and the board's case had another medium";
    if (!(measured.median > 0.0 && estimated->median > 0.0)) return "they take no time";
    if (negotiated_otherwise(measured, *estimated))
        return "the board had another server, or agreed on other algorithms with it";
    if (results::find_named(estimated->conditions, "unmeasured").value_or("").find("the network") !=
        std::string::npos)
        return "their range is mostly that of a network which is unknown";
    const bool are_parted =
        results::computing_of(measured) > 0.0 && results::computing_of(*estimated) > 0.0;
    if (has_a_peer(measured) && !are_parted) return "their time includes your network's";
    return "";
}

RowError error_between(const Row& measured, const Row& estimated) {
    const bool is_of_computing = has_a_peer(measured);
    const auto cost_of = [&](const Row& row) {
        return (is_of_computing ? results::computing_of(row) : row.median).value_or(0);
    };
    return {&measured, cost_of(measured), part_of(estimated, cost_of(estimated)), is_of_computing};
}

ErrorSummary summary_of(std::string name, const std::vector<RowError>& rows) {
    std::vector<double> errors;
    std::vector<double> sizes;
    for (const RowError& row : rows) {
        errors.push_back(row.error());
        sizes.push_back(std::abs(row.error()));
    }
    return {std::move(name), rows.size(),
            static_cast<std::size_t>(std::ranges::count_if(rows, &RowError::is_inside)),
            median_of(sizes), median_of(errors)};
}

void summarise(ModelError& error) {
    if (error.rows.empty()) return;
    error.all = summary_of("all", error.rows);
    Groups<std::vector<RowError>> families;
    for (const RowError& row : error.rows)
        families[std::string(family_of(row.row->id))].push_back(row);
    for (const std::vector<RowError>& rows : families.values())
        error.families.push_back(summary_of(std::string(family_of(rows.front().row->id)), rows));

    // Half the time is as wrong as twice the time.
    error.worst = error.rows;
    sort_by(error.worst, [](const RowError& row) { return -std::abs(std::log1p(row.error())); });
    error.worst.resize(std::min(error.worst.size(), kWorstNamed));
}

void set_aside(ModelError& error, const Row& row, std::string_view why) {
    auto found = std::ranges::find(error.set_aside, why, &SetAside::why);
    if (found == error.set_aside.end()) found = error.set_aside.insert(found, {why, {}});
    found->rows.push_back(&row);
}

}  // namespace

std::optional<ModelError> model_error(const Comparison& comparison) {
    const bool is_board_old = comparison.old_run->evidence == Evidence::silicon;
    ModelError error{.board = is_board_old ? comparison.old_run : comparison.new_run,
                     .estimate = is_board_old ? comparison.new_run : comparison.old_run};
    if (error.board->evidence != Evidence::silicon ||
        error.estimate->evidence != Evidence::estimated ||
        error.board->target != error.estimate->target)
        return std::nullopt;

    error.mismatches = mismatches_between(*error.board, *error.estimate);
    std::vector<double> heap_errors;
    for (const RowComparison& pair : comparison.rows) {
        const Row* measured = is_board_old ? pair.old_row : pair.new_row;
        const Row* estimated = is_board_old ? pair.new_row : pair.old_row;
        if (measured == nullptr || measured->status != Outcome::ok) continue;
        if (const std::string_view why = why_not_compared(*measured, estimated); !why.empty()) {
            set_aside(error, *measured, why);
            continue;
        }
        error.rows.push_back(error_between(*measured, *estimated));
        if (measured->heap_peak >= kLeastHeapCompared && estimated->heap_peak) {
            heap_errors.push_back(
                std::abs(static_cast<double>(*estimated->heap_peak) /
                             static_cast<double>(measured->heap_peak.value_or(1)) -
                         1));
        }
    }
    if (!heap_errors.empty()) error.median_heap_error = median_of(heap_errors);
    summarise(error);
    return error;
}

}  // namespace espbench::advice::compare
