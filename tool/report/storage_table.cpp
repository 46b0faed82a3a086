#include "report/storage_table.hpp"

#include <fmt/format.h>

#include "report/costs.hpp"
#include "report/grid.hpp"
#include "report/storage_grids.hpp"
#include "report/terminal.hpp"
#include "report/wording.hpp"
#include "support/groups.hpp"

namespace espbench::report {
namespace {

constexpr std::size_t kLineIndent = 2;

// Lines of one medium that have the same notes.
struct Section {
    std::string heading;
    std::vector<Grid::Line> lines;
};

// To fit the width, the medium and the notes leave the grid and become headings.
std::vector<Section> take_sections(Grid& grid) {
    Groups<Section> sections;
    for (Grid::Line& line : grid.lines) {
        const std::string& notes = line.cells.back().text;
        std::string heading = line.cells[1].text;
        heading += (heading.empty() || notes.empty() ? "" : "; ") + notes;
        line.cells.pop_back();
        line.cells.erase(line.cells.begin() + 1);
        sections[heading].heading = heading;
        sections[heading].lines.push_back(line);
    }
    grid.headings.pop_back();
    grid.headings.erase(grid.headings.begin() + 1);
    grid.headings.front().title = "";
    return std::move(sections.values());
}

void print_below(Writer& out, const results::Row& row, Detail detail) {
    if (row.status != Outcome::ok) return;
    if (detail == Detail::full) {
        print_text(out, fmt::to_string(fmt::join(remarks(row), ", ")), kLineIndent + kStep);
        print_costs(out, row, kLineIndent + kStep);
    } else if (row.range) {
        print_text(out, remarks(row).front(), kLineIndent + kStep);
    }
}

}  // namespace

void print_storage(Writer& out, const results::ResultFile& file, Detail detail) {
    for (Grid& grid : storage_grids(file)) {
        const std::vector<Section> sections = take_sections(grid);
        const std::vector<std::size_t> widths = widths_of(grid);
        std::vector<Cell> titles;
        for (const Heading& heading : grid.headings) titles.push_back({heading.title});
        out.print('\n');
        print_line(out, grid, titles, widths, kLineIndent);
        for (const auto& [heading, lines] : sections) {
            print_text(out, heading, 0);
            for (const Grid::Line& line : lines) {
                print_line(out, grid, line.cells, widths, kLineIndent);
                print_below(out, *line.row, detail);
            }
        }
    }
    print_text(out, storage_legend(file), 0);
}

}  // namespace espbench::report
