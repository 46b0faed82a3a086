#include "results/import/import.hpp"

#include <map>
#include <utility>

#include <fmt/format.h>

#include "core/text.hpp"
#include "results/import/readers.hpp"
#include "results/import/run_collector.hpp"
#include "results/json.hpp"
#include "results/pattern.hpp"
#include "results/terminal_text.hpp"

namespace espbench::results {
namespace {

constexpr const char* kUnreadable = "it is damaged, or in a form that is not known";

class AnyReader {
public:
    Reading read(std::string_view line) {
        if (line.size() > Pattern::kLongestText || trim(line).empty()) return Reading::foreign();
        // A reader would stop after the first of two results whose line end was lost.
        static const Pattern two_of_wolfcrypt("took", R"(took ?\d.*took ?\d)");
        static const Pattern two_of_mbedtls(" : ", R"( : +\d.*/.* : +\d)");
        if (two_of_wolfcrypt.find(line) || two_of_mbedtls.find(line)) return Reading::damaged();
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
        bool has_results = false;
        while (!rest_.empty()) {
            const std::string_view whole_line = take_until(rest_, '\n');
            UnmappedLine line{++line_number_, std::string(before_log_message(whole_line)), ""};
            const std::string_view message = whole_line.substr(line.text.size());
            const Reading reading = read_unwrapped(line.text);
            if (reading.kind == Reading::Kind::foreign) {
                collector_.note(whole_line);
                if (has_figure(line.text)) line.reason = kUnreadable;
            }
            if (reading.kind == Reading::Kind::damaged) {
                if (has_results && rest_.empty() && ends_in_mid_line_) {
                    throw FormatError(fmt::format(
                        "it is cut short in line {}; remove that line to import the others",
                        line.number));
                }
                line.reason = kUnreadable;
                collector_.pass_over();
            }
            has_results |= !reading.figures.empty();
            collect(reading, line);
            if (line.reason.empty() && has_rate(message))
                line = {line.number, std::string(message), "it is a message of ESP-IDF's log"};
            if (!line.reason.empty()) unmapped.push_back(line);
        }
        if (!has_results) {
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
        std::vector<std::string_view> unused;
        for (const Figure& figure : reading.figures) {
            if (!collector_.add(figure, line)) unused.emplace_back(figure.operation);
        }
        if (unused.empty()) return;
        if (unused.size() < reading.figures.size()) {
            line.reason =
                fmt::format("only part is used: no case is {}", fmt::join(unused, " or "));
            return;
        }
        const std::string& flaw = reading.figures.front().flaw;
        line.reason = flaw.empty() ? "no case is that operation" : flaw;
    }

    std::string_view rest_;
    bool ends_in_mid_line_;
    std::size_t line_number_ = 0;
    AnyReader reader_;
    RunCollector collector_;
};

// The device's own tables are not among them: the export has their figures.
std::vector<UnmappedLine> results_beside_export(std::string_view printed) {
    std::vector<UnmappedLine> lines;
    AnyReader reader;
    for (std::size_t number = 1; !printed.empty(); ++number) {
        const std::string_view line = before_log_message(take_until(printed, '\n'));
        const Reading reading = reader.read(line);
        const bool may_be_json = line.find('"') != std::string_view::npos;
        const bool is_damaged =
            reading.kind == Reading::Kind::damaged && !may_be_json && has_figure(line);
        if (!reading.figures.empty() || is_damaged)
            lines.push_back(
                {number, std::string(line), "only the export is read; import this by itself"});
    }
    return lines;
}

// A line keeps the first reason that it was given.
std::vector<UnmappedLine> once_each_in_order(const std::vector<UnmappedLine>& lines) {
    std::map<std::size_t, const UnmappedLine*> by_number;
    for (const UnmappedLine& line : lines) by_number.try_emplace(line.number, &line);
    std::vector<UnmappedLine> ordered;
    for (const auto& [number, line] : by_number) ordered.push_back(*line);
    return ordered;
}

void overrule(Facts& facts, const LogContext& context) {
    if (!context.chip.empty()) facts[Fact::chip] = context.chip;
    if (context.cpu_mhz) facts[Fact::hertz] = fmt::format("{:.0f}", *context.cpu_mhz * 1e6);
    if (context.block_size) facts[Fact::block_size] = std::to_string(*context.block_size);
}

}  // namespace

Imported import_log(std::string_view log, const LogContext& context) {
    const std::string printed = as_printed(log);
    Imported imported{exports_in(printed), {}};
    if (!imported.runs.empty()) return {std::move(imported.runs), results_beside_export(printed)};

    for (LoggedRun& run : LogReader(printed).read_all(imported.unmapped)) {
        overrule(run.facts, context);
        ResultFile file = to_result_file(std::move(run), context.source, imported.unmapped);
        if (!file.rows.empty()) imported.runs.push_back(std::move(file));
    }
    imported.unmapped = once_each_in_order(imported.unmapped);
    return imported;
}

}  // namespace espbench::results
