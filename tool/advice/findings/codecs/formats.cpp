// Which format, and which library, for a logger's readings.
#include <algorithm>

#include <fmt/core.h>

#include "advice/findings/choice.hpp"
#include "advice/findings/codecs/rules.hpp"
#include "results/codecs.hpp"
#include "support/sorting.hpp"
#include "support/strings.hpp"

namespace espbench::advice::findings::codecs {
namespace {

struct Standing {
    const Row* row;
    Bounded figure;
};

// In the run's order, which noise does not shuffle.
using Field = std::vector<Standing>;

// Empty unless every row has the figure, since one without might be the best.
Field field_of(const Rows& rows, const auto& figure_of) {
    Field field;
    for (const Row* row : rows) {
        const std::optional<Bounded> figure = figure_of(*row);
        if (!figure) return {};
        field.push_back({row, *figure});
    }
    return field;
}

Field by_cost(const Rows& rows, const Figures& figures) {
    return field_of(rows, [&](const Row& row) { return figures.figure(row, Metric::cost); });
}

Field by_bytes(const Rows& rows, std::optional<double> (*bytes_of)(const Row&)) {
    return field_of(rows, [&](const Row& row) {
        const auto bytes = bytes_of(row);
        return bytes ? std::optional(bounded_size(*bytes)) : std::nullopt;
    });
}

std::optional<double> heap_bytes(const Row& row) {
    return row.heap_peak ? std::optional(static_cast<double>(*row.heap_peak)) : std::nullopt;
}

// Those that no other clearly beats. None if that is all of them.
Field leaders_of(const Field& field) {
    Field leaders = field;
    std::erase_if(leaders, [&](const Standing& own) {
        return std::ranges::any_of(field, [&](const Standing& other) {
            return is_clearly_less(other.figure, own.figure);
        });
    });
    return leaders.size() == field.size() ? Field{} : leaders;
}

// What is said of all the leaders must hold for this one.
Standing last_of(const Field& leaders) {
    return std::ranges::max(leaders, {}, [](const Standing& each) { return each.figure.value; });
}

// The figure of the first encoder of JSON, if it is clearly more.
std::optional<double> json_beaten_by(const Standing& own, const Field& field) {
    for (const auto& [row, figure] : field) {
        if (row->traits.algorithm != "json") continue;
        return is_clearly_less(own.figure, figure) ? std::optional(figure.value) : std::nullopt;
    }
    return std::nullopt;
}

using NameOf = std::string (*)(const Row&);

std::string library_of(const Row& row) {
    return row.provider;
}

std::string names_of(const Field& leaders, NameOf name_of) {
    std::vector<std::string> names;
    for (const Standing& leader : leaders) {
        const std::string name = name_of(*leader.row);
        if (std::ranges::count(names, name) == 0) names.push_back(name);
    }
    return listed(names, "or");
}

Ground ground_of_field(std::string subject, const Field& field, const auto& bar_of) {
    Ground ground{std::move(subject)};
    for (const Standing& each : field) {
        cite_once(*each.row, ground);
        const Bar bar = bar_of(each);
        if (std::ranges::count(ground.bars, bar.label, &Bar::label) == 0)
            ground.bars.push_back(bar);
    }
    sort_by(ground.bars, &Bar::value);
    return ground;
}

Ground ground_of_bytes(std::string subject, const Field& field, NameOf name_of) {
    return ground_of_field(std::move(subject), field, [&](const Standing& each) {
        return Bar{name_of(*each.row), each.figure.value, bytes_amount(each.figure.value).text};
    });
}

Ground ground_of_costs(std::string subject, const Field& field, const Figures& figures) {
    return ground_of_field(std::move(subject), field, [&](const Standing& each) {
        return figures.rough_bar(with_library(*each.row), bounded_cost(*each.row, figures.run()));
    });
}

// A library that was skipped, or failed, might have been the best.
void own_up_to_absent(Load load, const Figures& figures, Finding& finding) {
    std::vector<std::string> absent;
    for (const Row& row : figures.file().rows) {
        if (row.status != Outcome::ok && results::is_of_a_codec_library(row) &&
            row.traits.fits({.role = Role::codec, .action = "encode", .mode = load.mode}))
            absent.push_back(row.provider);
    }
    if (!absent.empty())
        finding.advice.add(fmt::format(" No figure for {}.", listed(absent, "or")));
}

void add_least(const std::string& memory, const Field& field, Finding& finding) {
    const Field leaders = leaders_of(field);
    if (leaders.empty()) return;
    const double bytes = last_of(leaders).figure.value;
    finding.advice.add(finding.advice.empty() ? "" : " ");
    finding.advice.add(phrase(bytes > 0 ? "Least " : "No ", memory, ": ",
                              names_of(leaders, library_of),
                              bytes > 0 ? phrase(", ", bytes_amount(bytes), ".") : phrase(".")));
    finding.grounds.push_back(ground_of_bytes("Its encoder's " + memory, field, library_of));
}

}  // namespace

std::optional<Finding> leanest_format(Load load, const Figures& figures) {
    const Rows rows = encoders(figures, load);
    const Field sizes = by_bytes(rows, results::encoded_bytes);
    Finding finding{
        .advice = {},
        .grounds = {ground_of_bytes(fmt::format("The size of {}", load.name), sizes, format_of)}};
    if (const Field smallest = leaders_of(sizes); !smallest.empty()) {
        const Standing last = last_of(smallest);
        finding.advice = phrase("Smallest: ", names_of(smallest, format_of), ", ",
                                bytes_amount(last.figure.value));
        if (const auto json = json_beaten_by(last, sizes))
            finding.advice.add(phrase(" against JSON's ", bytes_amount(*json)));
        finding.advice.add(".");
    }
    add_least("heap", by_bytes(rows, heap_bytes), finding);
    // The size of a PC's code is not a chip's.
    if (figures.run().evidence != Evidence::host) {
        add_least("flash", by_bytes(rows, results::flash_bytes), finding);
        finding.caveat =
            "Flash is for encoding and decoding. It leaves out the C library, such as the printf "
            "that cJSON calls, and your own code for each message.";
    }
    if (finding.advice.empty()) return std::nullopt;
    own_up_to_absent(load, figures, finding);
    return finding;
}

std::optional<Finding> quickest_format(Load load, const Figures& figures) {
    const Rows rows = encoders(figures, load);
    const Field costs = by_cost(rows, figures);
    const Field quickest = leaders_of(costs);
    if (quickest.empty()) return std::nullopt;
    Finding finding{phrase(figures.has_times() ? "Fastest" : "Fewest instructions",
                           " to encode: ", names_of(quickest, with_library), "."),
                    {ground_of_costs(fmt::format("Encoding {}", load.name), costs, figures)}};
    const Standing last = last_of(quickest);
    if (const auto json = json_beaten_by(last, costs)) {
        const double gain = *json / last.figure.value;
        finding.advice.add(phrase(" ", json_among(rows)->provider, " takes ", gain_of(gain),
                                  figures.has_times() ? " as long" : " as many"));
        const auto cold = gain_when_cold(*last.row, *json_among(rows), figures);
        if (cold && *cold < gain / 2)
            finding.advice.add(phrase(", but ", gain_of(*cold), " with cold caches"));
        finding.advice.add(".");
    }
    const Field decoders =
        by_cost(library_rows(figures, {.action = "decode", .mode = load.mode}), figures);
    if (decoders.size() > 1)
        finding.grounds.push_back(ground_of_costs("Decoding it", decoders, figures));
    return finding;
}

std::optional<Finding> format_in_a_line(const Figures& figures) {
    const Rows rows = encoders(figures, kBatch);
    const Field sizes = by_bytes(rows, results::encoded_bytes);
    const Field smallest = leaders_of(sizes);
    if (smallest.empty()) return std::nullopt;
    const Standing best =
        std::ranges::min(smallest, {}, [](const Standing& each) { return each.row->median; });
    const auto json_bytes = json_beaten_by(best, sizes);
    if (!json_bytes) return std::nullopt;

    const Field costs = by_cost(rows, figures);
    const auto own = std::ranges::find(costs, best.row, &Standing::row);
    const auto json_cost = own != costs.end() ? json_beaten_by(*own, costs) : std::nullopt;
    Finding finding{phrase(format_of(*best.row), " has ",
                           percent_amount(best.figure.value / *json_bytes), " of JSON's bytes."),
                    {ground_of_bytes("The size of a batch", sizes, format_of)}};
    if (!json_cost) return finding;
    // The time is a library's, and not its format's.
    const std::string& ours = best.row->provider;
    const std::string& theirs = json_among(rows)->provider;
    const Amount gain = gain_of(*json_cost / own->figure.value);
    finding.advice.add(
        figures.has_times()
            ? phrase(" ", ours, " encodes ", gain, " as fast as ", theirs, ".")
            : phrase(" ", theirs, " takes ", gain, " the instructions of ", ours, "."));
    finding.grounds.push_back(ground_of_costs("Encoding a batch", costs, figures));
    return finding;
}

}  // namespace espbench::advice::findings::codecs
