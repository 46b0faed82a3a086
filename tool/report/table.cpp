#include "report/table.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <deque>
#include <optional>
#include <set>

#include <fmt/format.h>

#include "core/target.hpp"
#include "core/units.hpp"
#include "core/word_wrap.hpp"
#include "report/layout.hpp"
#include "results/json.hpp"
#include "support/strings.hpp"

namespace espbench::report {
namespace {

using results::Row;

constexpr int kNameWidth = 42;
constexpr int kSweepWidth = 45;  // All the sizes' columns together.
constexpr std::size_t kIndent = 4;

void print_link(Writer& out, const results::Named<double>& link) {
    std::vector<std::string> parts;
    for (const auto& [name, value] : link) {
        if (name == "round_trip_ns")
            parts.push_back(fmt::format("round trip {}", format_cost(value, "ns").view()));
        if (!name.ends_with("_bytes_per_s")) continue;
        parts.push_back(fmt::format("plain TCP {} {}", printable(name.substr(0, name.find('_'))),
                                    format_rate(1e9 / value, "ns", 1).view()));
    }
    if (!parts.empty()) out.print("Link          ", fmt::to_string(fmt::join(parts, ", ")), '\n');
}

void print_head(Writer& out, const results::Run& run) {
    // Every line is built from the file's text, so each is cleaned.
    std::deque<std::string> texts;
    const auto clean = [&](std::string_view text) -> std::string_view {
        return texts.emplace_back(printable(text));
    };
    std::vector<Accelerator> units;
    for (const auto& [name, enabled] : run.accelerators) {
        const auto& present = run.accelerators_present;
        units.push_back(
            {clean(name), !present || std::ranges::count(*present, name) != 0, enabled});
    }
    std::vector<std::string> libraries;
    for (const auto& [name, version] : run.libraries)
        libraries.push_back(fmt::format("{} {}", name, version));
    describe({.name = clean(run.target),
              .evidence = clean(run.evidence),
              .processor = clean(run.processor),
              .cpu_mhz = static_cast<std::uint32_t>(
                  std::lround(std::clamp(run.cpu_mhz.value_or(0), 0.0, 1e6))),
              .sdk = clean(run.sdk),
              .compiler = clean(run.compiler),
              .optimization = clean(run.optimization),
              .profile = clean(run.profile),
              .build = {},
              .accelerators = units,
              .options = {}},
             clean(fmt::to_string(fmt::join(libraries, ", "))), out);
    print_link(out, run.link);
    if (!run.started.empty()) out.print("Started       ", clean(run.started), '\n');
    if (!run.complete)
        out.print(
            "Incomplete    the run ended early; the cases after the last row were not measured\n");
}

void print_label(Writer& out, std::string_view label, int width = kNameWidth) {
    out.print(Column{label, -width});
    if (std::ssize(label) > width) out.print('\n', Column{"", width});
}

void print_memory(Writer& out, std::optional<std::uint64_t> heap,
                  std::optional<std::uint64_t> stack) {
    const auto bytes = [](std::optional<std::uint64_t> count) {
        return count ? Quantity(*count) : Quantity('-');
    };
    out.print(Column{bytes(heap), 7}, Column{bytes(stack), 6}, '\n');
}

void print_reason(Writer& out, const Row& row) {
    print_paragraph(out, fmt::format("{}: {}", verdict_of(row.status), printable(row.reason)),
                    kIndent);
}

std::string in_words(const std::pair<std::string, std::string>& condition) {
    return printable(condition.first + ' ' + results::plain_value(condition.second));
}

void print_details(Writer& out, const Row& row, Detail detail) {
    WordWrap items(out, kIndent);
    // The search for primes is luck, so its extremes say more than its median.
    if (row.id.starts_with("crypto.keygen") && row.min && row.max) {
        items.add("min ", format_cost(*row.min, row.unit));
        items.add("max ", format_cost(*row.max, row.unit));
    }
    for (const auto& condition : row.conditions) items.add(in_words(condition));
    for (const auto& [name, value] : row.counters)
        items.add(printable(name), ' ', format_counter(name, value, row.unit));
    if (row.heap_peak_psram > 0U)
        items.add("heap internal ", row.heap_peak_internal.value_or(0), " and PSRAM ",
                  row.heap_peak_psram.value_or(0));
    if (detail == Detail::full && row.heap_largest > 0U)
        items.add("largest block ", row.heap_largest.value_or(0));
    if (row.heap_kept && (detail == Detail::full || !row.phases.empty()))
        items.add("heap kept ", *row.heap_kept);
    items.end_line();
    if (detail == Detail::compact) return;
    for (const auto& [name, value] : row.phases)
        items.add(printable(name), ' ', format_cost(value, row.unit));
    items.end_line();
}

void print_single(Writer& out, const Line& line, Detail detail) {
    const Row& row = *line.rows.front();
    if (row.status != Outcome::ok) {
        out.print(line.label, '\n');
        return print_reason(out, row);
    }
    const auto cost = [&](std::optional<double> value) {
        return value ? format_cost(*value, row.unit) : Quantity('-');
    };
    print_label(out, line.label);
    out.print(
        Column{cost(row.median), 9},
        Column{row.p95 ? format_p95(*row.p95, row.n.value_or(0), row.unit) : Quantity("- "), 10},
        Column{cost(row.first), 9},
        Column{format_rate(row.median.value_or(0), row.unit, row.bytes.value_or(size_in_id(row))),
               11},
        Column{row.n ? format_sample_count(*row.n, row.batch.value_or(1), row.noisy == true)
                     : Quantity("- "),
               6});
    print_memory(out, row.heap_peak, row.stack);
    print_details(out, row, detail);
}

std::string size_title(std::uint64_t bytes) {
    return bytes % 1024 == 0 ? fmt::format("{} KiB", bytes / 1024) : fmt::format("{} B", bytes);
}

enum class SweepFigure : std::uint8_t { throughput, cost_per_byte, cost };

SweepFigure figure_for(const Family& family) {
    for (const Line& line : family.sweeps) {
        for (const Row* row : line.rows) {
            // A request's time goes to its round trips, not to its bytes.
            for (const auto& [name, value] : row->counters) {
                if (name == "round_trips" && value >= 1) return SweepFigure::cost;
            }
            if (row->status == Outcome::ok && row->unit != "ns") return SweepFigure::cost_per_byte;
        }
    }
    return SweepFigure::throughput;
}

Quantity sweep_cell(const Row& row, SweepFigure figure) {
    if (row.status != Outcome::ok) return Quantity(verdict_of(row.status));
    const double cost = row.median.value_or(0);
    const auto bytes = static_cast<double>(row.bytes.value_or(size_in_id(row)));
    const char* mark = row.noisy == true ? "~" : "";
    if (figure == SweepFigure::cost) return Quantity(mark, format_cost(cost, row.unit));
    return Quantity(
        mark, format_number(figure == SweepFigure::throughput ? bytes * 1e3 / cost : cost / bytes));
}

// Each distinct condition and reason of the line's rows, once.
void print_sweep_notes(Writer& out, const Line& line) {
    std::set<std::string> shown;
    WordWrap items(out, kIndent);
    for (const Row* row : line.rows) {
        for (const auto& condition : row->conditions) {
            const std::string text = in_words(condition);
            if (shown.insert(text).second) items.add(text);
        }
    }
    items.end_line();
    for (const Row* row : line.rows) {
        if (row->status != Outcome::ok && shown.insert(row->reason).second) print_reason(out, *row);
    }
}

void print_sweeps(Writer& out, const Family& family) {
    const int count = static_cast<int>(family.sizes.size());
    const int width = std::max(kSweepWidth / count, 8);
    const int name_width = std::max(kNameWidth + kSweepWidth - width * count, 0);
    const SweepFigure figure = figure_for(family);
    constexpr std::array kTitles{"MB/s, from the median", "cost per byte, from the median",
                                 "median"};
    out.print('\n', Column{kTitles[static_cast<std::size_t>(figure)], -name_width});
    for (const std::uint64_t size : family.sizes) out.print(Column{size_title(size), width});
    out.print(Column{"heap", 7}, Column{"stack", 6}, '\n');

    for (const Line& line : family.sweeps) {
        print_label(out, line.label, name_width);
        std::optional<std::uint64_t> heap;
        std::optional<std::uint64_t> stack;
        for (const std::uint64_t size : family.sizes) {
            const auto found =
                std::ranges::find(line.rows, size, [](const Row* row) { return size_in_id(*row); });
            out.print(
                Column{found == line.rows.end() ? Quantity() : sweep_cell(**found, figure), width});
        }
        for (const Row* row : line.rows) {
            heap = std::max(heap, row->heap_peak);
            stack = std::max(stack, row->stack);
        }
        print_memory(out, heap, stack);
        print_sweep_notes(out, line);
    }
}

void print_singles(Writer& out, const Family& family, Detail detail) {
    out.print('\n', Column{"", kNameWidth}, Column{"median", 9}, Column{"p95 ", 10},
              Column{"first", 9}, Column{"rate", 11}, Column{"n ", 6}, Column{"heap", 7},
              Column{"stack", 6}, '\n');
    for (const Line& line : family.singles) print_single(out, line, detail);
}

}  // namespace

std::string table(const results::ResultFile& file, Detail detail) {
    StringWriter out;
    print_head(out, file.run);
    for (const Family& family : arrange(file, detail == Detail::compact)) {
        if (!family.sweeps.empty()) print_sweeps(out, family);
        if (!family.singles.empty()) print_singles(out, family, detail);
    }
    const auto count = [&](Outcome status) {
        return std::ranges::count(file.rows, status, &Row::status);
    };
    out.print('\n', count(Outcome::ok), " ok, ", count(Outcome::skipped), " skipped, ",
              count(Outcome::failed), " failed.\n", kTableLegend);
    return out.text();
}

}  // namespace espbench::report
