// What writing a short text piece by piece saves against the C library.
#include <algorithm>

#include "advice/findings/choice.hpp"
#include "advice/findings/codecs/rules.hpp"
#include "support/strings.hpp"

namespace espbench::advice::findings::codecs {
namespace {

struct TwoWays {
    std::string text;
    const Row* stdio;
    const Row* by_hand;
};

std::string text_written_by(const Row& row) {
    const results::Named<std::string> names{{"http-head", "an HTTP head"},
                                            {"sse-event", "an event"},
                                            {"chunk-size", "a chunk's size"},
                                            {"u32", "an integer"},
                                            {"float", "a float"}};
    const std::string& algorithm = row.traits.algorithm;
    const std::string name = results::find_named(names, algorithm).value_or(algorithm);
    return row.traits.action == "scan" ? "reading " + name : name;
}

std::vector<TwoWays> texts_done_both_ways(const Figures& figures) {
    std::vector<TwoWays> all;
    for (const Row* stdio : figures.rows()) {
        if (stdio->provider != "snprintf" && stdio->provider != "sscanf") continue;
        const auto by_hand = std::ranges::find_if(figures.rows(), [&](const Row* row) {
            return (row->provider == "to_chars" || row->provider == "from_chars") &&
                   row->traits == stdio->traits && row->variant == stdio->variant;
        });
        if (stdio->traits.role == Role::codec && by_hand != figures.rows().end())
            all.push_back({text_written_by(*stdio), stdio, *by_hand});
    }
    return all;
}

Bar bar_of_saving(const TwoWays& ways, const Figures& figures) {
    const Bounded more = bounded_cost(*ways.stdio, figures.run());
    const Bounded less = bounded_cost(*ways.by_hand, figures.run());
    const Bounded saved{more.value - less.value, std::max(more.low - less.high, 0.0),
                        more.high - less.low};
    return figures.is_estimate() ? figures.rough_bar(ways.text, saved)
                                 : figures.bar(ways.text, saved.value, Metric::cost);
}

}  // namespace

std::optional<Finding> formatting_by_hand(const Figures& figures) {
    Finding finding{phrase("Against snprintf, by hand gains",
                           figures.has_times() ? " in time: " : " in instructions: ")};
    Ground ground{"What one call saves"};
    std::vector<std::string> losses;
    bool needs_warm_caches = false;
    for (const TwoWays& ways : texts_done_both_ways(figures)) {
        const auto stdio = figures.figure(*ways.stdio, Metric::cost);
        const auto by_hand = figures.figure(*ways.by_hand, Metric::cost);
        if (!stdio || !by_hand) continue;
        if (is_clearly_less(*stdio, *by_hand)) losses.push_back(ways.text);
        if (!is_clearly_less(*by_hand, *stdio)) continue;
        finding.advice.add(phrase(ground.bars.empty() ? "" : ", ", ways.text, " ",
                                  gain_of(stdio->value / by_hand->value)));
        ground.bars.push_back(bar_of_saving(ways, figures));
        cite_once(*ways.stdio, ground);
        const auto cold = gain_when_cold(*ways.by_hand, *ways.stdio, figures);
        needs_warm_caches |= cold && !is_likely_less({1}, {*cold});
    }
    if (ground.bars.empty()) return std::nullopt;
    const double most = std::ranges::max(ground.bars, {}, &Bar::value).value;
    finding.advice.add(
        phrase(". The largest saving is ", figures.amount(most, Metric::cost), " a call."));
    if (needs_warm_caches) finding.advice.add(" With cold caches, the gain can vanish.");
    if (!losses.empty()) finding.advice.add(" It loses for " + listed(losses, "and") + '.');
    finding.grounds = {std::move(ground)};
    if (figures.worth() != Worth::chip_time) {
        finding.caveat =
            "This snprintf is picolibc's, on a core with no floating-point unit. Your SDK's may "
            "differ.";
    }
    return finding;
}

}  // namespace espbench::advice::findings::codecs
