#include "report/terminal.hpp"

#include <algorithm>
#include <numeric>

#include <fmt/core.h>

#include "core/word_wrap.hpp"
#include "support/strings.hpp"

namespace espbench::report {
namespace {

using results::Cell;
using results::Content;
using results::Grid;
using results::Heading;

constexpr std::size_t kGap = 2;

std::string cell_text(const Cell& cell) {
    return (cell.is_winner ? "> " : "") + printable(cell.text);
}

std::vector<Cell> titles_of(const Grid& grid) {
    std::vector<Cell> titles;
    for (const Heading& heading : grid.headings)
        titles.push_back({heading.content == Content::prose ? "" : heading.title});
    return titles;
}

// The widest share by which one of the figures may be off.
std::string share_off(std::span<const Cell> figures) {
    double least = 1;
    double most = 1;
    for (const Cell& cell : figures) {
        if (!cell.bounds || !(cell.value > 0.0)) continue;
        least = std::min(least, cell.bounds->front() / *cell.value);
        most = std::max(most, cell.bounds->back() / *cell.value);
    }
    if (least == most) return "";
    return fmt::format("-{:.0f}/+{:.0f} %", 100 * (1 - least), 100 * (most - 1));
}

// A lone figure has room for its range in full.
std::string range_across(std::span<const Cell> figures) {
    return figures.size() == 1 ? figures.front().range : share_off(figures);
}

// The names and the prose, with `count` columns of figures from `first` on.
Grid part_of(const Grid& grid, std::size_t first, std::size_t count) {
    const bool has_prose = grid.headings.back().content == Content::prose;
    const auto select = [&]<class Item>(const std::vector<Item>& all, Item range) {
        std::vector<Item> some{all.front()};
        std::ranges::copy(std::span(all).subspan(first, count), std::back_inserter(some));
        some.push_back(std::move(range));
        if (has_prose) some.push_back(all.back());
        return some;
    };
    Grid part;
    bool has_ranges = false;
    for (const Grid::Line& line : grid.lines) {
        const std::string range = range_across(std::span(line.cells).subspan(first, count));
        has_ranges |= !range.empty();
        part.lines.push_back({select(line.cells, Cell{range})});
    }
    part.headings = select(grid.headings, Heading{has_ranges ? "range" : ""});
    return part;
}

bool fits(const Grid& grid) {
    std::vector<std::size_t> widths = widths_of(grid);
    if (grid.headings.back().content == Content::prose) widths.pop_back();
    return std::reduce(widths.begin(), widths.end()) + kGap * (widths.size() - 1) <= kTerminalWidth;
}

}  // namespace

void print_text(Writer& out, std::string_view text, std::size_t indent) {
    print_paragraph(out, printable(text), indent);
}

void print_title(Writer& out, std::string_view title) {
    out.print('\n');
    print_text(out, title, 0);
    out.print(std::string(std::min(title.size(), kTerminalWidth), '='), '\n');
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
    print_text(out, prose, indent + kStep);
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

void print_grid_with_ranges(Writer& out, Grid grid) {
    for (std::size_t i = 0; i < grid.headings.size(); ++i) {
        const auto has_bounds = [&](const Grid::Line& line) {
            return line.cells[i].bounds.has_value();
        };
        if (std::ranges::none_of(grid.lines, has_bounds)) continue;
        const auto next = static_cast<std::ptrdiff_t>(i + 1);
        grid.headings.insert(grid.headings.begin() + next, Heading{"range"});
        for (Grid::Line& line : grid.lines)
            line.cells.insert(line.cells.begin() + next, Cell{share_off({&line.cells[i], 1})});
    }
    print_grid(out, grid, 0);
}

void print_runs_side_by_side(Writer& out, const Grid& grid) {
    const std::size_t end = 1 + static_cast<std::size_t>(std::ranges::count(
                                    grid.headings, Content::figure, &Heading::content));
    for (std::size_t first = 1, count = 0; first < end; first += count) {
        count = end - first;
        while (count > 1 && !fits(part_of(grid, first, count))) --count;
        out.print('\n');
        print_grid(out, part_of(grid, first, count), 0);
    }
    const auto has_noise = [](const Grid::Line& line) {
        return std::ranges::any_of(
            line.cells, [](const Cell& cell) { return cell.value && cell.text.starts_with('~'); });
    };
    if (std::ranges::any_of(grid.lines, has_noise)) out.print("~ noisy: median not within 1 %\n");
}

}  // namespace espbench::report
