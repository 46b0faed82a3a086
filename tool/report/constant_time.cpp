#include "report/constant_time.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/catalog.hpp"
#include "report/terminal.hpp"
#include "report/wording.hpp"
#include "support/strings.hpp"

namespace espbench::report {
namespace {

using advice::constant_time::Review;

std::string fate_of(const advice::constant_time::Verdict& verdict, bool has_details) {
    if (const auto& leak = verdict.leak) {
        const std::string where =
            fmt::format("at {:#010x}{}{}", leak->address,
                        leak->caller.empty() ? "" : ", called by ", leak->caller);
        if (!has_details) return in_words(*leak);
        return fmt::format("{} ({}; tried {})", in_words(*leak), where, leak->variation);
    }
    if (!verdict.doubt.empty()) return verdict.doubt;
    if (verdict.tested_in.empty()) return "no branch, address or division depends on a secret";
    return fmt::format("a secret is tested in {}, with the same outcome for each value tried",
                       listed(verdict.tested_in, "and"));
}

using Rows = std::vector<const results::Row*>;

// Of a sweep that is wholly among `rows`, only the name.
std::vector<std::string> names_of(const Rows& rows, const results::ResultFile& file) {
    std::vector<std::string> names;
    for (const results::Row* row : rows) {
        const auto is_sibling = [&](const results::Row& other) {
            return other.provider == row->provider && operation_of(other) == operation_of(*row);
        };
        const auto sizes = std::ranges::count_if(file.rows, is_sibling);
        const auto here =
            std::ranges::count_if(rows, [&](auto* each) { return is_sibling(*each); });
        const std::string name(sizes > 1 && here == sizes ? operation_of(*row) : row->id);
        if (names.empty() || names.back() != name) names.push_back(name);
    }
    return names;
}

// Neighbours of one family share a word, as far as abbreviated() makes one of them.
std::string in_few_words(const std::vector<std::string>& names) {
    const auto family_of = [](const std::string& id) {
        return id.substr(0, id.find('.', id.find('.') + 1));
    };
    std::vector<std::string> words;
    std::vector<std::string> sharers;
    for (const std::string& name : names) {
        sharers.push_back(name);
        if (sharers.size() == 1 || family_of(name) != family_of(sharers.front()) ||
            abbreviated(sharers).find(' ') != std::string::npos) {
            sharers = {name};
            words.emplace_back();
        }
        words.back() = abbreviated(sharers);
    }
    return fmt::to_string(fmt::join(words, ", "));
}

// The rows by their fate, in order of first appearance.
class Fates {
public:
    void add(const results::Row& row, const std::string& fate) {
        const std::string heading =
            row.provider == kPlatformProvider ? fate : row.provider + ": " + fate;
        auto found = std::ranges::find(groups_, heading, [](auto& group) { return group.first; });
        if (found == groups_.end()) found = groups_.insert(found, {heading, {}});
        found->second.push_back(&row);
        ++count_;
    }

    [[nodiscard]] std::size_t count() const { return count_; }

    void print(Writer& out, std::string_view title, const results::ResultFile& file) const {
        if (count_ != 0) print_title(out, title);
        for (const auto& [heading, rows] : groups_) {
            print_text(out, heading, 0);
            print_text(out, in_few_words(names_of(rows, file)), kStep);
        }
    }

private:
    results::Named<Rows> groups_;
    std::size_t count_ = 0;
};

struct RowsByFate {
    RowsByFate(const Review& review, bool has_details) {
        for (std::size_t i = 0; i < review.file.rows.size(); ++i) {
            const results::Row& row = review.file.rows[i];
            if (const auto& verdict = review.verdicts[i]) {
                Fates& fates = verdict->leak ? leaking : verdict->doubt.empty() ? passed : doubtful;
                fates.add(row, fate_of(*verdict, has_details));
            } else if (row.status == Outcome::failed) {
                failed.add(row, row.reason);
            } else {
                skipped += row.status == Outcome::skipped ? 1 : 0;
                unexamined.add(row,
                               row.status == Outcome::ok ? "it declares no secret" : row.reason);
            }
        }
    }

    Fates passed, doubtful, leaking, failed, unexamined;
    std::size_t skipped = 0;  // Of the last.
};

}  // namespace

std::string constant_time_text(const Review& review, bool has_details) {
    const auto [passed, doubtful, leaking, failed, unexamined, skipped] =
        RowsByFate(review, has_details);
    StringWriter out;
    for (const auto& [title, text] : facts(review.file)) {
        if (title == "Accelerators" || title == "Started" || title == "Note") continue;
        out.print(wrap(fmt::format("{:<14}", title), printable(text)));
    }
    if (has_details) unexamined.print(out, "Not checked", review.file);
    passed.print(out, "Passed", review.file);
    doubtful.print(out, "Cannot tell", review.file);
    leaking.print(out, "Leaks", review.file);
    failed.print(out, "Failed to run", review.file);

    std::string tally = fmt::format("{} passed, {} with a leak, {} in doubt", passed.count(),
                                    leaking.count(), doubtful.count());
    if (failed.count() != 0) tally += fmt::format(", {} failed to run", failed.count());
    if (unexamined.count() != 0) {
        tally += fmt::format(". Not checked: {} with no secret declared, {} skipped",
                             unexamined.count() - skipped, skipped);
    }
    const advice::Answer answer = review.answer();
    const char* word = leaking.count() != 0            ? "no"
                       : answer == advice::Answer::yes ? "yes, for the values tried"
                                                       : "cannot tell";
    out.print('\n');
    print_text(out, fmt::format("Constant time: {}. {}.", word, tally), 0);
    if (!review.idle_filters.empty()) {
        print_text(out,
                   fmt::format("No case that ran for '{}' declares a secret. See "
                               "docs/constant-time.md.",
                               fmt::join(review.idle_filters, "' or '")),
                   0);
    }
    if (leaking.count() != 0 && !has_details)
        out.print("--details gives each leak's address and caller.\n");
    out.print(
        "This sees one build's instructions on an emulated core: not a chip's own timing, its\n"
        "accelerators or its power.\n");
    return out.text();
}

}  // namespace espbench::report
