#include "report/storage_grids.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "report/grid.hpp"
#include "report/wording.hpp"
#include "results/json.hpp"
#include "results/storage.hpp"

namespace espbench::report {
namespace {

using results::Row;

// A count of instructions gives no rate.
bool is_a_timed_file(const Row& row) {
    return results::is_of_a_file(row) && (row.status != Outcome::ok || row.unit == Unit::ns);
}

Cell number_cell(std::optional<double> number, const char* unit = "") {
    if (!number) return {};
    return {fmt::format("{}{}", format_number(*number).view(), unit), number};
}

Cell counter_cell(const Row& row, const char* name) {
    const auto count = results::find_named(row.counters, name);
    if (!count) return {};
    return {std::string(format_counter(name, *count, row.unit).view()), count};
}

Cell stall_cell(const Row& row, const char* name) {
    const auto time = results::find_named(row.counters, name);
    if (!time) return {};
    return {results::cost_in_words(*time, Unit::ns), time};
}

std::string storage_notes(const Row& row) {
    if (row.status != Outcome::ok) return remarks(row).front();
    std::vector<std::string> notes;
    if (const auto mhz = results::bus_mhz(row); mhz != results::medium_of(row).mhz)
        notes.push_back(fmt::format("the bus ran at {:.3g} MHz", mhz.value_or(0)));
    for (const auto& [name, value] : row.conditions) {
        if (name != "medium") notes.push_back(name + ": " + results::plain_value(value));
    }
    return fmt::to_string(fmt::join(notes, "; "));
}

Grid::Line storage_line(const Row& row, const std::string& whose, std::vector<Cell> figures) {
    figures.insert(figures.begin(), {{row.id}, {whose}});
    figures.insert(figures.end(),
                   {count_cell(row.heap_peak), count_cell(row.stack), {storage_notes(row)}});
    return {std::move(figures), &row};
}

Grid storage_grid(const char* whose, std::vector<Heading> figures) {
    figures.insert(figures.begin(), {{"Case", Content::name}, {whose, Content::name}});
    figures.insert(figures.end(), {{"Heap"}, {"Stack"}, {"Notes", Content::prose}});
    return {std::move(figures), {}};
}

Grid files_grid(const results::ResultFile& file) {
    Grid grid = storage_grid("Medium", {{fmt::format("MB/s ({})", name_of(file.run.evidence))},
                                        {"op/s"},
                                        {"p99"},
                                        {"Worst"},
                                        {"Timed"}});
    for (const Row& row : file.rows) {
        if (!is_a_timed_file(row)) continue;
        const double cost = results::sustained_cost(row);
        std::vector<Cell> figures{row.status == Outcome::ok ? Cell{} : median_cell(row),
                                  {},
                                  stall_cell(row, "p99"),
                                  stall_cell(row, "worst"),
                                  counter_cell(row, "timed")};
        if (row.status == Outcome::ok && cost > 0) {
            if (row.traits.size != 0) figures[0] = number_cell(row.traits.size * 1e3 / cost);
            figures[1] = number_cell(1e9 / cost);
            if (row.range)
                figures[1].range = results::range_in_words(*row.range, row.unit) + " each";
            if (row.noisy == true) figures[row.traits.size != 0 ? 0 : 1].text.insert(0, "~");
        }
        grid.lines.push_back(storage_line(row, row.variant, std::move(figures)));
    }
    return grid;
}

Grid wear_grid(const results::ResultFile& file) {
    Grid grid =
        storage_grid("Library", {{cost_heading(file)}, {"Amplification"}, {"Erases"}, {"Read"}});
    for (const Row& row : file.rows) {
        if (!results::is_of_a_counting_device(row)) continue;
        grid.lines.push_back(storage_line(
            row, results::case_name(row.provider, row.variant),
            {headed_cost_cell(row), number_cell(results::write_amplification(row), "x"),
             number_cell(results::erased_sectors(row)), counter_cell(row, "read_bytes")}));
    }
    return grid;
}

}  // namespace

bool has_a_storage_grid(const Row& row) {
    return is_a_timed_file(row) || results::is_of_a_counting_device(row);
}

std::vector<Grid> storage_grids(const results::ResultFile& file) {
    std::vector<Grid> grids{files_grid(file), wear_grid(file)};
    std::erase_if(grids, [](const Grid& grid) { return grid.lines.empty(); });
    return grids;
}

std::string storage_legend(const results::ResultFile& file) {
    const auto has = [&](bool (*is_such)(const Row&)) {
        return std::ranges::any_of(
            file.rows, [&](const Row& row) { return row.status == Outcome::ok && is_such(row); });
    };
    std::vector<std::string_view> sentences;
    if (has(is_a_timed_file)) {
        sentences.emplace_back(
            "A file's rates are sustained: from the mean, with flushes and stalls. Its p99 and "
            "worst are of one operation.");
    }
    if (has(results::is_of_a_counting_device)) {
        sentences.emplace_back(
            "Amplification is the bytes programmed for each one written, erases are in "
            "sectors, and reads in bytes. All are counted on a device in RAM.");
        sentences.emplace_back(file.run.evidence == Evidence::estimated
                                   ? "An estimate adds a flash's time."
                                   : "The median has no flash's time in it.");
    }
    return fmt::to_string(fmt::join(sentences, " "));
}

}  // namespace espbench::report
