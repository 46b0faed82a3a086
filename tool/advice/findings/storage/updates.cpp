// The part of an update that takes the longest.
#include <algorithm>

#include <fmt/core.h>

#include "advice/findings/storage/rules.hpp"
#include "results/words.hpp"
#include "support/sorting.hpp"
#include "support/strings.hpp"

namespace espbench::advice::findings::storage {
namespace {

// The longest first.
std::vector<Bar> parts_of_update(const Row& row, const Figures& figures) {
    std::vector<Bar> parts;
    double rest = row.median.value_or(0);
    for (const auto& [phase, name] : {std::pair{"waiting", "the network"},
                                      {"hashing", "hashing"},
                                      {"erasing", "erasing flash"},
                                      {"writing", "writing flash"}}) {
        const double time = results::find_named(row.phases, phase).value_or(0);
        if (time > 0) parts.push_back(figures.bar(name, time, Metric::cost));
        rest -= time;
    }
    if (rest > 0) {
        parts.push_back(figures.bar(row.traits.transport == "tls" ? "TLS and HTTP" : "TCP and HTTP",
                                    rest, Metric::cost));
    }
    sort_by(parts, [](const Bar& part) { return -part.value; });
    return parts;
}

std::optional<Finding> limit_of(const Row& row, const Figures& figures) {
    const auto whole = figures.figure(row, Metric::cost);
    if (!whole || !(results::find_named(row.phases, "erasing") > 0.0)) return std::nullopt;
    const std::string update =
        fmt::format("An update of {} over {}", results::size_in_words(row.traits.size),
                    row.traits.transport == "tls" ? "HTTPS" : "HTTP");
    Ground ground{update, parts_of_update(row, figures)};
    cite(row, ground);
    // A part is taken to be as doubtful as the whole.
    std::vector<std::string> limits;
    double time = 0;
    double total = 0;
    for (const Bar& part : ground.bars) {
        total += part.value;
        if (part.value * whole->high < ground.bars.front().value * whole->low) continue;
        limits.push_back(part.label);
        time += part.value;
    }
    return Finding{
        phrase(update, " takes ", figures.amount(whole->value, Metric::cost), ". It is limited by ",
               listed(limits, "and"), ", with ",
               Amount{time / total, fmt::format("{:.0f} %", 100 * time / total)}, " of the time."),
        {ground},
        "The server was near. 'espbench check --download' follows your image and link."};
}

}  // namespace

Statements limit_of_an_update(const Figures& figures) {
    // The model has no flash for an update.
    if (figures.worth() != Worth::chip_time) return {};
    for (const char* transport : {"tls", "tcp"}) {
        for (const Row* row : figures.rows()) {
            if (!row->traits.fits({.role = Role::update, .transport = transport})) continue;
            if (auto finding = limit_of(*row, figures)) return {{"update", std::move(*finding)}};
        }
    }
    return {};
}

}  // namespace espbench::advice::findings::storage
