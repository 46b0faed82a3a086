#include "advice/findings/choice.hpp"

#include <algorithm>
#include <set>
#include <span>

#include <fmt/format.h>

#include "support/groups.hpp"
#include "support/strings.hpp"

namespace espbench::advice::findings {
namespace {

struct Contender {
    const Option* option;
    Bounded figure;
};

std::vector<Contender> ranked(const Question& question, const Figures& figures, Metric metric) {
    std::vector<Contender> field;
    for (const Option& option : question.options) {
        if (const auto figure = figures.total(option.rows, metric))
            field.push_back({&option, *figure});
    }
    std::ranges::sort(field, {}, [](const Contender& entry) {
        return std::pair(entry.figure.value, entry.option);
    });
    return field;
}

// The size of the smallest leading group that is clear of all the rest, or 0. Naming more than half
// of the field would be no advice.
std::size_t count_leaders(std::span<const Contender> field) {
    for (std::size_t count = 1; count < field.size() && count <= (field.size() + 1) / 2; ++count) {
        const bool is_clear = std::ranges::all_of(field.first(count), [&](const Contender& leader) {
            return std::ranges::all_of(field.subspan(count), [&](const Contender& other) {
                return is_clearly_less(leader.figure, other.figure);
            });
        });
        if (is_clear) return count;
    }
    return 0;
}

// Fewer bytes are no reason to take what is known to be slower.
bool loses_on_earlier_metric(const Question& question, const Figures& figures, Metric metric,
                             const Option& option) {
    for (const Metric earlier : question.metrics) {
        if (earlier == metric) break;
        const auto own = figures.total(option.rows, earlier);
        for (const Contender& rival : ranked(question, figures, earlier)) {
            if (own && is_clearly_less(rival.figure, *own)) return true;
        }
    }
    return false;
}

std::string_view measure_name(Metric metric) {
    switch (metric) {
        case Metric::traffic: return " of traffic";
        case Metric::heap: return " of heap";
        default: return "";
    }
}

// What else the choice gains or loses, where that too is beyond noise.
std::optional<std::string> side_effects(const Question& question, const Figures& figures,
                                        Metric decided_by, const Option& best, const Option& next) {
    std::vector<std::string> effects;
    for (const Metric metric : question.metrics) {
        const auto ours = figures.total(best.rows, metric);
        const auto theirs = figures.total(next.rows, metric);
        if (metric == decided_by || !ours || !theirs) continue;
        if (!is_clearly_less(*ours, *theirs) && !is_clearly_less(*theirs, *ours)) continue;
        effects.push_back(fmt::format(
            "{}{} against {}", figures.in_words(ours->value, metric), measure_name(metric),
            metric == Metric::round_trips ? fmt::format("{:g}", theirs->value)
                                          : figures.in_words(theirs->value, metric)));
    }
    if (effects.empty()) return std::nullopt;
    const std::string rival = question.options.size() > 2 ? " in place of " + next.name : "";
    return fmt::format("With {}{}: {}.", best.name, rival, fmt::join(effects, ", "));
}

Ground ground_of(const Question& question, const Figures& figures, Metric metric,
                 const std::vector<Contender>& field, std::size_t leaders) {
    Ground ground{question.subject};
    // Against the last of the leaders, so that the ratio holds for any of them.
    ground.ratio = field[leaders].figure.value / field[leaders - 1].figure.value;
    ground.ratio_at = leaders;
    if (const auto effects =
            side_effects(question, figures, metric, *field[0].option, *field[leaders].option))
        ground.remarks.push_back(*effects);
    for (const auto& [option, figure] : field) {
        ground.bars.push_back(figures.bar(option->name, figure, metric));
        figures.cite(option->rows, ground);
    }
    std::vector<std::string> absent;
    for (const Option& option : question.options) {
        if (std::ranges::count(field, &option, &Contender::option) == 0)
            absent.push_back(option.name);
    }
    if (!absent.empty())
        ground.remarks.push_back(fmt::format("No figure for {}.", listed(absent, "or")));
    return ground;
}

std::string_view goal(Metric metric, const Figures& figures) {
    switch (metric) {
        case Metric::cost: return figures.has_times() ? "speed" : "fewer instructions";
        case Metric::round_trips: return "fewer round trips";
        case Metric::traffic: return "less traffic";
        default: return "less heap";
    }
}

std::string caveat_of(const Question& question, Metric metric, const Figures& figures) {
    if (!question.turns_on_accelerators || metric != Metric::cost || figures.has_times())
        return question.caveat;
    return fmt::format("Software only: a chip's accelerators can reverse this.{}{}",
                       question.caveat.empty() ? "" : " ", question.caveat);
}

Question with_rivals(Question question, const Figures& figures) {
    if (!question.open_but_for) return question;
    std::set<std::string> seen(question.open_but_for->begin(), question.open_but_for->end());
    for (const Option& option : question.options) seen.insert(option.rows.front().algorithm);
    for (const results::Row* row : figures.rows()) {
        Option rival{row->traits.algorithm, question.options.front().rows};
        for (Traits& part : rival.rows) part.algorithm = rival.name;
        if (!rival.name.empty() && figures.total(rival.rows, Metric::cost) &&
            seen.insert(rival.name).second)
            question.options.push_back(std::move(rival));
    }
    return question;
}

bool was_measured(const Question& question, const Figures& figures) {
    return std::ranges::any_of(question.metrics, [&](Metric metric) {
        return ranked(question, figures, metric).size() > 1;
    });
}

}  // namespace

std::optional<Answer> answer(const Question& question, const Figures& figures) {
    for (const Metric metric : question.metrics) {
        const std::vector<Contender> field = ranked(question, figures, metric);
        const auto leaders = std::span(field).first(count_leaders(field));
        const auto is_beaten = [&](const Contender& leader) {
            return loses_on_earlier_metric(question, figures, metric, *leader.option);
        };
        if (leaders.empty() || std::ranges::any_of(leaders, is_beaten)) continue;

        // In the question's order, which noise does not shuffle.
        std::vector<std::string> best;
        for (const Option& option : question.options) {
            if (std::ranges::count(leaders, &option, &Contender::option) != 0)
                best.push_back(option.name);
        }
        return Answer{metric, best, fmt::format(fmt::runtime(question.action), listed(best, "or")),
                      ground_of(question, figures, metric, field, leaders.size())};
    }
    return std::nullopt;
}

std::vector<Finding> advise(const std::vector<Question>& questions, const Figures& figures) {
    struct Agreement {
        Finding finding;
        std::vector<std::string> scopes;
    };
    Groups<Agreement> agreements;
    bool has_a_tie = false;
    for (const Question& asked : questions) {
        const Question question = with_rivals(asked, figures);
        const auto result = answer(question, figures);
        has_a_tie |= !result && was_measured(question, figures);
        if (!result) continue;
        const std::string advice =
            fmt::format("For {}, {}", goal(result->metric, figures), result->action);
        auto& [finding, scopes] = agreements[advice];
        finding.advice = advice;
        finding.grounds.push_back(result->ground);
        finding.caveat = caveat_of(question, result->metric, figures);
        if (!question.scope.empty()) scopes.push_back(question.scope);
    }

    std::vector<Finding> findings;
    for (auto& [finding, scopes] : agreements.values()) {
        // Where a sibling's figures differ or tie, they do not support this advice.
        const bool is_general = (agreements.values().size() == 1 && !has_a_tie) || scopes.empty();
        finding.advice += is_general ? "." : fmt::format(" ({}).", fmt::join(scopes, ", "));
        findings.push_back(std::move(finding));
    }
    return findings;
}

}  // namespace espbench::advice::findings
