#include "report/grid.hpp"

#include <algorithm>
#include <map>
#include <tuple>

#include <fmt/format.h>

#include "advice/policy.hpp"
#include "core/units.hpp"
#include "report/codec_grid.hpp"
#include "report/storage_grids.hpp"
#include "report/wording.hpp"
#include "results/codecs.hpp"
#include "results/json.hpp"
#include "results/storage.hpp"
#include "support/groups.hpp"
#include "support/strings.hpp"

namespace espbench::report {
namespace {

using results::Row;

struct Entry {
    const Source* source;
    const Row* row;

    [[nodiscard]] const results::Run& run() const { return source->file.run; }
};

std::string line_name(const Row& row) {
    return case_name(row) + (results::is_of_a_crypto_library(row) ? "" : " [" + row.provider + ']');
}

std::vector<std::vector<Entry>> by_case(const std::vector<const Source*>& sources) {
    Groups<std::vector<Entry>> cases;
    for (const Source* source : sources) {
        for (const Row& row : source->file.rows) cases[line_name(row)].push_back({source, &row});
    }
    return std::move(cases.values());
}

// For a table that has no notes.
Cell self_contained_cell(const Row& row) {
    Cell cell = median_cell(row);
    if (row.status != Outcome::ok) return cell;
    if (row.range) cell.text += fmt::format(" ({})", results::range_in_words(*row.range, row.unit));
    if (results::find_named(row.conditions, "differs")) cell.text += " (not quite this case)";
    return cell;
}

Cell p95_cell(const Row& row) {
    if (!row.p95) return {};
    return {std::string(trim(format_p95(*row.p95, row.n.value_or(0), row.unit).view())), row.p95};
}

Cell rate_cell(const Row& row) {
    if (!(row.median > 0.0)) return {};
    const std::uint64_t bytes = row.bytes.value_or(row.traits.payload());
    const double cost = results::is_of_a_file(row) ? results::sustained_cost(row) : *row.median;
    const double rate = static_cast<double>(std::max<std::uint64_t>(bytes, 1)) / cost;
    // A count shows its cost for each byte.
    return {std::string(format_rate(cost, row.unit, bytes).view()),
            row.unit == Unit::ns ? rate : 1 / rate};
}

// What belongs to no cryptographic library goes in the column of the run's first.
const std::string& column_provider(const Entry& entry) {
    const auto& libraries = entry.run().libraries;
    return !results::is_of_a_crypto_library(*entry.row) && !libraries.empty()
               ? libraries.front().first
               : entry.row->provider;
}

std::string column_title(const Entry& entry) {
    const std::string& name = entry.source->name;
    return fmt::format("{}{}{} ({})", name, name.empty() ? "" : ": ", column_provider(entry),
                       name_of(entry.run().evidence));
}

// Why a figure may not be what its id says, or may not be as exact as it looks.
std::string reservations(const Row& row) {
    std::vector<std::string> parts;
    if (row.status != Outcome::ok || row.range) parts.push_back(remarks(row).front());
    if (const auto difference = results::find_named(row.conditions, "differs"))
        parts.push_back("differs: " + results::plain_value(*difference));
    if (const auto constants = results::find_named(row.conditions, "unmeasured"))
        parts.push_back("unmeasured: " + results::plain_value(*constants));
    return fmt::to_string(fmt::join(parts, "; "));
}

std::string notes_on(const Row& row) {
    const auto stall = results::is_of_a_file(row) ? results::worst_stall(row) : std::nullopt;
    return joined({reservations(row), computing_and_waiting(row),
                   stall ? "worst stall " + results::cost_in_words(*stall, Unit::ns) : ""},
                  "; ");
}

// `rows` has a place for each run.
Grid::Line chips_line(const std::string& name, const std::vector<const Row*>& rows,
                      const std::vector<Source>& runs) {
    Grid::Line line{{{name}}};
    Groups<std::pair<std::string, std::vector<std::string>>> reasons;
    for (std::size_t i = 0; i < rows.size(); ++i) {
        Cell& cell =
            line.cells.emplace_back(rows[i] != nullptr ? median_cell(*rows[i]) : Cell{"-"});
        if (rows[i] == nullptr) continue;
        const Row& row = *rows[i];
        if (row.status != Outcome::ok) {
            reasons[row.reason].first = row.reason;
            reasons[row.reason].second.push_back(results::short_name(runs[i], runs));
        } else if (row.range && row.median > 0.0) {
            cell.bounds = row.range;
            cell.range = results::range_in_words(*row.range, row.unit);
        }
    }
    std::vector<std::string> prose;
    for (const auto& [reason, names] : reasons.values()) {
        prose.push_back(names.size() == rows.size()
                            ? reason
                            : fmt::format("{}: {}", fmt::join(names, ", "), reason));
    }
    line.cells.push_back({fmt::to_string(fmt::join(prose, "; "))});
    return line;
}

void add_part(Grid& grid, const char* name, const std::vector<const Row*>& rows,
              std::optional<double> (*part_of)(const Row&)) {
    Grid::Line line{{{name}}};
    bool has_any = false;
    for (const Row* row : rows) {
        const auto part =
            row != nullptr && row->traits.role == Role::handshake ? part_of(*row) : std::nullopt;
        has_any |= part.has_value();
        line.cells.push_back({part ? results::cost_in_words(*part, row->unit) : "-"});
    }
    line.cells.emplace_back();
    if (has_any) grid.lines.push_back(std::move(line));
}

Grid::Line published_line(const Entry& entry) {
    const Row& row = *entry.row;
    const std::string provider = entry.run().libraries.size() > 1 ? ", " + row.provider : "";
    return {{{case_name(row)},
             {label(*entry.source) + provider},
             {std::string(name_of(entry.run().evidence))},
             median_cell(row),
             rate_cell(row),
             {results::is_of_a_file(row) ? notes_on(row) : reservations(row)}},
            &row};
}

}  // namespace

std::vector<Grid> rows_grids(const results::ResultFile& file) {
    // A run's only library goes without saying.
    const auto& libraries = file.run.libraries;
    const std::string usual = libraries.size() == 1 ? libraries.front().first : "";
    const Evidence evidence = file.run.evidence;
    Grid grid{{{"Case", Content::name},
               {evidence == Evidence::estimated ? "Estimate"
                                                : fmt::format("Median ({})", name_of(evidence))},
               {"p95"},
               {"Rate"},
               {"n"},
               {"Heap"},
               {"Stack"},
               {"Notes", Content::prose}},
              {}};
    for (const Row& row : file.rows) {
        if (has_a_storage_grid(row) || results::is_of_a_codec_library(row)) continue;
        grid.lines.push_back({{{results::case_name(row.id, row.variant, row.provider, usual)},
                               median_cell(row),
                               p95_cell(row),
                               rate_cell(row),
                               count_cell(row.n),
                               count_cell(row.heap_peak),
                               count_cell(row.stack),
                               {notes_on(row)}},
                              &row});
    }
    std::vector<Grid> grids{std::move(grid), codec_grid(file)};
    std::erase_if(grids, [](const Grid& each) { return each.lines.empty(); });
    std::ranges::move(storage_grids(file), std::back_inserter(grids));
    return grids;
}

Grid side_by_side(const std::vector<const Source*>& sources) {
    auto cases = by_case(sources);
    std::erase_if(cases, [](const std::vector<Entry>& entries) { return entries.size() < 2; });

    Grid grid{{{"Case", Content::name}}, {}};
    std::map<std::pair<const Source*, std::string>, std::size_t> columns;
    for (const std::vector<Entry>& entries : cases) {
        std::vector<advice::Entrant> entrants;
        for (const Entry& entry : entries) entrants.push_back({&entry.run(), entry.row});
        const Row* winner = advice::winner_of(entrants);
        Grid::Line line{{{line_name(*entries.front().row)}}};
        for (const Entry& entry : entries) {
            const auto [column, is_new] =
                columns.try_emplace({entry.source, column_provider(entry)}, grid.headings.size());
            if (is_new) grid.headings.push_back({column_title(entry)});
            line.cells.resize(grid.headings.size());
            line.cells[column->second] = self_contained_cell(*entry.row);
            line.cells[column->second].is_winner = entry.row == winner;
        }
        grid.lines.push_back(std::move(line));
    }
    for (Grid::Line& line : grid.lines) line.cells.resize(grid.headings.size());
    return grid;
}

Grid chips_grid(const std::vector<Source>& runs) {
    Grid grid{{{"", Content::name}}, {}};
    Groups<std::pair<std::string, std::vector<const Row*>>> cases;
    for (std::size_t i = 0; i < runs.size(); ++i) {
        grid.headings.push_back({results::column_name(runs[i], runs)});
        const auto& libraries = runs[i].file.run.libraries;
        for (const Row& row : runs[i].file.rows) {
            const std::string name =
                results::case_name(row.id, row.variant, row.provider,
                                   libraries.empty() ? "" : libraries.front().first);
            auto& [its_name, rows] = cases[name];
            its_name = name;
            rows.resize(runs.size());
            rows[i] = &row;
        }
    }
    grid.headings.push_back({"Notes", Content::prose});
    for (const auto& [name, rows] : cases.values()) {
        grid.lines.push_back(chips_line(name, rows, runs));
        add_part(grid, "  computing", rows, results::computing_of);
        add_part(grid, "  waiting", rows, results::waiting_of);
    }
    return grid;
}

Grid published_grid(const Report& report) {
    auto cases = by_case(report.sources());
    if (report.runs.empty()) {
        std::ranges::sort(cases, {}, [](const std::vector<Entry>& entries) {
            const Row& row = *entries.front().row;
            return std::tuple(results::operation_of(row), row.traits.payload());
        });
    }
    const auto is_published = [&](const Entry& entry) {
        return std::ranges::any_of(report.published,
                                   [&](const Source& source) { return &source == entry.source; });
    };
    Grid grid{{{"Case", Content::name},
               {"Set-up", Content::name},
               {"Evidence", Content::name},
               {"Per operation"},
               {"Rate"},
               {"Notes", Content::prose}},
              {}};
    for (const std::vector<Entry>& entries : cases) {
        if (!is_published(entries.back())) continue;
        for (const Entry& entry : entries) grid.lines.push_back(published_line(entry));
    }
    return grid;
}

Cell median_cell(const Row& row) {
    if (row.status != Outcome::ok) return {std::string(verdict_of(row.status))};
    return {
        (row.noisy == true ? "~" : "") + results::cost_in_words(row.median.value_or(0), row.unit),
        row.median};
}

Cell headed_cost_cell(const Row& row) {
    Cell cell = median_cell(row);
    if (row.status != Outcome::ok) return cell;
    if (row.unit != Unit::ns) cell.text = format_cost(row.median.value_or(0), row.unit).view();
    cell.bounds = row.range;
    if (row.range) cell.range = results::range_in_words(*row.range, row.unit);
    return cell;
}

std::string cost_heading(const results::ResultFile& file) {
    if (std::ranges::count(file.rows, Unit::instructions, &Row::unit) != 0) return "Instructions";
    if (file.run.evidence == Evidence::estimated) return "Estimate";
    return fmt::format("Median ({})", name_of(file.run.evidence));
}

Cell count_cell(std::optional<std::uint64_t> count) {
    if (!count) return {};
    return {std::to_string(*count), static_cast<double>(*count)};
}

bool has_a_winner(const Grid& grid) {
    return std::ranges::any_of(grid.lines, [](const Grid::Line& line) {
        return std::ranges::any_of(line.cells, &Cell::is_winner);
    });
}

}  // namespace espbench::report
