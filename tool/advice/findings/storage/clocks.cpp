// The clock of a bus past which nothing is gained, among those that can be trusted.
#include <algorithm>
#include <map>
#include <set>

#include <fmt/core.h>

#include "advice/findings/storage/rules.hpp"
#include "results/storage.hpp"
#include "results/words.hpp"

namespace espbench::advice::findings::storage {
namespace {

double asked_mhz(const Row& row) {
    return results::medium_of(row).mhz.value_or(0);
}

Amount clock_amount(const Row& row) {
    const double mhz = results::bus_mhz(row).value_or(0);
    return {mhz, clock_in_words(mhz)};
}

// The rows of one bus at all its clocks.
class ClockSweep {
public:
    ClockSweep(const Figures& figures, std::string_view kind) : run_(figures.run()) {
        for (const Row& row : figures.file().rows) {
            const results::Medium medium = results::medium_of(row);
            if (!figures.has_times() || medium.kind != kind || !medium.mhz) continue;
            clocks_.insert(*medium.mhz);
            if (row.status == Outcome::ok) by_case_[row.traits].push_back(&row);
            if (is_a_fault(row) && (fault_ == nullptr || *medium.mhz < asked_mhz(*fault_)))
                fault_ = &row;
        }
        for (const auto& [traits, rows] : by_case_) {
            for (const Row* row : rows) {
                if (traits.mode == "sustained" && is_below_the_fault(*row))
                    proven_mhz_ = std::max(proven_mhz_, asked_mhz(*row));
            }
        }
    }

    [[nodiscard]] bool has_several_clocks() const { return clocks_.size() > 1; }
    // The failure at the slowest clock, or null.
    [[nodiscard]] const Row* fault() const { return fault_; }
    [[nodiscard]] bool passed_a_long_stream() const { return proven_mhz_ > 0; }

    // For each case that was timed at several clocks, or at one below a fault.
    [[nodiscard]] std::vector<Curve> curves() const {
        std::vector<Curve> all;
        for (const auto& [traits, rows] : by_case_) {
            Curve curve = curve_of(rows, run_, [&](const Row& row) {
                return is_trusted(row) ? std::optional(asked_mhz(row)) : std::nullopt;
            });
            if (!curve.empty() && (rows.size() > 1 || fault_ != nullptr))
                all.push_back(std::move(curve));
        }
        return all;
    }

private:
    // A clock above one that failed has passed by luck.
    [[nodiscard]] bool is_below_the_fault(const Row& row) const {
        return fault_ == nullptr || asked_mhz(row) < asked_mhz(*fault_);
    }
    // A clock that passes a burst can break a long stream.
    [[nodiscard]] bool is_trusted(const Row& row) const {
        return is_below_the_fault(row) && (proven_mhz_ == 0 || asked_mhz(row) <= proven_mhz_);
    }

    const results::Run& run_;
    std::map<Traits, std::vector<const Row*>> by_case_;
    std::set<double> clocks_;
    const Row* fault_ = nullptr;
    double proven_mhz_ = 0;
};

std::string operation_in_words(const Traits& traits) {
    if (traits.mode == "sustained") return fmt::format("{}, sustained", traits.action);
    return fmt::format("{}{}{}, {}", traits.action, traits.mode.empty() ? "" : ", ", traits.mode,
                       results::size_in_words(traits.size));
}

// The slowest clock that no case clearly beats with a faster one.
const Row* slowest_sufficient(const std::vector<Curve>& curves) {
    const Row* slowest = nullptr;
    const Row* needed = nullptr;
    for (const Curve& curve : curves) {
        if (slowest == nullptr || curve.front().x < asked_mhz(*slowest))
            slowest = curve.front().row;
        const auto knee = knee_of(curve);
        if (knee && knee->least.x > curve.front().x &&
            (needed == nullptr || knee->least.x > asked_mhz(*needed)))
            needed = knee->least.row;
    }
    return needed != nullptr ? needed : slowest;
}

std::optional<Statement> clock_of(const ClockSweep& sweep, const std::string& kind,
                                  const std::string& name) {
    const std::vector<Curve> curves = sweep.curves();
    const Row* fault = sweep.fault();
    if (!sweep.has_several_clocks() || (curves.empty() && fault == nullptr)) return std::nullopt;
    if (curves.empty()) {
        return Statement{kind,
                         {phrase("No clock can be advised for ", name, ": it failed at ",
                                 clock_amount(*fault), ". Its row says why.")}};
    }
    const Row& chosen = *slowest_sufficient(curves);
    const bool is_the_last = std::ranges::none_of(
        curves, [&](const Curve& curve) { return curve.back().x > asked_mhz(chosen); });
    const char* reason = ", the fastest clock tried.";
    if (!is_the_last) {
        reason = ": a faster clock gains nothing beyond noise.";
    } else if (sweep.passed_a_long_stream()) {
        reason = ", the fastest clock that passed a long stream.";
    } else if (fault != nullptr) {
        reason = ", the fastest clock below a failure.";
    }
    Statement said{kind,
                   {phrase("Run ", name, " at ", clock_amount(chosen), reason)},
                   phrase("run ", name, " at ", clock_amount(chosen))};
    if (fault != nullptr)
        said.finding.advice.add(phrase(" It FAILED at ", clock_amount(*fault), "."));
    for (const Curve& curve : curves) {
        if (curve.size() == 1 && !said.finding.grounds.empty()) continue;
        said.finding.grounds.push_back(ground_of(
            fmt::format("The rate of {} ({})", name, operation_in_words(curve.front().row->traits)),
            curve, [](const Point& point) { return clock_amount(*point.row).text; }));
    }
    said.finding.caveat = "How fast a clock can be turns on the wiring.";
    return said;
}

}  // namespace

Statements card_clocks(const Figures& figures) {
    Statements all;
    for (const Medium& medium : media_of(figures)) {
        const std::string_view bus = card_bus_named(medium.kind);
        if (bus.empty()) continue;
        auto said = clock_of(ClockSweep(figures, medium.kind), medium.kind,
                             fmt::format("the SD card on {}", bus));
        if (!said) continue;
        if (!medium.is_a_loggers) said->step = {};
        all.push_back(std::move(*said));
    }
    return all;
}

Statements w5500_clock(const Figures& figures) {
    const ClockSweep sweep(figures, "w5500");
    auto said = clock_of(sweep, "w5500", "the W5500");
    if (!said) return {};
    if (!said->step.empty() && !sweep.passed_a_long_stream()) {
        said->finding.advice.add(" No long stream has passed at that clock, so test one first.");
        said->step = {};
    }
    return {std::move(*said)};
}

}  // namespace espbench::advice::findings::storage
