#include "advice/check/ranking.hpp"

#include <algorithm>
#include <ranges>

#include <fmt/core.h>

#include "advice/check/changes.hpp"
#include "support/parallel.hpp"
#include "support/sorting.hpp"

namespace espbench::advice {
namespace {

// Less than this is not worth a change, and may be the luck of the random numbers.
constexpr double kLeastShareOfTime = 0.03;
constexpr double kLeastNs = 10e6;
constexpr double kLeastHeapBytes = 1500;

struct Saving {
    double ns = 0;
    double bytes = 0;
    bool is_worthwhile = false;
};

class Ranking {
public:
    Ranking(const Judgement& judged, Judge& judge)
        : judged_(judged),
          judge_(judge),
          scene_(judged.scene.value()),
          candidates_(candidates_for(scene_, !judge.question().server.empty())),
          base_(foresee({})) {}

    Advice advice() {
        Advice advice;
        if (!base_) return advice;
        see_other_version_resume();
        choose_alone();
        choose_together();
        for (const std::size_t index : chosen_) advice.changes.push_back(candidates_[index].change);
        advice.kept = kept();

        Selection lines_only = chosen_;
        std::erase_if(lines_only,
                      [&](std::size_t i) { return candidates_[i].take_step != nullptr; });
        if (const auto outlook = foresee(lines_only); outlook && !lines_only.empty())
            advice.with_fragment = outlook->costs;
        add_resumption(advice);
        if (const auto outlook = foresee(chosen_); outlook && chosen_ != lines_only)
            advice.with_all = outlook->costs;

        sort_by(advice.changes, [&](const Improvement& change) {
            return base_->fits_heap || change.saved_bytes < kLeastHeapBytes
                       ? std::pair(0.0, -change.saved_ns)
                       : std::pair(-change.saved_bytes, 0.0);
        });
        for (const std::size_t index : asides_) advice.changes.push_back(candidates_[index].change);
        return advice;
    }

private:
    using Selection = std::vector<std::size_t>;  // Ascending.

    [[nodiscard]] std::optional<Outlook> foresee(const Selection& choice) const {
        Situation situation = scene_.situation;
        // Last first, so that of two anchors the nearer one stands.
        for (const std::size_t index : choice | std::views::reverse)
            candidates_[index].apply_to(situation);
        return judge_.foresee(situation, judged_);
    }

    // With that candidate in place of any of its topic, or without it if it was chosen.
    [[nodiscard]] Selection toggled(Selection choice, std::size_t index) const {
        if (std::erase(choice, index) != 0) return choice;
        std::erase_if(choice, [&](std::size_t other) {
            return candidates_[other].change.topic == candidates_[index].change.topic;
        });
        choice.insert(std::ranges::lower_bound(choice, index), index);
        return choice;
    }

    [[nodiscard]] double time_of(const Outlook& outlook) const {
        return outlook.costs.times.full.value_or(Bounded()).value +
               outlook.costs.handshake.value_or(Handshake()).round_trips *
                   judge_.question().usage.round_trip_s() * 1e9;
    }

    // Heap is worth a change only where it is short, or goes to CAs that are not needed.
    [[nodiscard]] Saving saving(const Candidate& candidate, const Outlook& without,
                                const std::optional<Outlook>& with) const {
        if (!with || (without.fits_heap && !with->fits_heap)) return {};
        const auto heap_of = [](const Outlook& outlook) {
            return outlook.costs.heap.value_or(HeapNeed()).total();
        };
        Saving saved{time_of(without) - time_of(*with),
                     static_cast<double>(heap_of(without)) - static_cast<double>(heap_of(*with))};
        if (is_for_resuming(candidate)) {
            const std::optional<Bounded>& before = without.costs.times.resumed;
            const std::optional<Bounded>& after = with->costs.times.resumed;
            saved.ns = before && after ? before->value - after->value : 0;
        }
        const std::uint64_t free = judge_.question().heap.free;
        const bool is_short =
            !base_->fits_heap || (free != 0 && free < with_margin(heap_of(*base_)));
        const bool saves_heap =
            saved.bytes >= kLeastHeapBytes && (is_short || candidate.change.topic == "authorities");
        saved.is_worthwhile =
            candidate.goal == Candidate::Goal::heap
                ? saves_heap
                : saved.ns >=
                      std::max(kLeastNs, kLeastShareOfTime *
                                             without.costs.times.full.value_or(Bounded()).value);
        return saved;
    }

    void credit(std::size_t index, const Saving& saved, bool needs_the_others) {
        Improvement& change = candidates_[index].change;
        change.saved_ns = saved.ns;
        change.saved_bytes = saved.bytes;
        change.needs_the_others = needs_the_others;
    }

    [[nodiscard]] bool is_for_resuming(const Candidate& candidate) const {
        return judged_.was_resumed && candidate.change.topic == "version";
    }

    // A device that can resume mostly does, and there the versions differ far more than at first.
    void see_other_version_resume() {
        for (Candidate& candidate : candidates_) {
            if (!is_for_resuming(candidate)) continue;
            Situation situation = scene_.situation;
            candidate.apply_to(situation);
            judge_.judge(situation);
            candidate.change.title += ", for a quicker resumed handshake";
        }
    }

    // Rehearses them side by side. The stage keeps what it has played.
    void rehearse_each_toggled() const {
        in_parallel(candidates_.size(), [&](std::size_t index) {
            static_cast<void>(foresee(toggled(chosen_, index)));
        });
    }

    void choose_alone() {
        rehearse_each_toggled();
        Selection helpful;
        for (std::size_t index = 0; index < candidates_.size(); ++index) {
            const Saving saved = saving(candidates_[index], base_.value(), foresee({index}));
            if (!saved.is_worthwhile) continue;
            credit(index, saved, false);
            (candidates_[index].is_aside ? asides_ : helpful).push_back(index);
        }
        sort_by(helpful, [&](std::size_t index) { return candidates_[index].change.saved_ns; });
        for (const std::size_t index : helpful) chosen_ = toggled(chosen_, index);
        // Changes that each work may clash. The least of them then go.
        for (auto least = helpful.begin(); !foresee(chosen_); ++least) std::erase(chosen_, *least);
    }

    // A change may help only beside the others, or be in their way.
    void choose_together() {
        rehearse_each_toggled();
        for (std::size_t index = 0; index < candidates_.size(); ++index) {
            const Candidate& candidate = candidates_[index];
            if (candidate.is_aside) continue;
            const Selection other = toggled(chosen_, index);
            const std::optional<Outlook> now = foresee(chosen_);
            const std::optional<Outlook> then = foresee(other);
            if (!now || !then) continue;
            if (std::ranges::count(chosen_, index) != 0) {
                const Saving saved = saving(candidate, *then, now);
                const bool is_for_time = candidate.goal == Candidate::Goal::time;
                if (is_for_time && !saved.is_worthwhile && (then->fits_heap || !now->fits_heap))
                    chosen_ = other;
            } else if (const Saving saved = saving(candidate, *now, then); saved.is_worthwhile) {
                if (candidate.change.saved_ns == 0) credit(index, saved, true);
                chosen_ = other;
            }
        }
    }

    [[nodiscard]] std::vector<std::string> kept() const {
        const auto stays = [&](std::string_view topic) {
            return std::ranges::none_of(chosen_, [&](std::size_t index) {
                return candidates_[index].change.topic == topic;
            });
        };
        const Handshake agreed = judged_.costs.handshake.value_or(Handshake());
        std::vector<std::string> kept;
        if (stays("version") && scene_.connection().pinned == PinnedVersion::none)
            kept.emplace_back(agreed.is_tls13 ? "TLS 1.3" : "TLS 1.2");
        if (stays("group") && !agreed.group.empty()) kept.push_back("the group " + agreed.group);
        if (stays("key") && scene_.shown() != nullptr)
            kept.push_back(fmt::format("the device's {} key", key_type_of(scene_.shown()).label));
        return kept;
    }

    void add_resumption(Advice& advice) {
        std::optional<Candidate> candidate = resuming(scene_);
        const Times& times = base_.value().costs.times;
        if (!candidate || !times.full || !times.resumed) return;
        candidate->change.saved_ns = times.full->value - times.resumed->value;
        advice.changes.push_back(candidate->change);
        chosen_.push_back(candidates_.size());
        candidates_.push_back(std::move(*candidate));
    }

    const Judgement& judged_;
    Judge& judge_;
    const Scene& scene_;
    std::vector<Candidate> candidates_;
    std::optional<Outlook> base_;
    Selection chosen_;
    Selection asides_;
};

}  // namespace

Advice advise(const Judgement& judged, Judge& judge) {
    return Ranking(judged, judge).advice();
}

}  // namespace espbench::advice
