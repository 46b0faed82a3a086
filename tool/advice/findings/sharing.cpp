#include "advice/findings/sharing.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "support/strings.hpp"

namespace espbench::advice::findings {
namespace {

void add_if_new(std::string& text, const std::string& more, const char* separator) {
    if (text.find(more) == std::string::npos) text += (text.empty() ? "" : separator) + more;
}

void say_whose(Finding& finding) {
    const std::string& chip = finding.chips.front();
    for (Ground& ground : finding.grounds) ground.whose = chip;
    for (results::Grid::Line& line : finding.grid.lines)
        line.cells.front().text.insert(0, chip + ": ");
}

// A gain is stated only if it is known for every chip.
void widen_or_drop(Phrase& phrase, const Phrase& other) {
    if (phrase.is_like(other)) return phrase.widen(other);
    phrase = {};
}

void add_ground(std::vector<Ground>& grounds, const Ground& ground) {
    const auto anonymous = [](Ground each) {
        each.whose.clear();
        return std::pair(in_words(each), each.is_main);
    };
    const auto same = std::ranges::find(grounds, anonymous(ground), anonymous);
    if (same == grounds.end()) return grounds.push_back(ground);
    same->whose += ", " + ground.whose;
}

void join(Finding& shared, Finding other) {
    if (shared.chips.size() == 1) say_whose(shared);
    say_whose(other);
    shared.advice.widen(other.advice);
    widen_or_drop(shared.gist, other.gist);
    widen_or_drop(shared.gain, other.gain);
    for (const Ground& ground : other.grounds) add_ground(shared.grounds, ground);
    std::ranges::move(other.grid.lines, std::back_inserter(shared.grid.lines));
    shared.chips.push_back(other.chips.front());
    add_if_new(shared.caveat, other.caveat, " ");
    add_if_new(shared.source, other.source, "; ");
    // The report describes its own runs elsewhere.
    if (shared.evidence == Evidence::published)
        return add_if_new(shared.origin, other.origin, "; ");
    shared.origin = listed(shared.chips, "and");
}

std::string in_full(const Finding& finding) {
    const std::string chips = finding.chips.empty() ? "" : " on " + listed(finding.chips, "and");
    if (!finding.gain.empty())
        return fmt::format("{} Gain{}: {}.", finding.advice.text(), chips, finding.gain.text());
    return finding.advice.text() + (chips.empty() ? "" : " That holds" + chips + '.');
}

std::string beside_others(const Finding& finding) {
    const std::string chips = fmt::to_string(fmt::join(finding.chips, ", "));
    if (finding.gist.empty()) return chips + ": " + finding.advice.text();
    return fmt::format("{}: {}{}{}.", chips, finding.gist.text(),
                       finding.gain.empty() ? "" : ", gain ", finding.gain.text());
}

// Where it is the same for all that have one.
void say_proviso_once(const std::vector<Finding>& findings, std::vector<Sentence>& answer) {
    std::set<std::pair<Evidence, std::string>> provisos;
    for (const Finding& finding : findings) {
        if (!finding.proviso.empty()) provisos.emplace(finding.evidence, finding.proviso);
    }
    if (provisos.size() != 1 || answer.size() < 2) return;
    const auto& [evidence, proviso] = *provisos.begin();
    for (Sentence& sentence : answer) {
        if (sentence.text.ends_with(' ' + proviso))
            sentence.text.resize(sentence.text.size() - proviso.size() - 1);
    }
    answer.push_back({evidence, proviso});
}

}  // namespace

void share(std::vector<Finding>& shared, const Finding& finding) {
    const auto like = std::ranges::find_if(shared, [&](const Finding& other) {
        return other.evidence == finding.evidence && other.advice.is_like(finding.advice);
    });
    if (like == shared.end()) return shared.push_back(finding);
    // Two runs of one chip can lean on the same better witness.
    if (std::ranges::count(like->chips, finding.chips.front()) == 0) join(*like, finding);
}

void drop_names_of_all(std::vector<Finding>& shared, std::span<const Witness* const> runs) {
    for (Finding& finding : shared) {
        const auto is_named = [&](const Witness* run) {
            return std::ranges::count(finding.chips, run->subject) != 0;
        };
        if (finding.chips.size() == runs.size() && std::ranges::all_of(runs, is_named))
            finding.chips.clear();
    }
}

std::vector<Sentence> in_short(const std::vector<Finding>& shared) {
    std::vector<Finding> gists;
    for (const Finding& finding : shared) {
        const auto like = std::ranges::find_if(gists, [&](const Finding& other) {
            return other.evidence == finding.evidence && !other.gist.empty() &&
                   other.gist.is_like(finding.gist);
        });
        if (like == gists.end()) {
            gists.push_back(finding);
            continue;
        }
        like->gist.widen(finding.gist);
        widen_or_drop(like->gain, finding.gain);
        like->chips.insert(like->chips.end(), finding.chips.begin(), finding.chips.end());
    }
    std::vector<Sentence> answer;
    for (const Finding& finding : gists) {
        const bool stands_alone = shared.size() == 1 || finding.chips.empty();
        answer.push_back(
            {finding.evidence, stands_alone ? in_full(finding) : beside_others(finding)});
    }
    say_proviso_once(gists, answer);
    return answer;
}

}  // namespace espbench::advice::findings
