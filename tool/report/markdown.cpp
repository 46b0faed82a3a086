// The report in GitHub's dialect of Markdown.

#include "advice/findings/findings.hpp"
#include "report/formats.hpp"
#include "report/grid.hpp"
#include "report/wording.hpp"
#include "support/strings.hpp"

namespace espbench::report {
namespace {

using namespace advice::findings;

// For the middle of a line, where no digit, dash or indent has a meaning.
std::string escaped(std::string_view text) {
    constexpr std::string_view kMarkup = "\\`*_~[]<>|&#!$@";
    std::string safe;
    for (const char character : printable(text)) {
        if (kMarkup.find(character) != std::string_view::npos) safe += '\\';
        safe += character;
    }
    return safe;
}

void print_grid(Writer& out, const Grid& grid) {
    out.print("\n|");
    for (const Heading& heading : grid.headings) out.print(' ', escaped(heading.title), " |");
    out.print("\n|");
    for (const Heading& heading : grid.headings)
        out.print(heading.content == Content::figure ? "--:|" : "---|");
    for (const Grid::Line& line : grid.lines) {
        out.print("\n|");
        for (const Cell& cell : line.cells) {
            const char* emphasis = cell.is_winner ? "**" : "";
            out.print(' ', emphasis, escaped(cell.text), emphasis, " |");
        }
    }
    out.print('\n');
}

void print_head(Writer& out, std::string_view level, const Source& source) {
    out.print('\n', level, ' ', escaped(source.name.empty() ? "Results" : source.name), "\n\n");
    for (const auto& [title, text] : facts(source.file))
        out.print("- **", title, ":** ", escaped(text), '\n');
}

void print_run(Writer& out, const Source& run) {
    print_head(out, "##", run);
    print_grid(out, rows_grid(run.file));
    out.print('\n', tally(run.file),
              ". Figures are per operation; heap (peak) and stack are bytes. "
              "\\~ noisy: the median is not within 1 %. \\* the maximum, of under 20 samples.\n");
}

void print_as_paragraph(Writer& out, const Finding& finding) {
    out.print("\n**", escaped(finding.advice), "** (", escaped(name_of(finding.evidence)), ": ",
              escaped(finding.origin), finding.source.empty() ? "" : "; ", escaped(finding.source),
              ")\n");
    if (!finding.grounds.empty()) out.print('\n');
    for (const Ground& ground : finding.grounds) {
        out.print("- ");
        if (!ground.step.empty()) out.print("**", escaped(ground.step), ".** ");
        out.print(escaped(in_words(ground)),
                  ground.rows.empty() ? "" : " Rows: ", escaped(abbreviated(ground.rows)), '\n');
    }
    if (!finding.grid.lines.empty()) print_grid(out, finding.grid);
    if (!finding.caveat.empty()) out.print('\n', escaped(finding.caveat), '\n');
}

void print_conclusions(Writer& out, const Conclusions& conclusions) {
    out.print("\n## Findings\n");
    for (const std::string& note : conclusions.notes) out.print('\n', escaped(note), '\n');
    if (conclusions.empty()) out.print("\nThese rows support no conclusion beyond noise.\n");
    for (const Topic& topic : conclusions.topics) {
        out.print("\n### ", topic.title, '\n');
        for (const Finding& finding : topic.findings) print_as_paragraph(out, finding);
    }
    if (!conclusions.recommendations.empty()) out.print("\n## Recommendation\n");
    for (const Finding& design : conclusions.recommendations) print_as_paragraph(out, design);
}

}  // namespace

std::string markdown(const Report& report) {
    StringWriter out;
    out.print("# espbench report\n");
    for (const Source& run : report.runs) print_run(out, run);
    if (const Grid grid = side_by_side(report.own()); !grid.lines.empty()) {
        out.print("\n## Side by side\n\nA figure in bold is the least, beyond noise.\n");
        print_grid(out, grid);
    }
    if (!report.published.empty()) {
        out.print("\n## Published figures\n");
        print_grid(out, published_grid(report));
        for (const Source& source : report.published) print_head(out, "###", source);
    }
    print_conclusions(out, conclude(report.runs, report.published));
    return out.text();
}

}  // namespace espbench::report
