// The report for a terminal. Its answer comes last, since that is what stays on the screen.
#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "core/word_wrap.hpp"
#include "report/answer.hpp"
#include "report/codec_table.hpp"
#include "report/formats.hpp"
#include "report/grid.hpp"
#include "report/screenful.hpp"
#include "report/storage_table.hpp"
#include "report/terminal.hpp"
#include "report/wording.hpp"
#include "results/storage.hpp"
#include "support/strings.hpp"

namespace espbench::report {
namespace {

using namespace advice::findings;

void print_run(Writer& out, const Source& run, Detail detail) {
    if (!run.name.empty()) print_title(out, run.name);
    out.print(table(run.file, detail));
    const Grid providers = side_by_side({&run});
    if (providers.lines.empty()) return;
    print_title(out, "Providers side by side");
    print_grid(out, providers, 0);
    out.print("> the least, beyond noise\n");
}

void print_chips(Writer& out, const Report& report) {
    print_title(out, "Every case");
    for (const Sentence& evidence : evidence_of(report))
        print_text(out, fmt::format("[{}] {}", name_of(evidence.evidence), evidence.text), 0);
    print_runs_side_by_side(out, chips_grid(report.runs));
    out.print('\n');
    for (const Source& run : report.runs)
        print_text(out, fmt::format("{}: {}.", label(run), tally(run.file)), 0);
    for (const std::string& note : notes_of(report)) print_text(out, note, 0);
    out.print("Figures are per operation. --details gives each chip's table, with its memory.\n");
    // A median says neither what a medium sustains nor how it stalls.
    for (const Source& run : report.runs) {
        const auto has_stalls = [](const results::Row& row) {
            return results::is_of_a_file(row) && row.status == Outcome::ok;
        };
        if (std::ranges::none_of(run.file.rows, has_stalls)) continue;
        print_title(out, "Storage on " + label(run));
        print_storage(out, run.file, Detail::compact);
    }
}

bool is_of_several_chips(const Report& report) {
    const auto is_of_a_chip = [](const Source& run) { return results::is_of_a_chip(run.file.run); };
    return std::ranges::all_of(report.runs, is_of_a_chip) &&
           std::ranges::any_of(report.runs, [&](const Source& run) {
               return run.file.run.target != report.runs.front().file.run.target;
           });
}

void print_published(Writer& out, const Report& report) {
    print_title(out, "Published figures: other people's measurements");
    // Each case is a heading, which leaves the width for its set-ups.
    Grid grid = published_grid(report);
    std::vector<std::string> cases;
    grid.headings.erase(grid.headings.begin());
    for (Grid::Line& line : grid.lines) {
        cases.push_back(line.cells.front().text);
        line.cells.erase(line.cells.begin());
    }
    const std::vector<std::size_t> widths = widths_of(grid);
    for (std::size_t i = 0; i < cases.size(); ++i) {
        if (i == 0 || cases[i] != cases[i - 1]) out.print('\n', printable(cases[i]), '\n');
        print_line(out, grid, grid.lines[i].cells, widths, 2);
    }

    print_title(out, "Sources");
    for (const Source& source : report.published) {
        out.print(printable(label(source)), '\n');
        // Not wrapped, so that an address can be followed.
        for (const auto& [title, text] : facts(source.file)) {
            if (title == "SDK" || title == "Options" || title == "Source" || title == "Note")
                out.print("    ", Column{title, -9}, printable(text), '\n');
        }
    }
}

// With several runs, a finding shows only each one's main ground unless details are asked for.
class GroundsPrinter {
public:
    GroundsPrinter(Writer& out, const Report& report, Detail detail)
        : out_(out), report_(report), is_terse_(detail != Detail::full && report.runs.size() > 1) {}

    [[nodiscard]] bool has_shown(const Finding& finding) const {
        return std::ranges::all_of(finding.grounds, [&](const Ground& ground) {
            return shown_.contains(in_words(ground));
        });
    }

    // Unless they have been shown, as most of a recommendation's have.
    void print_without_advice(const Finding& finding) {
        if (has_shown(finding)) return;
        const bool needs_tag = !finding.chips.empty() || must_name(finding.evidence, report_);
        print(finding, needs_tag ? tag_of(finding) : "");
    }

    // `lead` goes before the grounds.
    void print(const Finding& finding, std::string_view lead) {
        print_text(out_, trim(lead), 2);
        std::string rows;
        for (const Ground& ground : finding.grounds) {
            if (is_terse_ && !ground.is_main) continue;
            // Chips share their rows too.
            if (rows != cited_by(ground)) print_text(out_, rows, 2 * kStep);
            print_text(out_, *shown_.insert(in_words(ground)).first, kStep);
            rows = cited_by(ground);
        }
        print_text(out_, rows, 2 * kStep);
        if (!finding.grid.lines.empty()) print_grid(out_, finding.grid, kStep);
        print_text(out_, finding.caveat, kStep);
        if (!needs_origin(finding)) return;
        print_text(out_, "From " + finding.origin, kStep);
        if (!finding.source.empty()) out_.print("    ", printable(finding.source), '\n');
    }

private:
    // The report has said what its own runs are.
    [[nodiscard]] bool needs_origin(const Finding& finding) const {
        const auto could_be_its = [&](const Source& run) {
            return run.file.run.evidence == finding.evidence &&
                   run.file.run.source == finding.source && run.file.run.libraries.size() <= 1;
        };
        return std::ranges::none_of(report_.runs, could_be_its);
    }

    Writer& out_;
    const Report& report_;
    bool is_terse_;
    std::set<std::string> shown_;
};

void print_further(Writer& out, const std::vector<Topic>& topics, GroundsPrinter& grounds) {
    if (!topics.empty()) print_title(out, "Further findings");
    std::string_view title;
    for (const Topic& topic : topics) {
        if (title != topic.title) out.print('\n', title = topic.title, '\n');
        for (const Finding& finding : topic.findings)
            grounds.print(finding, tagged_advice(finding));
    }
}

// The advice itself is said once, in the answer.
void print_behind(Writer& out, const Conclusions& conclusions, GroundsPrinter& grounds) {
    if (!has_grounds(conclusions)) return;
    print_title(out, "The figures behind the answer");
    std::string_view title;
    for (const Decision& decision : conclusions.decisions) {
        const auto is_shown = [&](const Finding& finding) { return grounds.has_shown(finding); };
        if (std::ranges::all_of(decision.topic.findings, is_shown)) continue;
        if (title != decision.topic.title) out.print('\n', title = decision.topic.title, '\n');
        for (const Finding& finding : decision.topic.findings)
            grounds.print_without_advice(finding);
    }
    if (!conclusions.recommendation) return;
    out.print("\nA data logger\n");
    for (const Finding& step : conclusions.recommendation->steps)
        grounds.print_without_advice(step);
    print_text(out, conclusions.recommendation->caveat, 2);
}

}  // namespace

std::string text(const Report& report, Detail detail) {
    const Conclusions conclusions = conclude(report.runs, report.published, report.data_rate);
    StringWriter out;
    if (detail != Detail::brief) {
        if (detail == Detail::compact && is_of_several_chips(report)) {
            print_chips(out, report);
        } else {
            for (const Source& run : report.runs) print_run(out, run, detail);
        }
        if (!report.published.empty()) print_published(out, report);
        print_whole_messages(out, conclusions.messages);
        GroundsPrinter grounds(out, report, detail);
        print_further(out, conclusions.further, grounds);
        print_behind(out, conclusions, grounds);
    }
    out.print(detail == Detail::brief ? screenful(report, conclusions)
                                      : closing_answer(report, conclusions));
    return out.text().substr(out.text().starts_with('\n') ? 1 : 0);
}

}  // namespace espbench::report
