// How much to write at a time, and how often to flush.
#include <cmath>

#include <fmt/core.h>

#include "advice/findings/storage/rules.hpp"
#include "results/storage.hpp"
#include "results/words.hpp"

namespace espbench::advice::findings::storage {
namespace {

Amount size_amount(const Point& point) {
    return {point.x, results::size_in_words(static_cast<std::uint64_t>(point.x))};
}

std::string size_label(const Point& point) {
    return size_amount(point).text;
}

// Where the real knee may be elsewhere.
Phrase doubts_of(const Knee& knee) {
    if (knee.still_rises) return phrase("; still rising");
    if (knee.least.x == knee.at.x) return {};
    return phrase("; ", size_amount(knee.least), " is within noise");
}

std::optional<Statement> block_size_on(const Medium& medium, const results::Run& run) {
    struct Manner {
        const char* mode;
        const char* words;
        const char* subject;
    };
    Statement said{medium.kind, {phrase(medium.place(), ": ")}};
    for (const auto& [mode, words, subject] :
         {Manner{"durable", "with a flush after each write, ", "Writing, with a flush after each"},
          Manner{"sequential", "unflushed, ", "Writing, unflushed"}}) {
        const Curve curve = writes_by_block(medium, run, mode);
        const auto knee = knee_of(curve);
        if (!knee) continue;
        Finding& finding = said.finding;
        finding.advice.add(phrase(finding.grounds.empty() ? "" : "; ", words));
        finding.advice.add(knee->is_flat
                               ? phrase("the sizes are too close to call")
                               : phrase("write ", size_amount(knee->at), " (",
                                        rate_amount(knee->at.rate.value), doubts_of(*knee), ")"));
        finding.grounds.push_back(
            ground_of(fmt::format("{}, {}", subject, medium.name), curve, size_label));
        if (medium.is_a_loggers && !knee->is_flat && said.step.empty())
            said.step = phrase("write ", size_amount(knee->at), " at a time to ", medium.name);
    }
    if (said.finding.grounds.empty()) return std::nullopt;
    said.finding.advice.add(".");
    return said;
}

std::optional<Statement> flush_interval_on(const Medium& medium, const results::Run& run) {
    const Curve curve = curve_of(medium.rows, run, [](const Row& row) {
        return row.traits.mode == "durable" ? std::nullopt : results::bytes_between_flushes(row);
    });
    const auto knee = knee_of(curve);
    if (!knee) return std::nullopt;
    const std::string block = results::size_in_words(knee->at.row->traits.size);
    const Ground ground =
        ground_of(fmt::format("Writes of {}, by the data between flushes, {}", block, medium.name),
                  curve, size_label);
    if (knee->is_flat) {
        return Statement{
            medium.kind,
            {phrase(medium.place(), ": the intervals are too close to call."), {ground}}};
    }
    const auto count = [](double number) { return Amount{number, fmt::format("{:.0f}", number)}; };
    Statement said{
        medium.kind,
        {phrase(medium.place(), ": flush every ", count(knee->at.x / knee->at.row->traits.size),
                " writes of ", block, ", which puts ", size_amount(knee->at), " at risk (",
                count(std::floor(100 * knee->share)), " % of the best rate", doubts_of(*knee),
                ")."),
         {ground}}};
    said.finding.caveat = "A power cut loses what was not flushed, and what waits in your buffer.";
    if (medium.is_a_loggers)
        said.step = phrase("flush every ", size_amount(knee->at), ", which a power cut can lose");
    return said;
}

Statements on_sound_media(const Figures& figures,
                          std::optional<Statement> (*rule)(const Medium&, const results::Run&)) {
    Statements all;
    for (const Medium& medium : media_of(figures)) {
        if (medium.faults != 0) continue;
        if (auto said = rule(medium, figures.run())) all.push_back(std::move(*said));
    }
    return all;
}

}  // namespace

Statements faulty_media(const Figures& figures) {
    Statements all;
    for (const Medium& medium : media_of(figures)) {
        if (medium.faults == 0) continue;
        all.push_back({medium.kind,
                       {phrase(fmt::format(
                           "{}: {} of {} cases failed, so its rates give no advice.",
                           medium.place(), medium.faults, medium.faults + medium.rows.size()))}});
    }
    return all;
}

Statements block_sizes(const Figures& figures) {
    return on_sound_media(figures, block_size_on);
}

Statements flush_intervals(const Figures& figures) {
    return on_sound_media(figures, flush_interval_on);
}

}  // namespace espbench::advice::findings::storage
