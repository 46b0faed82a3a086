#include "report/check/phrases.hpp"

#include <array>
#include <cmath>

#include <fmt/format.h>

#include "results/words.hpp"
#include "support/figures.hpp"
#include "support/groups.hpp"

namespace espbench::report::verdicts {
namespace {

// Its name, and the nanoseconds in it.
std::pair<const char*, double> unit_for(double ns) {
    ns = to_significant_digits(ns, 2);
    if (ns >= 600e9) return {"min", 60e9};
    return ns >= 1e9 ? std::pair{"s", 1e9} : std::pair{"ms", 1e6};
}

}  // namespace

const char* word_for(advice::Answer answer) {
    return std::array{"yes", kUnknown, "no"}[static_cast<std::size_t>(answer)];
}

const char* word_for(advice::Reason::Weight weight) {
    return std::array{"no", kUnknown, "warning", "ok"}[static_cast<std::size_t>(weight)];
}

const char* word_for(Download::Limit limit) {
    return std::array{"link", "cipher", "flash"}[static_cast<std::size_t>(limit)];
}

const char* with_trust(advice::Trust trust) {
    return trust == advice::Trust::pem ? "with PEM" : "with the bundle";
}

std::string answer_of(const ChipVerdict& chip) {
    if (chip.trusts.size() != 2 || chip.trusts[0].answer == chip.trusts[1].answer)
        return word_for(chip.answer);
    const std::size_t bundle = chip.trusts[0].trust == advice::Trust::bundle ? 0 : 1;
    const auto answer_with = [](const advice::TrustVerdict& each) {
        return fmt::format("{} {}", word_for(each.answer), with_trust(each.trust));
    };
    return answer_with(chip.trusts[bundle]) + ", " + answer_with(chip.trusts[1 - bundle]);
}

std::string handshake_of(const Costs& costs) {
    if (!costs.handshake) return kUnknown;
    return joined({costs.handshake->is_tls13 ? "TLS 1.3" : "TLS 1.2", costs.handshake->suite,
                   costs.handshake->group},
                  ", ");
}

std::string rounded(double figure, int digits) {
    return fmt::format("{:.12g}", to_significant_digits(figure, digits));
}

std::string rough_time(double ns) {
    const auto [unit, length] = unit_for(ns);
    return fmt::format("{} {}", rounded(ns / length, 2), unit);
}

std::string time_and_range(const std::optional<Bounded>& ns) {
    if (!ns) return kUnknown;
    if (ns->low == ns->high) return results::cost_in_words(ns->value, Unit::ns);
    const auto [unit, length] = unit_for(ns->value);
    return figure_and_range({ns->value / length, ns->low / length, ns->high / length}, unit);
}

std::string figure_and_range(const Bounded& figure, const char* unit) {
    if (figure.low == figure.high) return fmt::format("{} {}", rounded(figure.value, 3), unit);
    return fmt::format("{} {} ({}-{})", rounded(figure.value, 2), unit, rounded(figure.low, 2),
                       rounded(figure.high, 2));
}

std::string battery_of(const Charge::Way& way) {
    return way.days ? figure_and_range(*way.days, "days")
                    : figure_and_range(way.mah_per_day, "mAh");
}

std::string battery_of(const Costs& costs) {
    return costs.charge && costs.charge->best ? battery_of(*costs.charge->best) : kUnknown;
}

std::string heap_of(const Costs& costs) {
    return costs.heap ? results::bytes_in_words(costs.heap->total()) : kUnknown;
}

std::string update_time_of(const Costs& costs) {
    if (!costs.download || !costs.download->time) return kUnknown;
    return time_and_range(costs.download->time->whole);
}

std::string update_heap_of(const Costs& costs) {
    if (!costs.download || !costs.download->heap) return kUnknown;
    return results::bytes_in_words(*costs.download->heap);
}

std::string update_limit_of(const Costs& costs) {
    if (!costs.download || !costs.download->time) return kUnknown;
    const Download::Time& time = *costs.download->time;
    const bool is_window = time.limit == Download::Limit::link && time.is_window_full;
    return is_window ? "link (window)" : word_for(time.limit);
}

std::string time_gain_of(const Improvement& change) {
    if (std::abs(change.saved_ns) < 0.5e6) return "";
    return rough_time(std::abs(change.saved_ns)) + (change.saved_ns > 0 ? " faster" : " slower");
}

std::string heap_gain_of(const Improvement& change) {
    if (std::abs(change.saved_bytes) <= advice::kHeapNoise) return "";
    return results::bytes_in_words(std::abs(change.saved_bytes)) +
           (change.saved_bytes > 0 ? " less heap" : " more heap");
}

std::vector<std::string> by_names(const results::Named<std::string>& texts) {
    Groups<std::pair<std::string, std::vector<std::string>>> groups;
    for (const auto& [name, text] : texts) {
        if (text.empty()) continue;
        groups[text].first = text;
        groups[text].second.push_back(name);
    }
    std::vector<std::string> distinct;
    for (const auto& [text, names] : groups.values())
        distinct.push_back(names.size() == texts.size() ? text : joined(names, ", ") + ": " + text);
    return distinct;
}

std::vector<std::string> by_chips(const Verdict& verdict,
                                  const std::function<std::string(const ChipVerdict&)>& text_of) {
    results::Named<std::string> texts;
    for (const ChipVerdict& chip : verdict.chips)
        texts.emplace_back(chip.setup.chip->name, text_of(chip));
    return by_names(texts);
}

}  // namespace espbench::report::verdicts
