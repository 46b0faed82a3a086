// The report for a spreadsheet. Its first columns are those of the device's `export csv`.
#include <fmt/format.h>

#include "report/formats.hpp"
#include "results/json.hpp"
#include "results/storage.hpp"
#include "support/strings.hpp"

namespace espbench::report {
namespace {

using results::Row;

// An apostrophe keeps a spreadsheet from taking the text for a formula.
std::string field(std::string_view text) {
    if (text.empty()) return "";
    std::string quoted = trim(text).find_first_of("=+-@") == 0 ? "\"'" : "\"";
    for (const char character : printable(text)) quoted.append(character == '"' ? 2 : 1, character);
    return quoted + '"';
}

template <class Value>
std::string field(const std::optional<Value>& value) {
    return value ? fmt::to_string(*value) : "";
}

std::optional<double> bound(const std::optional<std::array<double, 2>>& interval, std::size_t end) {
    return interval ? std::optional((*interval)[end]) : std::nullopt;
}

std::string conditions_of(const Row& row) {
    std::vector<std::string> items;
    for (const auto& [name, value] : row.conditions)
        items.push_back(name + ": " + results::plain_value(value));
    return fmt::to_string(fmt::join(items, ", "));
}

// Of a file's row, in which each operation counts for `each`.
std::optional<double> sustained_per_s(const Row& row, double each) {
    const double cost = results::sustained_cost(row);
    if (!results::is_of_a_file(row) || row.unit != Unit::ns || !(cost > 0) || each == 0)
        return std::nullopt;
    return each * 1e9 / cost;
}

// Each column, said once for the header and for the rows.
void columns_of(const Source& source, const Row& row, const auto& column) {
    const results::Run& run = source.file.run;
    column("id", row.id);
    column("provider", row.provider);
    column("variant", row.variant);
    column("target", run.target);
    column("evidence", name_of(run.evidence));
    column("status", name_of(row.status));
    column("unit", row.status == Outcome::ok ? name_of(row.unit) : "");
    column("bytes", row.bytes);
    column("n", row.n);
    column("batch", row.batch);
    column("noisy", row.noisy);
    column("first", row.first);
    column("min", row.min);
    column("median", row.median);
    column("mean", row.mean);
    column("p95", row.p95);
    column("max", row.max);
    column("heap_peak", row.heap_peak);
    column("heap_largest", row.heap_largest);
    column("stack", row.stack);
    column("reason", row.reason);
    column("heap_kept", row.heap_kept);
    column("ci95_low", bound(row.ci95, 0));
    column("ci95_high", bound(row.ci95, 1));
    column("range_low", bound(row.range, 0));
    column("range_high", bound(row.range, 1));
    for (const char* name :
         {"computing", "longest_step", "round_trips", "bytes_sent", "bytes_received"})
        column(name, results::find_named(row.counters, name));
    column("conditions", conditions_of(row));
    column("cpu_mhz", run.cpu_mhz);
    column("run", source.name);
    column("source", run.source);
    column("sustained_bytes_per_s", sustained_per_s(row, row.traits.size));
    column("sustained_operations_per_s", sustained_per_s(row, 1));
    column("write_amplification", results::write_amplification(row));
    for (const char* name : {"p99", "worst", "timed", "bus_khz", "reads", "read_bytes", "programs",
                             "programmed_bytes", "erases", "erased_bytes", "medium_bytes"})
        column(name, results::find_named(row.counters, name));
    for (const char* name : {"encoded_bytes", "flash_bytes", "static_ram_bytes", "idle_bytes"})
        column(name, results::find_named(row.counters, name));
}

}  // namespace

std::string csv(const Report& report) {
    std::string text;
    columns_of({}, {}, [&](const char* name, const auto& /*value*/) { (text += name) += ','; });
    text.back() = '\n';
    for (const Source* source : report.sources()) {
        for (const Row& row : source->file.rows) {
            columns_of(*source, row, [&](const char* /*name*/, const auto& value) {
                text += field(value) + ',';
            });
            text.back() = '\n';
        }
    }
    return text;
}

}  // namespace espbench::report
