// wolfCrypt's `-csv`. Its columns depend on the build, so they are found by name.
#include <algorithm>
#include <span>

#include <fmt/core.h>

#include "core/text.hpp"
#include "results/import/readers.hpp"
#include "results/pattern.hpp"

namespace espbench::results {
namespace {

using CellSpan = std::span<const std::string>;

// No cell holds a separator, so quotes can only be a spreadsheet's.
std::vector<std::string> cells_of(std::string_view line, char separator) {
    std::vector<std::string> cells;
    while (!line.empty()) std::erase(cells.emplace_back(trim(take_until(line, separator))), '"');
    while (!cells.empty() && cells.back().empty()) cells.pop_back();
    return cells;
}

struct TableRow {
    CellSpan columns;
    CellSpan cells;

    [[nodiscard]] bool fits() const { return columns.size() == cells.size(); }

    // Empty if there is no such column.
    std::string operator[](std::string_view column) const {
        const auto index =
            static_cast<std::size_t>(std::ranges::find(columns, column) - columns.begin());
        return index < std::min(columns.size(), cells.size()) ? cells[index] : "";
    }
};

// Under the head "MB/s", most versions scale each row by itself and do not say how. The rate times
// the cycles for a byte is the clock, and just one of the units makes that 8 MHz to 8 GHz.
std::string unit_by_clock(double rate, double cycles_per_byte) {
    const double clock = rate * cycles_per_byte;
    if (clock < 8) return std::string(WolfCryptCsvReader::kUnknownUnit);
    if (clock < 0x1p13) return "MiB/s";
    return clock < 0x1p23 ? "KiB/s" : "B/s";
}

Reading read_symmetric(const TableRow& row) {
    Figure figure{Benchmark::wolfcrypt, row["Algorithm"], {}, row["HW/SW"]};
    figure.cycles_per_byte = decimal(row["Cycles per byte"]);
    const auto bytes = decimal(row["bytes_total"]);
    const auto seconds = decimal(row["seconds_total"]);
    if (bytes && seconds > 0.0) {
        figure.quoted = {fmt::format("{:.0f}", *bytes / *seconds), "B/s"};
    } else if (const auto rate = decimal(row["MB/s"])) {
        figure.quoted = {row["MB/s"], unit_by_clock(*rate, figure.cycles_per_byte.value_or(0))};
    }
    // These heads come from a build that fixes the unit.
    for (const auto& [head, unit] :
         {std::pair{"bytes/s", "B/s"}, {"KB/s", "KiB/s"}, {"GB/s", "GiB/s"}}) {
        if (figure.quoted.unit.empty() && decimal(row[head])) figure.quoted = {row[head], unit};
    }
    return figure.quoted.unit.empty() ? Reading::damaged() : Reading::of({figure});
}

Reading read_asymmetric(const TableRow& row) {
    // The rate alone may have too few digits, and nothing would check it.
    const bool has_bad_time = !row["avg ms"].empty() && !decimal(row["avg ms"]);
    if (has_bad_time || !decimal(row["ops/sec"])) return Reading::damaged();
    // A spreadsheet may give a whole number decimals.
    const auto key_size = decimal(row["key size"]);
    const std::string size = key_size ? fmt::format("{:g}", *key_size) : row["key size"];
    Figure figure = figure_from_both(
        Benchmark::wolfcrypt, fmt::format("{} {} {}", row["Algorithm"], size, row["operation"]),
        {row["avg ms"], "ms"}, row["ops/sec"]);
    figure.variant = row["HW/SW"];
    return Reading::of({figure});
}

}  // namespace

Reading WolfCryptCsvReader::read(std::string_view line) {
    static const Pattern head("Algorithm", R"(^(?:"?a?sym"?.)?"?Algorithm"? ?([,;\t]).*/s)");
    line = line.substr(0, line.find_last_not_of(' ') + 1);
    if (const auto match = head.groups<1>(trim(line))) {
        separator_ = match->front().front();
        rows_end_in_separator_ = line.ends_with(separator_);
        const Cells columns = cells_of(line, separator_);
        const bool has_keys = std::ranges::count(columns, "key size") != 0;
        (has_keys ? asymmetric_columns_ : symmetric_columns_) = columns;
        return Reading::of({});
    }
    if (symmetric_columns_.empty() && asymmetric_columns_.empty()) return Reading::foreign();
    const Cells cells = cells_of(line, separator_);
    const auto is_number = [](const std::string& cell) {
        return !cell.empty() && cell.find_first_not_of("0123456789.,") == std::string::npos;
    };
    if (cells.size() < 2 || std::ranges::none_of(cells, is_number)) return Reading::foreign();

    const TableRow symmetric{symmetric_columns_, cells};
    const TableRow asymmetric{asymmetric_columns_, cells};
    // The machine-parseable form tags its rows, and may lack a last column that we do not use.
    if (cells[0] == "sym" && cells.size() + 1 >= symmetric_columns_.size())
        return read_symmetric(symmetric);
    if (cells[0] == "asym" && asymmetric.fits()) return read_asymmetric(asymmetric);

    if (rows_end_in_separator_ && !line.ends_with(separator_)) return Reading::damaged();
    // Each head is printed once, and rows of both kinds may follow the second.
    if (asymmetric.fits() && !decimal(asymmetric["operation"])) return read_asymmetric(asymmetric);
    return symmetric.fits() ? read_symmetric(symmetric) : Reading::damaged();
}

}  // namespace espbench::results
