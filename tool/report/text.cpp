// The report for a terminal.
#include <algorithm>

#include <fmt/core.h>

#include "advice/findings/findings.hpp"
#include "core/word_wrap.hpp"
#include "report/formats.hpp"
#include "report/grid.hpp"
#include "report/wording.hpp"
#include "support/strings.hpp"

namespace espbench::report {
namespace {

using namespace advice::findings;

constexpr std::size_t kIndent = 4;

void print_text(Writer& out, std::string_view text, std::size_t indent) {
    print_paragraph(out, printable(text), indent);
}

void print_title(Writer& out, std::string_view title) {
    out.print('\n', title, '\n', std::string(title.size(), '='), '\n');
}

std::string cell_text(const Cell& cell) {
    return (cell.is_winner ? "> " : "") + printable(cell.text);
}

// Prose does not fit a column, so it goes below its line.
void print_line(Writer& out, const Grid& grid, const std::vector<Cell>& cells,
                const std::vector<std::size_t>& widths, std::size_t indent) {
    std::string line;
    std::string_view prose;
    for (std::size_t i = 0; i < cells.size(); ++i) {
        const std::string text = cell_text(cells[i]);
        switch (grid.headings[i].content) {
            case Content::name: line += fmt::format("{:<{}}  ", text, widths[i]); break;
            case Content::figure: line += fmt::format("{:>{}}  ", text, widths[i]); break;
            case Content::prose: prose = cells[i].text; break;
        }
    }
    line.erase(line.find_last_not_of(' ') + 1);
    out.print(std::string(indent, ' '), line, '\n');
    print_text(out, prose, indent + kIndent);
}

std::vector<Cell> titles_of(const Grid& grid) {
    std::vector<Cell> titles;
    for (const Heading& heading : grid.headings)
        titles.push_back({heading.content == Content::prose ? "" : heading.title});
    return titles;
}

std::vector<std::size_t> widths_of(const Grid& grid) {
    std::vector<std::size_t> widths;
    for (const Cell& title : titles_of(grid)) widths.push_back(title.text.size());
    for (const Grid::Line& line : grid.lines) {
        for (std::size_t i = 0; i < widths.size(); ++i)
            widths[i] = std::max(widths[i], cell_text(line.cells[i]).size());
    }
    return widths;
}

void print_grid(Writer& out, const Grid& grid, std::size_t indent) {
    const std::vector<std::size_t> widths = widths_of(grid);
    print_line(out, grid, titles_of(grid), widths, indent);
    for (const Grid::Line& line : grid.lines) print_line(out, grid, line.cells, widths, indent);
}

void print_run(Writer& out, const Source& run, Detail detail) {
    if (!run.name.empty()) print_title(out, printable(run.name));
    out.print(table(run.file, detail));
    const Grid providers = side_by_side({&run});
    if (providers.lines.empty()) return;
    print_title(out, "Providers side by side");
    print_grid(out, providers, 0);
    out.print("> the least, beyond noise\n");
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

void print_grounds(Writer& out, const Finding& finding) {
    for (const Ground& ground : finding.grounds) {
        print_text(out, in_words(ground), kIndent);
        print_text(out, abbreviated(ground.rows), 2 * kIndent);
    }
    if (!finding.grid.lines.empty()) print_grid(out, finding.grid, kIndent);
    print_text(out, finding.caveat, kIndent);
}

void print_finding(Writer& out, const Finding& finding) {
    print_text(out, fmt::format("[{}] {}", name_of(finding.evidence), finding.advice), 2);
    print_grounds(out, finding);
}

void print_origin(Writer& out, const Finding& finding) {
    print_text(out, "From " + finding.origin, kIndent);
    if (!finding.source.empty()) out.print("    ", printable(finding.source), '\n');
}

void print_conclusions(Writer& out, const Report& report) {
    const Conclusions conclusions = conclude(report.runs, report.published);
    print_title(out, "Findings");
    for (const std::string& note : conclusions.notes) print_text(out, note, 0);
    if (conclusions.empty()) out.print("These rows support no conclusion beyond noise.\n");

    // A lone run's head has said where its findings are from.
    const auto needs_origin = [&](const Finding& finding) {
        if (report.runs.size() != 1) return true;
        const results::Run& run = report.runs.front().file.run;
        return finding.source != run.source || run.libraries.size() > 1;
    };
    for (const Topic& topic : conclusions.topics) {
        out.print('\n', topic.title, '\n');
        for (const Finding& finding : topic.findings) {
            print_finding(out, finding);
            if (needs_origin(finding)) print_origin(out, finding);
        }
    }
    for (const Finding& design : conclusions.recommendations) {
        print_title(out, "Recommendation");
        print_grounds(out, design);
        if (needs_origin(design)) print_origin(out, design);
        out.print('\n');
        print_text(out, fmt::format("[{}] {}", name_of(design.evidence), design.advice), 0);
        for (const Ground& ground : design.grounds) print_text(out, "- " + ground.step, 2);
    }
}

}  // namespace

std::string text(const Report& report, Detail detail) {
    StringWriter out;
    for (const Source& run : report.runs) print_run(out, run, detail);
    if (!report.published.empty()) print_published(out, report);
    print_conclusions(out, report);
    return out.text().substr(out.text().starts_with('\n') ? 1 : 0);
}

}  // namespace espbench::report
