#include <algorithm>
#include <array>
#include <optional>
#include <set>
#include <utility>

#include "core/units.hpp"
#include "core/word_wrap.hpp"
#include "report/codec_table.hpp"
#include "report/costs.hpp"
#include "report/formats.hpp"
#include "report/layout.hpp"
#include "report/storage_table.hpp"
#include "report/wording.hpp"
#include "results/json.hpp"
#include "support/strings.hpp"

namespace espbench::report {
namespace {

using results::Row;

constexpr int kTitleWidth = 14;
constexpr int kNameWidth = 42;
constexpr int kSweepWidth = 45;  // All the sizes' columns together.
constexpr int kRangeWidth = 25;
constexpr std::size_t kRemarkIndent = 4;

constexpr std::string_view kEstimateLegend =
    "Figures are per operation; heap (peak) and stack are bytes; 1 MB is 1,000,000 bytes.\n"
    "No time here was measured. A chip's own may be anywhere in the range.\n";

void print_head(Writer& out, const results::ResultFile& file) {
    for (const auto& [title, text] : facts(file))
        out.print(Column{title, -kTitleWidth}, printable(text), '\n');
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
    print_paragraph(out, printable(remarks(row).front()), kRemarkIndent);
}

std::string in_words(const std::pair<std::string, std::string>& condition) {
    return printable(condition.first + ' ' + results::plain_value(condition.second));
}

void print_details(Writer& out, const Row& row, Detail detail) {
    WordWrap items(out, kRemarkIndent);
    // The search for primes is luck, so its extremes say more than its median.
    if (row.traits.role == Role::key_search && row.min && row.max) {
        items.add("min ", format_cost(*row.min, row.unit));
        items.add("max ", format_cost(*row.max, row.unit));
    }
    for (const std::string& remark : remarks(row)) items.add(printable(remark));
    if (row.heap_peak_psram > 0U)
        items.add("heap internal ", row.heap_peak_internal.value_or(0), " and PSRAM ",
                  row.heap_peak_psram.value_or(0));
    if (detail == Detail::full && row.heap_largest > 0U)
        items.add("largest block ", row.heap_largest.value_or(0));
    if (row.heap_kept && (detail == Detail::full || !row.phases.empty()))
        items.add("heap kept ", *row.heap_kept);
    items.end_line();
    if (detail != Detail::full) return;
    for (const auto& [name, value] : row.phases)
        items.add(printable(name), ' ', format_cost(value, row.unit));
    items.end_line();
    print_costs(out, row, kRemarkIndent);
}

Quantity rate_of(const Row& row) {
    return format_rate(row.median.value_or(0), row.unit, row.bytes.value_or(row.traits.payload()));
}

void print_estimate(Writer& out, Row row, Detail detail) {
    const auto range = std::exchange(row.range, std::nullopt);  // The details must not repeat it.
    out.print(Column{format_cost(row.median.value_or(0), row.unit), 9},
              Column{range ? printable("range " + results::range_in_words(*range, row.unit)) : "",
                     kRangeWidth},
              Column{rate_of(row), 11});
    print_memory(out, row.heap_peak, row.stack);
    print_details(out, row, detail);
}

void print_measurement(Writer& out, const Row& row, Detail detail) {
    const auto cost = [&](std::optional<double> value) {
        return value ? format_cost(*value, row.unit) : Quantity('-');
    };
    out.print(
        Column{cost(row.median), 9},
        Column{row.p95 ? format_p95(*row.p95, row.n.value_or(0), row.unit) : Quantity("- "), 10},
        Column{cost(row.first), 9}, Column{rate_of(row), 11},
        Column{row.n ? format_sample_count(*row.n, row.batch.value_or(1), row.noisy == true)
                     : Quantity("- "),
               6});
    print_memory(out, row.heap_peak, row.stack);
    print_details(out, row, detail);
}

enum class SweepFigure : std::uint8_t { throughput, cost_per_byte, cost, none };

SweepFigure figure_for(const Family& family) {
    SweepFigure figure = SweepFigure::none;
    for (const Line& line : family.sweeps) {
        for (const Row* row : line.rows) {
            if (row->status != Outcome::ok) continue;
            // A request's time goes to its round trips, not to its bytes.
            for (const auto& [name, value] : row->counters) {
                if (name == "round_trips" && value >= 1) return SweepFigure::cost;
            }
            figure = row->unit == Unit::ns ? SweepFigure::throughput : SweepFigure::cost_per_byte;
        }
    }
    return figure;
}

Quantity sweep_cell(const Row& row, SweepFigure figure) {
    if (row.status != Outcome::ok) return Quantity(verdict_of(row.status));
    const double cost = row.median.value_or(0);
    const auto bytes = static_cast<double>(row.bytes.value_or(row.traits.payload()));
    const char* mark = row.noisy == true ? "~" : "";
    if (figure == SweepFigure::cost) return Quantity(mark, format_cost(cost, row.unit));
    return Quantity(
        mark, format_number(figure == SweepFigure::throughput ? bytes * 1e3 / cost : cost / bytes));
}

// Each distinct condition and reason of the line's rows, once.
void print_sweep_notes(Writer& out, const Line& line) {
    std::set<std::string> shown;
    WordWrap items(out, kRemarkIndent);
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
                                 "median", ""};
    out.print('\n', Column{kTitles[static_cast<std::size_t>(figure)], -name_width});
    for (const std::uint64_t size : family.sizes)
        out.print(Column{results::size_in_words(size), width});
    out.print(Column{"heap", 7}, Column{"stack", 6}, '\n');

    for (const Line& line : family.sweeps) {
        print_label(out, line.label, name_width);
        std::optional<std::uint64_t> heap;
        std::optional<std::uint64_t> stack;
        for (const std::uint64_t size : family.sizes) {
            const auto found = std::ranges::find(
                line.rows, size, [](const Row* row) { return row->traits.payload(); });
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

void print_singles(Writer& out, const Family& family, Detail detail, bool is_estimate) {
    out.print('\n', Column{"", kNameWidth});
    if (is_estimate) {
        out.print(Column{"estimate", 9}, Column{"", kRangeWidth}, Column{"rate", 11},
                  Column{"heap", 7}, Column{"stack", 6}, '\n');
    } else {
        out.print(Column{"median", 9}, Column{"p95 ", 10}, Column{"first", 9}, Column{"rate", 11},
                  Column{"n ", 6}, Column{"heap", 7}, Column{"stack", 6}, '\n');
    }
    for (const Line& line : family.singles) {
        const Row& row = *line.rows.front();
        if (row.status != Outcome::ok) {
            out.print(line.label, '\n');
            print_reason(out, row);
            continue;
        }
        print_label(out, line.label);
        is_estimate ? print_estimate(out, row, detail) : print_measurement(out, row, detail);
    }
}

}  // namespace

std::string table(const results::ResultFile& file, Detail detail) {
    StringWriter out;
    print_head(out, file);
    const bool is_estimate = file.run.evidence == Evidence::estimated;
    for (const Family& family : arrange(file, detail != Detail::full)) {
        if (!family.sweeps.empty()) print_sweeps(out, family);
        if (!family.singles.empty()) print_singles(out, family, detail, is_estimate);
    }
    if (detail != Detail::full) print_codecs(out, file);
    print_storage(out, file, detail);
    out.print('\n', tally(file), ".\n", is_estimate ? kEstimateLegend : kTableLegend);
    return out.text();
}

}  // namespace espbench::report
