// The buffer that holds what arrives while a write stalls.
#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/core.h>

#include "advice/findings/rules.hpp"
#include "advice/findings/storage/rules.hpp"
#include "results/storage.hpp"
#include "results/words.hpp"

namespace espbench::advice::findings::storage {
namespace {

constexpr std::array kUsualDataRates{10e3, 100e3, 1e6};
constexpr double kLargestBuffer = 1e15;  // Only so that a file's figure cannot overflow.

// A way of writing, and the worst stall that it may meet.
struct Way {
    Point writes;
    const Row* stalled;

    [[nodiscard]] double stall() const { return results::worst_stall(*stalled).value_or(0); }

    // The block that is being written stays in the buffer until the stall ends.
    [[nodiscard]] Amount buffer_for(double data_rate) const {
        const double bytes = std::min(data_rate * stall() / 1e9 + writes.x, kLargestBuffer);
        return rounded_up(with_margin(static_cast<std::uint64_t>(std::ceil(bytes))));
    }

    [[nodiscard]] std::string in_words() const {
        const auto size = [](double bytes) {
            return results::size_in_words(static_cast<std::uint64_t>(bytes));
        };
        const auto between = results::bytes_between_flushes(*writes.row);
        if (!between) return fmt::format("unflushed writes of {}", size(writes.x));
        if (*between == writes.x) return fmt::format("flushed writes of {}", size(writes.x));
        return fmt::format("writes of {} flushed every {}", size(writes.x), size(*between));
    }
};

// Stalls are rare, and one that a smaller write met can meet this one too.
Way way_of(const Point& writes, const Curve& appends) {
    Way way{writes, writes.row};
    for (const Point& other : appends) {
        if (other.x <= writes.x && results::worst_stall(*other.row) > way.stall())
            way.stalled = other.row;
    }
    return way;
}

// That of the advice on the block size.
Point advised_writes(const Medium& medium, const results::Run& run, const Point& fastest) {
    for (const char* mode : {"durable", "sequential"}) {
        if (const auto knee = knee_of(writes_by_block(medium, run, mode))) return knee->at;
    }
    return fastest;
}

Amount stall_amount(const Way& way) {
    return {way.stall(), results::cost_in_words(way.stall(), Unit::ns)};
}

Ground ground_of_stall(const Way& way, const Medium& medium) {
    Ground ground{fmt::format("The worst stall of {} or less, {}", way.in_words(), medium.name),
                  {{"one write", way.stall(), stall_amount(way).text}}};
    cite(*way.stalled, ground);
    cite(*way.writes.row, ground);
    ground.remarks.push_back(
        fmt::format("Such writes sustain {}.", rate_amount(way.writes.rate.value).text));
    if (const auto timed = results::find_named(way.stalled->counters, "timed"))
        ground.remarks.push_back(fmt::format("It was the worst of {:.0f} writes.", *timed));
    return ground;
}

std::optional<Statement> buffers_on(const Medium& medium, const results::Run& run,
                                    std::span<const double> data_rates) {
    const Curve appends = appends_by_block(medium, run);
    if (appends.empty()) return std::nullopt;
    const Way fastest = way_of(
        std::ranges::max(appends, {}, [](const Point& each) { return each.rate.value; }), appends);
    const Way usual = way_of(advised_writes(medium, run, fastest.writes), appends);
    if (!(usual.stall() > 0)) return std::nullopt;

    Statement said{medium.kind,
                   {phrase(medium.place(), ": ", usual.in_words(), " stall for up to ",
                           stall_amount(usual), "."),
                    {ground_of_stall(usual, medium)},
                    fmt::format("A buffer holds one block and what arrives in one stall, with {}. "
                                "A longer run, or an older medium, may meet a longer stall.",
                                kMarginInWords)}};
    Phrase& advice = said.finding.advice;
    // The recommendation speaks of the lowest rate.
    const auto recommend = [&](Phrase step) {
        if (medium.is_a_loggers && said.step.empty()) said.step = std::move(step);
    };
    std::size_t served = 0;
    for (; served < data_rates.size() && data_rates[served] < usual.writes.rate.low; ++served) {
        const Phrase buffer = phrase(usual.buffer_for(data_rates[served]), " for ",
                                     data_rate_in_words(data_rates[served]));
        advice.add(phrase(served == 0 ? " Buffer " : ", ", buffer));
        recommend(phrase("buffer ", buffer, ", to ride out a stall"));
    }
    if (served != 0) advice.add(".");
    for (const double rate : data_rates.subspan(served)) {
        const std::string asked = data_rate_in_words(rate);
        if (!(rate < fastest.writes.rate.low && fastest.stall() > 0)) {
            const char* verdict = rate > fastest.writes.rate.value ? "cannot" : "may not";
            advice.add(phrase(" It ", verdict, " sustain ", asked, ": its best is ",
                              rate_amount(fastest.writes.rate.value), "."));
            recommend(phrase("mind that ", medium.name, " ", verdict, " sustain ", asked));
            break;
        }
        const Phrase need =
            phrase(asked, " needs ", fastest.in_words(), ", and ", fastest.buffer_for(rate));
        advice.add(phrase(" ", need, "."));
        recommend(phrase("mind that ", need, " of buffer"));
        if (said.finding.grounds.size() == 1)
            said.finding.grounds.push_back(ground_of_stall(fastest, medium));
    }
    return said;
}

}  // namespace

Statements stall_buffers(const Figures& figures, DataRate data_rate) {
    const std::vector<double> rates =
        data_rate ? std::vector{*data_rate}
                  : std::vector(kUsualDataRates.begin(), kUsualDataRates.end());
    Statements all;
    for (const Medium& medium : media_of(figures)) {
        if (medium.faults != 0) continue;
        if (auto said = buffers_on(medium, figures.run(), rates)) all.push_back(std::move(*said));
    }
    return all;
}

}  // namespace espbench::advice::findings::storage
