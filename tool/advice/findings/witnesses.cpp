#include "advice/findings/witnesses.hpp"

#include <algorithm>
#include <tuple>

#include "core/text.hpp"
#include "results/published.hpp"
#include "results/words.hpp"
#include "support/sorting.hpp"

namespace espbench::advice::findings {
namespace {

// The best first. An estimate is of the user's own build, which a published figure is not.
enum class Rank : std::uint8_t { board, imported, estimate, published, firmware, counts, rest };

const std::string& target_of(const Witness& witness) {
    return witness.figures.run().target;
}

Rank rank_of(const Witness& witness) {
    if (!witness.is_own) return Rank::published;
    const Figures& figures = witness.figures;
    if (figures.is_estimate()) return Rank::estimate;
    if (figures.has_times())
        return figures.run().evidence == Evidence::silicon ? Rank::board : Rank::imported;
    if (results::is_of_a_chip(figures.run())) return Rank::firmware;
    return figures.worth() == Worth::count ? Rank::counts : Rank::rest;
}

// Which option wins differs from one library to the next.
bool share_a_library(const Figures& one, const Figures& other) {
    return one.library() == other.library() || one.library().empty() || other.library().empty();
}

bool uses_accelerators(const Figures& figures) {
    return std::ranges::any_of(figures.run().accelerators,
                               [](const auto& unit) { return unit.second; });
}

// Those most like a user's build come first: the ESP32, with its accelerators, and Mbed TLS.
std::vector<const Witness*> by_likeness(const std::vector<Witness>& witnesses) {
    std::vector<const Witness*> order;
    for (const Witness& witness : witnesses) {
        // Advice is worthless where it is not known what did the work.
        if (!witness.figures.run().accelerators.empty()) order.push_back(&witness);
    }
    std::ranges::sort(order, {}, [](const Witness* witness) {
        const Figures& figures = witness->figures;
        return std::tuple(!uses_accelerators(figures), figures.run().target != "esp32",
                          figures.library() != "mbedtls", witness);
    });
    return order;
}

// A release that is not stated may be any.
bool share_a_major_release(const Figures& one, const Figures& other) {
    const auto major_of = [](const Figures& figures) {
        const std::string release =
            results::find_named(figures.run().libraries, figures.library()).value_or("");
        return parse_number<unsigned>(std::string_view(release).substr(0, release.find('.')));
    };
    return !major_of(one) || !major_of(other) || major_of(one) == major_of(other);
}

// A mixture of chips would advise for none. So a run that is of no chip takes the original ESP32.
bool may_stand_in(const Witness& published, const Witness& run) {
    const bool is_of_a_chip = results::is_of_a_chip(run.figures.run());
    return !run.figures.has_times() && uses_accelerators(published.figures) &&
           published.figures.library() == run.figures.library() &&
           share_a_major_release(published.figures, run.figures) &&
           target_of(published) == (is_of_a_chip ? target_of(run) : "esp32");
}

bool has_rows_like(const Figures& figures, const std::vector<Traits>& subjects) {
    return std::ranges::any_of(figures.rows(), [&](const results::Row* row) {
        return std::ranges::any_of(
            subjects, [&](const Traits& subject) { return row->traits.fits(subject); });
    });
}

}  // namespace

bool Witness::outranks(const Witness& other) const {
    return rank_of(*this) < rank_of(other) && share_a_library(figures, other.figures) &&
           (target_of(*this) == target_of(other) || !results::is_of_a_chip(other.figures.run()));
}

Finding Witness::sign(Finding finding) const {
    results::Run run = figures.run();
    // Of several libraries, only one's rows were read.
    if (run.libraries.size() > 1 && !finding.compares_libraries && !figures.library().empty())
        run.libraries = {{figures.library(), "only"}};
    finding.evidence = run.evidence;
    finding.origin = results::label({name, {run, {}, {}}});
    finding.source = run.source;
    finding.chips = {subject};
    if (!finding.grounds.empty()) finding.grounds.front().is_main = true;
    return finding;
}

Witnesses::Witnesses(const std::vector<results::Source>& own,
                     const std::vector<results::Source>& published)
    : has_runs_(!own.empty()), has_stand_ins_(published.empty()) {
    for (const results::Source& run : own) all_.push_back({run.name, "", Figures(run.file), true});
    name_subjects(own);
    const auto lacks_times = [](const Witness* run) { return !run->figures.has_times(); };
    if (has_stand_ins_ && std::ranges::any_of(foremost(), lacks_times)) {
        for (results::ResultFile& file : results::published())
            carried_.push_back({"", std::move(file)});
    }
    add_published(has_stand_ins_ ? carried_ : published);
}

// Weaker evidence speaks in the name of the run that it stands behind.
void Witnesses::name_subjects(const std::vector<results::Source>& own) {
    const std::vector<const Witness*> leaders = foremost();
    for (std::size_t i = 0; i < own.size(); ++i) {
        const auto namesakes = std::ranges::count_if(
            leaders, [&](const Witness* each) { return target_of(*each) == target_of(all_[i]); });
        all_[i].subject = namesakes > 1 ? results::short_name(own[i], own) : target_of(all_[i]);
    }
}

void Witnesses::add_published(const std::vector<results::Source>& published) {
    std::vector<Witness> others;
    for (const results::Source& source : published)
        others.push_back({source.name, source.file.run.target, Figures(source.file), false});
    const std::vector<const Witness*> runs = has_stand_ins_ ? foremost() : own();
    for (const Witness* other : by_likeness(others)) {
        const auto is_wanted_by = [&](const Witness* run) {
            return has_stand_ins_ ? may_stand_in(*other, *run)
                                  : other->figures.library() == run->figures.library();
        };
        if (has_runs_ && std::ranges::none_of(runs, is_wanted_by)) continue;
        Witness& added = all_.emplace_back(*other);
        const auto has_another_library = [&](const Witness* run) {
            return !share_a_library(run->figures, added.figures);
        };
        // A reader would take it for ESP-IDF's own, or for that of another run.
        const bool needs_its_library = has_runs_ ? std::ranges::any_of(runs, has_another_library)
                                                 : added.figures.library() != "mbedtls";
        if (needs_its_library) added.subject += " with " + added.figures.library();
    }
}

std::vector<const Witness*> Witnesses::own() const {
    std::vector<const Witness*> runs;
    for (const Witness& witness : all_) {
        if (witness.is_own) runs.push_back(&witness);
    }
    return runs;
}

std::vector<const Witness*> Witnesses::foremost() const {
    std::vector<const Witness*> runs = own();
    std::erase_if(runs, [&](const Witness* run) {
        return std::ranges::any_of(
            all_, [&](const Witness& other) { return other.is_own && other.outranks(*run); });
    });
    return runs;
}

std::vector<const Witness*> Witnesses::on(const std::vector<Traits>& subjects) const {
    std::vector<const Witness*> speakers;
    for (const Witness& witness : all_) {
        const auto needs_it = [&](const Witness& run) {
            return run.is_own && may_stand_in(witness, run) && has_rows_like(run.figures, subjects);
        };
        if (witness.is_own || !has_stand_ins_ || std::ranges::any_of(all_, needs_it))
            speakers.push_back(&witness);
    }
    sort_by(speakers, [](const Witness* each) { return rank_of(*each); });
    return speakers;
}

bool Witnesses::silences(const Witness& first, const Witness& second) const {
    if (first.is_own || second.is_own) return first.outranks(second);
    return target_of(first) == target_of(second) &&
           (!has_runs_ || share_a_library(first.figures, second.figures));
}

}  // namespace espbench::advice::findings
