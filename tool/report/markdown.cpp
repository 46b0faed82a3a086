// The report in GitHub's dialect of Markdown.

#include <fmt/core.h>

#include "report/answer.hpp"
#include "report/codec_grid.hpp"
#include "report/formats.hpp"
#include "report/grid.hpp"
#include "report/storage_grids.hpp"
#include "report/wording.hpp"
#include "support/strings.hpp"

namespace espbench::report {
namespace {

using namespace advice::findings;

void print_pipe_table(Writer& out, const Grid& grid) {
    out.print("\n|");
    for (const Heading& heading : grid.headings)
        out.print(' ', markdown_escaped(heading.title), " |");
    out.print("\n|");
    for (const Heading& heading : grid.headings)
        out.print(heading.content == Content::figure ? "--:|" : "---|");
    for (const Grid::Line& line : grid.lines) {
        out.print("\n|");
        for (const Cell& cell : line.cells) {
            const char* emphasis = cell.is_winner ? "**" : "";
            out.print(' ', emphasis, markdown_escaped(cell.text), emphasis,
                      cell.range.empty() ? "" : markdown_escaped(" (" + cell.range + ')'), " |");
        }
    }
    out.print('\n');
}

void print_head(Writer& out, std::string_view level, const Source& source) {
    out.print('\n', level, ' ', markdown_escaped(source.name.empty() ? "Results" : source.name),
              "\n\n");
    for (const auto& [title, text] : facts(source.file))
        out.print("- **", title, ":** ", markdown_escaped(text), '\n');
}

void print_run(Writer& out, const Source& run) {
    print_head(out, "##", run);
    for (const Grid& grid : rows_grids(run.file)) print_pipe_table(out, grid);
    out.print('\n', tally(run.file),
              ". Figures are per operation; heap (peak) and stack are bytes. "
              "\\~ noisy: the median is not within 1 %. \\* the maximum, of under 20 samples.\n");
    for (const std::string& legend : {codec_legend(run.file), storage_legend(run.file)}) {
        if (!legend.empty()) out.print(markdown_escaped(legend), '\n');
    }
}

void print_reasons(Writer& out, const Finding& finding, const std::string& advice) {
    out.print('\n', advice.empty() ? "" : "**" + markdown_escaped(advice) + "** ", "From ",
              markdown_escaped(finding.origin), " (", name_of(finding.evidence),
              finding.source.empty() ? "" : ": ", markdown_escaped(finding.source), ")\n");
    if (!finding.grounds.empty()) out.print('\n');
    for (const Ground& ground : finding.grounds) {
        const std::string rows = cited_by(ground);
        out.print("- ", markdown_escaped(in_words(ground)),
                  rows.empty() ? "" : " Rows: ", markdown_escaped(rows), '\n');
    }
    if (!finding.grid.lines.empty()) print_pipe_table(out, finding.grid);
    if (!finding.caveat.empty()) out.print('\n', markdown_escaped(finding.caveat), '\n');
}

// A paragraph's first word could be taken for a list's number, so each is an item.
void print_items(Writer& out, const char* title, const std::vector<std::string>& items) {
    for (const std::string& item : items) {
        if (!item.empty()) out.print("- **", title, ":** ", markdown_escaped(item), '\n');
    }
}

void print_answer(Writer& out, const Report& report, const Conclusions& conclusions) {
    out.print("# ", markdown_escaped(title_of(report)), "\n\n");
    for (const auto& [evidence, text] : evidence_of(report))
        print_items(out, "Evidence", {fmt::format("{}: {}", name_of(evidence), text)});
    print_items(out, "Build", {builds_of(report)});
    print_items(out, "Note", cautions_on(report));
    if (!conclusions.overview.lines.empty()) print_pipe_table(out, conclusions.overview);

    out.print("\n## Findings\n\n");
    for (const std::string& note : conclusions.notes) out.print(markdown_escaped(note), "\n\n");
    if (has_grounds(conclusions)) out.print(kDecisionsLegend, "\n\n");
    if (conclusions.empty()) out.print(kNoConclusion, '\n');
    for (const Decision& decision : conclusions.decisions)
        print_items(out, decision.label.c_str(), {answer_of(decision, report)});
    if (const auto& design = conclusions.recommendation) {
        out.print("- **For a data logger** (", name_of(design->evidence), "):\n");
        for (const Finding& step : design->steps)
            out.print("  - ", markdown_escaped(in_words(step, *design)), '\n');
    }
}

void print_messages(Writer& out, const Conclusions& conclusions) {
    if (!conclusions.messages.empty()) out.print("\n## ", kWholeMessageTitle, '\n');
    for (const WholeMessage& message : conclusions.messages) {
        out.print("\nFrom ", markdown_escaped(message.origin), " (", name_of(message.evidence),
                  ")\n");
        for (const Grid& grid : message.grids) print_pipe_table(out, grid);
        out.print('\n', markdown_escaped(premises_of(message)), '\n');
    }
}

void print_grounds(Writer& out, const Conclusions& conclusions) {
    std::string title;
    const auto print_topic = [&](const Topic& topic, bool with_advice) {
        if (topic.findings.empty()) return;
        if (title != topic.title) out.print("\n### ", title = topic.title, '\n');
        for (const Finding& finding : topic.findings)
            print_reasons(out, finding, with_advice ? finding.advice.text() : "");
    };
    if (has_grounds(conclusions)) out.print("\n## The figures behind the answer\n");
    for (const Decision& decision : conclusions.decisions) print_topic(decision.topic, false);
    if (const auto& design = conclusions.recommendation) {
        print_topic({"A data logger", design->steps}, false);
        if (!design->caveat.empty()) out.print('\n', markdown_escaped(design->caveat), '\n');
    }
    title = "";
    if (!conclusions.further.empty()) out.print("\n## Further findings\n");
    for (const Topic& topic : conclusions.further) print_topic(topic, true);
}

}  // namespace

std::string markdown(const Report& report) {
    StringWriter out;
    const Conclusions conclusions = conclude(report.runs, report.published, report.data_rate);
    print_answer(out, report, conclusions);
    print_messages(out, conclusions);
    print_grounds(out, conclusions);
    if (const Grid grid = side_by_side(report.own()); !grid.lines.empty()) {
        out.print("\n## Side by side\n\nA figure in bold is the least, beyond noise.\n");
        print_pipe_table(out, grid);
    }
    for (const Source& run : report.runs) print_run(out, run);
    if (!report.published.empty()) {
        out.print("\n## Published figures\n");
        print_pipe_table(out, published_grid(report));
        for (const Source& source : report.published) print_head(out, "###", source);
    }
    return out.text();
}

}  // namespace espbench::report
