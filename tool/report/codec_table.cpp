#include "report/codec_table.hpp"

#include <utility>

#include <fmt/format.h>

#include "report/answer.hpp"
#include "report/codec_grid.hpp"
#include "report/terminal.hpp"
#include "support/groups.hpp"

namespace espbench::report {

void print_codecs(Writer& out, const results::ResultFile& file) {
    results::Grid grid = codec_grid(file);
    if (grid.lines.empty()) return;
    // An absent library skips many rows for one reason, which is given once.
    Groups<std::string> skips;
    for (results::Grid::Line& line : grid.lines) {
        if (line.row->status != Outcome::skipped) continue;
        const std::string reason =
            line.row->provider + ' ' + std::exchange(line.cells.back().text, "");
        skips[reason] = reason;
    }
    grid.headings.front().title = "";
    out.print('\n');
    print_grid_with_ranges(out, grid);
    for (const std::string& skip : skips.values()) print_text(out, skip, 0);
    print_text(out, codec_legend(file), 0);
}

void print_whole_messages(Writer& out, std::span<const advice::findings::WholeMessage> messages) {
    if (messages.empty()) return;
    print_title(out, kWholeMessageTitle);
    for (std::size_t i = 0; i < messages.size(); ++i) {
        const advice::findings::WholeMessage& message = messages[i];
        print_text(out, fmt::format("[{}] {}", name_of(message.evidence), message.origin), 0);
        for (const results::Grid& grid : message.grids) {
            out.print('\n');
            print_grid_with_ranges(out, grid);
        }
        // Runs that share their premises have them once, after the last.
        const bool is_last = i + 1 == messages.size();
        out.print('\n');
        if (!is_last && premises_of(messages[i + 1]) == premises_of(message)) continue;
        print_text(out, premises_of(message), 0);
        if (!is_last) out.print('\n');
    }
}

}  // namespace espbench::report
