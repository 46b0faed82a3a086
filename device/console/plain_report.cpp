#include "console/plain_report.hpp"

#include "core/port.hpp"
#include "core/units.hpp"
#include "core/word_wrap.hpp"
#include "crypto/provider.hpp"

namespace espbench::console {
namespace {

constexpr int kNameWidth = 42;
constexpr std::size_t kDetailIndent = 4;

void print_details(Writer& out, const Case& subject, const Row& row) {
    const Unit unit = port::target().unit;
    WordWrap details(out, kDetailIndent);
    if (subject.effort == Effort::lengthy) {
        details.add("min ", format_cost(row.summary.min, unit));
        details.add("max ", format_cost(row.summary.max, unit));
    }
    for (const Condition& condition : row.conditions)
        details.add(condition.name, ' ', condition.value);
    for (const auto& [name, value] : row.counters)
        details.add(name, ' ', format_counter(name, value, unit));
    if (row.memory && row.memory->heap.peak_external != 0) {
        details.add("heap internal ", row.memory->heap.peak_internal, " and PSRAM ",
                    row.memory->heap.peak_external);
    }
    if (row.memory && !row.phases.empty()) {
        details.add("largest block ", row.memory->heap.largest);
        details.add("heap kept ", row.memory->heap.kept);
    }
    details.end_line();
    for (const auto& [name, value] : row.phases) details.add(name, ' ', format_cost(value, unit));
    details.end_line();
}

}  // namespace

Text<99> full_name(const Case& subject) {
    Text<99> name(subject.id);
    if (!subject.variant.empty()) name.print(" (", subject.variant, ')');
    if (subject.provider != crypto::providers().front()->name())
        name.print(" [", subject.provider, ']');
    return name;
}

void print_target(Writer& out) {
    Text<80> libraries;
    for (const crypto::Provider* library : crypto::providers()) {
        libraries.print(libraries.empty() ? "" : ", ", library->name(), ' ', library->version());
    }
    describe(port::target(), libraries, out);
}

PlainReport::PlainReport(Writer& out) : out_(out) {
    print_target(out_);
    out_.print('\n', Column{"case", -kNameWidth}, Column{"median", 9}, Column{"mean", 9},
               Column{"p95 ", 10}, Column{"rate", 11}, Column{"n ", 6}, Column{"heap", 7},
               Column{"stack", 6}, '\n');
}

void PlainReport::add(const Case& subject, const Row& row) {
    const Text<99> name = full_name(subject);
    if (row.outcome != Outcome::ok) {
        ++(row.outcome == Outcome::skipped ? skipped_ : failed_);
        out_.print(name, '\n');
        return print_paragraph(out_, Text<270>(verdict_of(row.outcome), ": ", row.reason),
                               kDetailIndent);
    }
    out_.print(Column{name, -kNameWidth});
    if (name.size() > kNameWidth) out_.print('\n', Column{"", kNameWidth});
    ++ok_;
    print_figures(subject, row);
    print_details(out_, subject, row);
}

void PlainReport::print_figures(const Case& subject, const Row& row) {
    const Unit unit = port::target().unit;
    const Summary& summary = row.summary;
    // A medium's rare stalls count.
    const double sustained = has(subject.needs, Needs::medium) ? summary.mean : summary.median;
    out_.print(Column{format_cost(summary.median, unit), 9},
               Column{format_cost(summary.mean, unit), 9},
               Column{format_p95(summary.p95, summary.count, unit), 10},
               Column{format_rate(sustained, unit, subject.bytes), 11},
               Column{format_sample_count(summary.count, row.batch, row.noisy), 6});
    if (row.memory) {
        out_.print(Column{Quantity(row.memory->heap.peak), 7},
                   Column{Quantity(row.memory->stack), 6});
    }
    out_.print('\n');
}

void PlainReport::finish() {
    out_.print('\n', ok_, " ok, ", skipped_, " skipped, ", failed_, " failed.\n", kTableLegend);
}

}  // namespace espbench::console
