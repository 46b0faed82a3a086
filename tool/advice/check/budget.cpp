#include "advice/check/budget.hpp"

#include <fmt/core.h>

#include "advice/check/charge.hpp"
#include "advice/check/datasheets.hpp"
#include "advice/check/download.hpp"
#include "support/errors.hpp"

namespace espbench::advice {

void validate(const Usage& usage) {
    for (const auto& [flag, figure] : {std::pair{"--battery-mah", usage.battery_mah},
                                       {"--active-ma", usage.active_ma},
                                       {"--idle-ma", usage.idle_ma},
                                       {"--sleep-ma", usage.sleep_ma},
                                       {"--association", usage.association_s}}) {
        if (figure && !usage.interval_s) {
            throw BadInput(fmt::format(
                "{} requires --interval, the time from one report to the next, such as 10min.",
                flag));
        }
    }
    if (usage.link_bits_per_s && !usage.download_bytes)
        throw BadInput("--link-rate requires --download, the size of an update, such as 1.5MB.");

    const auto& [active, idle, sleep] = std::tie(usage.active_ma, usage.idle_ma, usage.sleep_ma);
    if ((sleep && idle && *sleep >= *idle) || (idle && active && *idle > *active) ||
        (sleep && active && *sleep >= *active)) {
        throw BadInput(
            "the currents should rise from --sleep-ma to --idle-ma to --active-ma. All are in mA: "
            "10 uA is 0.01.");
    }
    if (active == 0.0 || idle == 0.0) throw BadInput("only --sleep-ma can be 0.");
}

Reasons add_budget(Costs& costs, const Usage& usage, const sdk::Project& project,
                   const HeapLeft& left, const results::ResultFile* board) {
    Reasons reasons = add_charge(costs, usage, project, board);
    for (Reason& reason : add_download(costs, usage, project, left, board))
        reasons.push_back(std::move(reason));
    if (costs.charge && costs.download && costs.download->time) {
        constexpr double kHoursInANanosecond = 1 / 3600e9;
        costs.download->mah = scaled_by(scaled_by(costs.download->time->whole, kHoursInANanosecond),
                                        costs.charge->active_ma.figure);
    }
    return reasons;
}

}  // namespace espbench::advice
