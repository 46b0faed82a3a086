// wolfcrypt/benchmark/benchmark.c's usual output.
#include <cmath>

#include "results/import/readers.hpp"
#include "results/pattern.hpp"

namespace espbench::results {
namespace {

Reading read_throughput(std::string_view line) {
    static const Pattern form(
        "took",
        R"(^\s*(\S+(?: \S+){0,2}?)\s*(?: (SW|HW))?\s+(\d+) ?(\w+) ?took ?([\d.]+) ?seconds ?,)"
        R"(\s*([\d.]+) ?(\w+)/s\b(?:.*Cycles per byte ?=\s*(\d+\.\d\d))?)");
    const auto match = form.groups<8>(line);
    if (!match) return Reading::damaged();
    const auto& [name, mark, total, total_unit, seconds, rate, unit, cycles] = *match;

    Figure figure{Benchmark::wolfcrypt, name, {rate, unit + "/s"}, mark};
    figure.cycles_per_byte = decimal(cycles);
    if (total_unit == unit) {
        figure.total = decimal(total);
        const double implied = decimal(rate).value_or(0) * decimal(seconds).value_or(0);
        if (std::abs(implied - figure.total.value_or(0)) > 1 + implied / 100)
            figure.flaw = "its total, time and rate contradict each other";
    }
    return Reading::of({figure});
}

Reading read_operations(std::string_view line) {
    static const Pattern form("took",
                              R"(^\s*(\S.{0,50}?)\s*(?: (SW|HW))?\s+\d+ ?ops ?took ?[\d.]+ ?sec,)"
                              R"((?: ?avg\s*([\d.]+) ?ms,)?\s*([\d.]+) ?ops/sec)");
    const auto match = form.groups<4>(line);
    if (!match) return Reading::damaged();
    const auto& [name, mark, milliseconds, rate] = *match;
    Figure figure = figure_from_both(Benchmark::wolfcrypt, name, {milliseconds, "ms"}, rate);
    figure.variant = mark;
    return Reading::of({figure});
}

}  // namespace

Reading read_wolfcrypt_text(std::string_view line) {
    static const Pattern operations(" ops", R"(\d ops(?: t|\s*$))");
    static const Pattern throughput("took", R"(\d (?:\w?i?B|bytes|megs) took)");
    // Before 3.12, public keys had a sentence of their own for each operation.
    static const Pattern sentence("milliseconds", "milliseconds, avg over");
    if (operations.find(line)) return read_operations(line);
    if (throughput.find(line)) return read_throughput(line);
    return sentence.find(line) ? Reading::damaged() : Reading::foreign();
}

}  // namespace espbench::results
