// Which part of a logger's message is worth a designer's effort.
#include <algorithm>

#include <fmt/core.h>

#include "advice/findings/codecs/codecs.hpp"
#include "advice/findings/codecs/designs.hpp"
#include "advice/findings/codecs/rules.hpp"
#include "results/words.hpp"

namespace espbench::advice::findings::codecs {
namespace {

struct PartName {
    const char* heading;
    const char* noun;
};

constexpr std::array<PartName, part_count> kPartNames{{{"Encode", "encoding"},
                                                       {"Compress", "compression"},
                                                       {"Frame", "framing"},
                                                       {"Encrypt", "encryption"},
                                                       {"Air", "the air"}}};

results::Cell time_cell(double time) {
    return {results::cost_in_words(time, Unit::ns), time};
}

results::Grid grid_of_designs(const char* title, const std::vector<MessageDesign>& designs) {
    results::Grid grid{{{title, results::Content::name}}, {}};
    for (const PartName& part : kPartNames) grid.headings.push_back({part.heading});
    grid.headings.insert(grid.headings.end(), {{"Total"}, {"Bytes"}});
    for (const MessageDesign& design : designs) {
        std::vector<results::Cell> cells{{design.name}};
        for (const std::optional<Bounded>& part : design.parts)
            cells.push_back(part ? time_cell(part->value) : results::Cell{"-"});
        const Bounded total = design.total();
        cells.push_back(time_cell(total.value));
        cells.back().bounds = {total.low, total.high};
        cells.back().range = results::range_in_words({total.low, total.high}, Unit::ns);
        cells.push_back({fmt::format("{:.0f}", design.bytes), design.bytes});
        grid.lines.push_back({std::move(cells)});
    }
    return grid;
}

std::string frame_in_words(Load load, const MessageDesigns& designs) {
    if (designs.frame.empty())
        return fmt::format("No row can price the frame of {}, so it is left out.", load.name);
    return fmt::format("The frame of {} is {}.", load.name, designs.frame);
}

std::string air_in_words(const Air& link) {
    return fmt::format(
        "The air is the bytes at {}, {}. It leaves out round trips and each packet's fixed cost, "
        "which for one reading can be far more.",
        link_rate_amount(link.bits_per_s).text,
        link.is_measured ? "which this board reached with plain TCP"
                         : "which is assumed: Espressif reached it in its lab, and your link may "
                           "be much slower");
}

constexpr const char* kScalingInWords =
    "Only encoding was timed on these very bytes. The other parts, and the compressed sizes, are "
    "scaled from their rows' sizes. A batch is compressed in pieces of the largest of those.";

// The one that is beyond the bounds of all the others.
std::optional<std::size_t> largest_part_of(const MessageDesign& design) {
    const auto cost_of = [](const std::optional<Bounded>& part) {
        return part.value_or(Bounded{});
    };
    for (std::size_t i = 0; i < design.parts.size(); ++i) {
        const auto lesser = std::ranges::count_if(design.parts, [&](const auto& other) {
            return is_clearly_less(cost_of(other), cost_of(design.parts.at(i)));
        });
        if (lesser + 1 == std::ssize(design.parts)) return i;
    }
    return std::nullopt;
}

}  // namespace

std::optional<WholeMessage> whole_message(const Witness& run) {
    const Figures& figures = run.figures;
    const Finding signature = run.sign({});
    WholeMessage message{signature.evidence, signature.origin};
    Ground cited;
    for (const auto& [load, title] : {std::pair{kReading, "One reading"}, {kBatch, "A batch"}}) {
        const MessageDesigns designs = designs_for(load, figures);
        if (designs.all.empty()) continue;
        message.grids.push_back(grid_of_designs(title, designs.all));
        message.premises.push_back(frame_in_words(load, designs));
        for (const Row* row : designs.rows) cite_once(*row, cited);
    }
    if (message.grids.empty()) return std::nullopt;
    message.premises.push_back(fmt::format(
        "Encryption is AES-128-GCM on an open TLS 1.2 connection, which adds {} B to each record "
        "of up to {}.",
        kRecordOverhead, results::size_in_words(bytes_in_a_record())));
    message.premises.push_back(air_in_words(air_of(figures.run())));
    message.premises.emplace_back(kScalingInWords);
    message.premises.emplace_back(
        "The caches are taken to be warm. Cold ones can make one reading take several times as "
        "long.");
    message.rows = std::move(cited.rows);
    return message;
}

std::optional<Finding> largest_part_of_a_message(const Figures& figures) {
    const MessageDesigns designs = designs_for(kBatch, figures);
    const auto json = std::ranges::find(designs.all, true, &MessageDesign::is_plain_json);
    if (json == designs.all.end()) return std::nullopt;
    const Bounded total = json->total();
    Finding finding{phrase("Over TLS at ", link_rate_amount(air_of(figures.run()).bits_per_s),
                           ", a batch in ", json->name, " takes ",
                           figures.amount(total.value, Metric::cost))};
    if (const auto part = largest_part_of(*json)) {
        const double share = json->parts.at(*part).value_or(Bounded{}).value / total.value;
        finding.advice.add(phrase(", of which ", kPartNames.at(*part).noun,
                                  " is the largest part: ", percent_amount(share), "."));
    } else {
        finding.advice.add(", and no one part is clearly the largest.");
    }
    const MessageDesign least = std::ranges::min(
        designs.all, {}, [](const MessageDesign& each) { return each.total().value; });
    if (is_clearly_less(least.total(), total)) {
        finding.advice.add(phrase(" In ", least.name, " it takes ",
                                  figures.amount(least.total().value, Metric::cost), "."));
    }
    Ground ground{"The parts of a batch of JSON"};
    for (std::size_t i = 0; i < json->parts.size(); ++i) {
        if (const auto& part = json->parts.at(i))
            ground.bars.push_back(figures.rough_bar(kPartNames.at(i).noun, *part));
    }
    for (const Row* row : designs.rows) cite_once(*row, ground);
    finding.grounds = {std::move(ground)};
    return finding;
}

}  // namespace espbench::advice::findings::codecs
