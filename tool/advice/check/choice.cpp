#include "advice/check/choice.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "results/words.hpp"
#include "support/figures.hpp"
#include "support/sorting.hpp"
#include "support/strings.hpp"

namespace espbench::advice {
namespace {

struct Contender {
    const ChipVerdict* chip;
    std::string condition;  // On which it says yes.
    Bounded cost{};         // With the advice: mAh a day, or nanoseconds.
    std::string cost_in_words{};

    [[nodiscard]] std::string name() const { return std::string(chip->setup.chip->name); }
};

// Empty for a chip that does not say yes on any.
std::optional<std::string> condition_for_yes(const ChipVerdict& chip) {
    if (chip.answer == Answer::yes) return "";
    const bool has_unfixed_no = std::ranges::any_of(chip.reasons, [](const Reason& reason) {
        // These are judged after the fixes, and so have not been seen to go away.
        const bool is_of_costs = reason.topic == "heap" || reason.topic == "block" ||
                                 reason.topic == "download" || reason.topic == "watchdog";
        return reason.weight == Reason::Weight::no && (reason.fix.empty() || is_of_costs);
    });
    if (chip.is_mended && !has_unfixed_no && !has(chip.reasons, Reason::Weight::unknown))
        return "after its fixes";
    for (const TrustVerdict& each : chip.trusts) {
        if (each.answer == Answer::yes && each.trust == chip.trust && chip.trusts.size() > 1)
            return each.trust == Trust::pem ? "with PEM" : "with the bundle";
    }
    return std::nullopt;
}

// False if the figure is unknown.
bool weigh_contender(Contender& contender, bool is_by_battery) {
    const Costs& costs = costs_with_advice(*contender.chip);
    if (!is_by_battery) {
        if (!costs.times.full) return false;
        contender.cost = *costs.times.full;
        contender.cost_in_words = results::cost_in_words(contender.cost.value, Unit::ns);
        return true;
    }
    if (!costs.charge || !costs.charge->best) return false;
    const Charge::Way& way = *costs.charge->best;
    contender.cost = way.mah_per_day;
    contender.cost_in_words =
        way.days
            ? fmt::format("{:.10g} days", to_significant_digits(way.days->value, 2))
            : fmt::format("{:.10g} mAh a day", to_significant_digits(way.mah_per_day.value, 3));
    return true;
}

Choice choice_of(const Contender& contender, std::string_view by, const std::string& because) {
    Choice choice{.chip = contender.chip->setup.chip->name,
                  .by = by,
                  .needs_fixes = !contender.condition.empty(),
                  .why = fmt::format("The {}: {}.", contender.name(), because)};
    if (choice.needs_fixes) choice.why += fmt::format(" It says yes only {}.", contender.condition);
    return choice;
}

// `field` has the least cost first, and at least two.
Choice choice_by_cost(const std::vector<Contender>& field, bool is_by_battery) {
    const Contender& best = field.front();
    const bool is_advised = std::ranges::any_of(field, [](const Contender& each) {
        return &costs_with_advice(*each.chip) != &each.chip->costs;
    });
    Choice choice = choice_of(
        best, is_by_battery ? "battery" : "handshake",
        fmt::format("{}{}, {} against {} on the {} (estimated)",
                    is_advised ? "with the changes, " : "",
                    is_by_battery ? "its battery lasts longest" : "its handshake is the shortest",
                    best.cost_in_words, field[1].cost_in_words, field[1].name()));
    for (const Contender& other : std::span(field).subspan(1)) {
        if (!is_clearly_less(rivalling_estimate(best.cost, Rivals::other_chips),
                             rivalling_estimate(other.cost, Rivals::other_chips)))
            choice.rivals.push_back(other.name());
    }
    if (!choice.rivals.empty()) {
        choice.why += fmt::format(
            " The ranges do not separate it from the {}, so price or a measurement may decide.",
            listed(choice.rivals, "or"));
    }
    return choice;
}

}  // namespace

const Costs& costs_with_advice(const ChipVerdict& chip) {
    if (chip.advice.with_all) return *chip.advice.with_all;
    return chip.advice.with_fragment ? *chip.advice.with_fragment : chip.costs;
}

std::optional<Choice> choose(const Verdict& verdict) {
    if (verdict.chips.size() < 2) return std::nullopt;
    std::vector<Contender> field;
    for (const ChipVerdict& chip : verdict.chips) {
        if (const auto condition = condition_for_yes(chip)) field.push_back({&chip, *condition});
    }
    if (field.empty()) return Choice{.why = "None: no chip says yes."};
    if (field.size() == 1) return choice_of(field.front(), "verdict", "no other chip says yes");

    const bool is_by_battery = std::ranges::any_of(
        field, [](const Contender& each) { return each.chip->costs.charge.has_value(); });
    std::vector<Contender> weighed;
    std::vector<std::string> unweighed;
    for (Contender& each : field) {
        if (weigh_contender(each, is_by_battery)) {
            weighed.push_back(each);
        } else {
            unweighed.push_back(each.name());
        }
    }
    const std::string lacking =
        fmt::format("The {} is unknown on the {}.", is_by_battery ? "charge" : "handshake's time",
                    listed(unweighed, "and"));
    if (weighed.size() < 2) return Choice{.why = "They cannot be compared. " + lacking};
    sort_by(weighed, [](const Contender& each) { return each.cost.value; });
    Choice choice = choice_by_cost(weighed, is_by_battery);
    if (!unweighed.empty()) choice.why += ' ' + lacking;
    return choice;
}

}  // namespace espbench::advice
