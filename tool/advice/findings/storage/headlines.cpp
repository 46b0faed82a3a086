// The few figures that say what a medium sustains.
#include <fmt/core.h>

#include "advice/findings/headline_lines.hpp"
#include "advice/findings/storage/media.hpp"
#include "advice/findings/storage/storage.hpp"
#include "results/storage.hpp"
#include "results/words.hpp"

namespace espbench::advice::findings::storage {
namespace {

using Cells = results::Named<results::Cell>;

void add_rates(const Medium& medium, const results::Run& run, Cells& cells) {
    struct Headline {
        const char* label;
        const char* action;
        const char* mode;
        std::uint32_t size;
    };
    const Curve all = curve_of(medium.rows, run, [](const Row& row) { return row.traits.size; });
    for (const Headline& line :
         {Headline{"Writing 32 KiB to", "write", "sequential", 32768},
          Headline{"Writing and flushing 4 KiB to", "write", "durable", 4096},
          Headline{"Reading 32 KiB from", "read", "sequential", 32768}}) {
        for (const auto& [size, row, rate] : all) {
            if (row->traits.action != line.action || row->traits.mode != line.mode ||
                size != line.size)
                continue;
            cells.emplace_back(
                fmt::format("{} {}", line.label, medium.name),
                results::Cell{(row->noisy == true ? "~" : "") + rate_amount(rate.value).text,
                              rate.value});
        }
    }
}

Cells headline_cells(const Figures& figures) {
    Cells cells;
    for (const Medium& medium : media_of(figures)) add_rates(medium, figures.run(), cells);
    for (const auto& [protocol, name] : {std::pair{"littlefs", "littlefs"}, {"fat", "FAT"}}) {
        const Row* row = figures.row({.role = Role::storage,
                                      .protocol = protocol,
                                      .action = "append",
                                      .mode = "durable",
                                      .size = 64});
        const auto ratio = row != nullptr ? results::write_amplification(*row) : std::nullopt;
        if (!ratio) continue;
        // Only an estimate has a flash's time in it.
        if (figures.is_estimate() && row->range) {
            cells.emplace_back(
                fmt::format("Writing and flushing 64 B in {}", name),
                results::Cell{results::cost_in_words(*row->median, row->unit), row->median, false,
                              row->range, results::range_in_words(*row->range, row->unit)});
        }
        cells.emplace_back(fmt::format("Write amplification of 64 B, flushed, in {}", name),
                           results::Cell{ratio_in_words(*ratio), ratio});
    }
    return cells;
}

}  // namespace

std::vector<results::Grid::Line> headlines(std::span<const Witness* const> runs) {
    return headline_lines(runs, headline_cells);
}

}  // namespace espbench::advice::findings::storage
