#include "advice/findings/codecs/codecs.hpp"

#include <fmt/core.h>

#include "advice/findings/codecs/rules.hpp"
#include "advice/findings/headline_lines.hpp"
#include "results/words.hpp"

namespace espbench::advice::findings::codecs {
namespace {

results::Cell cell_of(const Row& row) {
    return {results::cost_in_words(row.median.value_or(0), row.unit), row.median, false, row.range,
            row.range ? results::range_in_words(*row.range, row.unit) : ""};
}

results::Named<results::Cell> headline_cells(const Figures& figures) {
    results::Named<results::Cell> cells;
    if (figures.worth() == Worth::nothing) return cells;
    for (const Load load : {kReading, kBatch}) {
        for (const Row* row : encoders(figures, load))
            cells.emplace_back(fmt::format("Encoding {}, {}", load.name, with_library(*row)),
                               cell_of(*row));
    }
    for (const std::string& algorithm : compressors(figures)) {
        const Row* row = compressions(figures, algorithm).back();
        cells.emplace_back(
            fmt::format("Compressing {}, {}", results::size_in_words(row->traits.size),
                        with_library(*row)),
            cell_of(*row));
    }
    return cells;
}

}  // namespace

std::vector<CodecQuestion> questions() {
    constexpr const char* kForAReading = "The format of one reading";
    constexpr const char* kForABatch = "The format of a batch";
    constexpr const char* kCompression = "Compression";
    return {
        {kForAReading, "One reading", std::bind_front(leanest_format, kReading)},
        {kForAReading, "One reading", std::bind_front(quickest_format, kReading)},
        {kForABatch, "A batch", std::bind_front(leanest_format, kBatch)},
        {kForABatch, "A batch", std::bind_front(quickest_format, kBatch)},
        {kCompression, kCompression, std::bind_front(worth_of_compressing, "deflate")},
        {kCompression, kCompression, std::bind_front(worth_of_compressing, "heatshrink")},
        {kCompression, kCompression, binary_against_compressed},
        {"Formatting by hand", "Short texts", formatting_by_hand},
        {"The largest part of a message", "Whole message", largest_part_of_a_message},
    };
}

std::vector<CodecQuestion> questions_in_short() {
    return {{"A batch's format", "Batch format", format_in_a_line},
            {"When compression pays", "Compression", compression_in_a_line}};
}

std::vector<results::Grid::Line> headlines(std::span<const Witness* const> runs) {
    return headline_lines(runs, headline_cells);
}

std::string how_to_get_a_whole_message(const Witness& run) {
    const Figures& figures = run.figures;
    if ((encoders(figures, kReading).empty() && encoders(figures, kBatch).empty()) ||
        whole_message(run))
        return "";
    if (figures.has_times())
        return "To see a whole message, from encoding to the air, add the cipher: 'run codec "
               "crypto.aead'.";
    return "To see a whole message, from encoding to the air, try 'run codec crypto.aead --chip "
           "esp32c3'.";
}

}  // namespace espbench::advice::findings::codecs
