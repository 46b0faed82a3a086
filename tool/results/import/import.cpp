#include "results/import/import.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "core/text.hpp"
#include "results/import/capture.hpp"
#include "results/import/readers.hpp"
#include "results/import/run_collector.hpp"
#include "results/json.hpp"
#include "results/pattern.hpp"
#include "results/terminal_text.hpp"

namespace espbench::results {
namespace {

class AnyReader {
public:
    Reading read(std::string_view line) {
        if (line.size() > Pattern::kLongestText || trim(line).empty()) return Reading::foreign();
        Reading reading = read_wolfcrypt_text(line);
        if (reading.kind == Reading::Kind::foreign) reading = read_mbedtls(line);
        if (reading.kind == Reading::Kind::foreign) reading = openssl_.read(line);
        if (reading.kind == Reading::Kind::foreign) reading = wolfcrypt_csv_.read(line);
        return reading;
    }

private:
    OpenSslReader openssl_;
    WolfCryptCsvReader wolfcrypt_csv_;
};

class LogReader {
public:
    explicit LogReader(std::string_view printed)
        : rest_(printed), ends_in_mid_line_(!printed.ends_with('\n')) {}

    std::vector<LoggedRun> read_all(std::vector<UnmappedLine>& unmapped) {
        bool has_figures = false;
        while (!rest_.empty()) {
            const std::string_view whole_line = take_until(rest_, '\n');
            UnmappedLine line{++line_number_, std::string(before_log_message(whole_line)), ""};
            const Reading reading = read_unwrapped(line.text);
            if (reading.kind == Reading::Kind::foreign) collector_.note(whole_line);
            if (reading.kind == Reading::Kind::damaged) {
                if (has_figures && rest_.empty() && ends_in_mid_line_) {
                    throw FormatError(fmt::format(
                        "it is cut short in line {}; remove that line to import the others",
                        line.number));
                }
                line.reason = "it is damaged, or in a form that is not known";
                collector_.pass_over();
            }
            has_figures |= !reading.figures.empty();
            collect(reading, line);
            if (!line.reason.empty()) unmapped.push_back(line);
        }
        if (!has_figures) {
            throw FormatError(
                "it has no results of wolfCrypt's or Mbed TLS's benchmark, of `openssl speed`, or "
                "of `export json`");
        }
        return collector_.finish();
    }

private:
    // Takes the next lines too, into `line`, if that makes a damaged one whole.
    Reading read_unwrapped(std::string& line) {
        constexpr std::size_t kMostWraps = 2;
        Reading alone = reader_.read(line);
        if (alone.kind != Reading::Kind::damaged) return alone;
        std::string joined = line;
        std::string_view after = rest_;
        for (std::size_t wraps = 1; wraps <= kMostWraps && !after.empty(); ++wraps) {
            const std::string_view piece = before_log_message(take_until(after, '\n'));
            if (AnyReader(reader_).read(piece).kind == Reading::Kind::understood) break;
            // Blanks before the break may be the program's, or an editor's.
            const std::string unpadded = std::string(trim(joined)) + std::string(piece);
            joined += piece;
            for (const std::string& candidate : {joined, unpadded}) {
                Reading whole = reader_.read(candidate);
                if (whole.kind != Reading::Kind::understood) continue;
                line = candidate;
                rest_ = after;
                line_number_ += wraps;
                return whole;
            }
        }
        return alone;
    }

    void collect(const Reading& reading, UnmappedLine& line) {
        bool is_any_mapped = false;
        for (const Figure& figure : reading.figures) is_any_mapped |= collector_.add(figure, line);
        if (reading.figures.empty() || is_any_mapped) return;
        const std::string& flaw = reading.figures.front().flaw;
        line.reason = flaw.empty() ? "no case is that operation" : flaw;
    }

    std::string_view rest_;
    bool ends_in_mid_line_;
    std::size_t line_number_ = 0;
    AnyReader reader_;
    RunCollector collector_;
};

void overrule(Facts& facts, const LogContext& context) {
    if (!context.chip.empty()) facts[Fact::chip] = context.chip;
    if (context.cpu_mhz) facts[Fact::hertz] = fmt::format("{:.0f}", *context.cpu_mhz * 1e6);
    if (context.block_size) facts[Fact::block_size] = std::to_string(*context.block_size);
}

}  // namespace

Imported import_log(std::string_view log, const LogContext& context) {
    const std::string printed = as_printed(log);
    Imported imported{exports_in(printed), {}};
    if (!imported.runs.empty()) return imported;

    for (LoggedRun& run : LogReader(printed).read_all(imported.unmapped)) {
        overrule(run.facts, context);
        ResultFile file = to_result_file(std::move(run), context.source, imported.unmapped);
        if (!file.rows.empty()) imported.runs.push_back(std::move(file));
    }
    std::ranges::sort(imported.unmapped, {}, &UnmappedLine::number);
    const auto repeats = std::ranges::unique(imported.unmapped, {}, &UnmappedLine::number);
    imported.unmapped.erase(repeats.begin(), repeats.end());
    return imported;
}

}  // namespace espbench::results
