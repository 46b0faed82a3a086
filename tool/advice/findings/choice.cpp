#include "advice/findings/choice.hpp"

#include <algorithm>
#include <set>
#include <span>

#include <fmt/format.h>

#include "support/sorting.hpp"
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
        // An estimate's bounds are wide enough to hide a loss that matters.
        const bool is_rough = earlier == Metric::cost && figures.is_estimate();
        const auto is_less = is_rough ? is_likely_less : results::is_clearly_less;
        for (const Contender& rival : ranked(question, figures, earlier)) {
            if (own && is_less(rival.figure, *own)) return true;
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
        ground.bars.push_back(figures.bar(option->name, option->rows, metric));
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

struct Reply {
    Question question;
    Answer answer;
    // The least comes first: by the metric, and then a second best behind the others.
    std::pair<Metric, bool> standing;
};

using Names = std::vector<std::string>;

// The replies that agree on some options.
struct Camp {
    Names best;
    Names favourites;
    Names scopes = {};
};

Names common(Names ours, const Names& theirs) {
    std::erase_if(ours,
                  [&](const std::string& name) { return std::ranges::count(theirs, name) == 0; });
    return ours;
}

// Wide bounds let an option tie that is probably the slower. These are the best options less those.
Names favourites_of(const Answer& answer) {
    Names names;
    const Bounded least{answer.ground.bars.front().value};
    for (const Bar& bar : answer.ground.bars) {
        if (!is_likely_less(least, {bar.value})) names.push_back(bar.label);
    }
    return common(answer.best, names);
}

struct Poll {
    std::vector<Camp> camps;
    std::size_t supporters = 0;  // The replies in those, less the second best.
};

// The replies come by their standing. A lesser one can only agree.
Poll poll_of(const std::vector<Reply>& replies) {
    Poll poll;
    for (const auto& [question, answer, standing] : replies) {
        const Camp own{answer.best, favourites_of(answer)};
        auto camp = std::ranges::find_if(poll.camps, [&](const Camp& each) {
            return each.best == own.best || !common(each.favourites, own.favourites).empty();
        });
        if (standing == replies.front().standing) {
            if (camp == poll.camps.end()) camp = poll.camps.insert(camp, own);
            camp->best = common(camp->best, own.best);
            camp->favourites = common(camp->favourites, own.favourites);
            if (!question.scope.empty()) camp->scopes.push_back(question.scope);
        }
        if (camp != poll.camps.end() && !question.is_second_best) ++poll.supporters;
    }
    return poll;
}

// `is_general` says that no sibling's figures leave the matter open, or point elsewhere.
Finding finding_of(const std::vector<Reply>& replies, const std::vector<Camp>& camps,
                   bool is_general, const Figures& figures) {
    const auto scope_of = [&](const Camp& camp) {
        return is_general || camp.scopes.empty()
                   ? ""
                   : fmt::format(" ({})", fmt::join(camp.scopes, ", "));
    };
    const Question& question = replies.front().question;
    const Answer& lead = replies.front().answer;
    const Camp& first = camps.front();
    const std::string_view aim = goal(lead.metric, figures);
    Finding finding{phrase("For ", aim, ", ",
                           fmt::format(fmt::runtime(question.action), listed(first.best, "or")),
                           scope_of(first))};
    for (const Camp& other : std::span(camps).subspan(1))
        finding.advice.add(", but " + listed(other.best, "or") + scope_of(other));
    finding.advice.add(".");
    finding.gist = phrase(listed(first.best, "or"), scope_of(first));
    if (aim != "speed") finding.gist.add(phrase(" for ", aim));
    finding.caveat = caveat_of(question, lead.metric, figures);
    for (const Reply& reply : replies) finding.grounds.push_back(reply.answer.ground);
    if (camps.size() == 1 && lead.best == first.best)
        finding.gain = phrase(gain_of(lead.ground.ratio.value_or(1)));
    return finding;
}

}  // namespace

Amount gain_of(double ratio) {
    // Two digits, unless that would hide the gain.
    return {ratio, ratio < 1.1 ? ratio_in_words(ratio)
                               : fmt::format("{:.{}f}x", ratio, ratio < 9.95 ? 1 : 0)};
}

bool was_measured(const Question& question, const Figures& figures) {
    return std::ranges::any_of(question.metrics, [&](Metric metric) {
        return ranked(question, figures, metric).size() > 1;
    });
}

bool was_timed(const Question& question, const Figures& figures) {
    return figures.has_times() && ranked(question, figures, Metric::cost).size() > 1;
}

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

std::optional<Finding> advise(const std::vector<Question>& questions, const Figures& figures) {
    std::vector<Reply> replies;
    std::size_t voters = 0;
    bool has_better_times = false;
    for (const Question& asked : questions) {
        const Question question = with_rivals(asked, figures);
        if (!question.is_second_best && was_measured(question, figures)) ++voters;
        has_better_times |= !question.is_second_best && was_timed(question, figures);
        if (const auto result = answer(question, figures))
            replies.push_back({question, *result, {result->metric, question.is_second_best}});
    }
    const auto is_out = [&](const Reply& reply) {
        return has_better_times && reply.question.is_second_best;
    };
    if (std::ranges::all_of(replies, is_out)) return std::nullopt;
    sort_by(replies, [&](const Reply& reply) { return std::pair(is_out(reply), reply.standing); });
    const Poll poll = poll_of(replies);
    return finding_of(replies, poll.camps, poll.camps.size() == 1 && poll.supporters == voters,
                      figures);
}

}  // namespace espbench::advice::findings
