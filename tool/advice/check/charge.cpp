#include "advice/check/charge.hpp"

#include <algorithm>

namespace espbench::advice {
namespace {

constexpr double kHoursInADay = 24;

}  // namespace

Charge daily_charge(const Duty& duty, const Times& times, bool is_tls13) {
    const double association_s = duty.association_s.value_or(kUsualAssociationS);
    // TCP takes a round trip, and so does the report.
    const auto awake_s = [&](const std::optional<Bounded>& computing, int handshake_trips) {
        return computing ? std::optional(association_s + computing->value / 1e9 +
                                         (2 + handshake_trips) * duty.round_trip_s)
                         : std::nullopt;
    };
    const auto per_day = [&](double busy_s, double resting_ma) {
        const double busy = std::min(busy_s / duty.interval_s, 1.0);
        return kHoursInADay * (busy * duty.active_ma + (1 - busy) * resting_ma);
    };
    const auto sleeping = [&](const std::optional<double>& busy_s) {
        return busy_s && *busy_s <= duty.interval_s ? std::optional(per_day(*busy_s, duty.sleep_ma))
                                                    : std::nullopt;
    };
    const std::optional<double> new_s = awake_s(times.full, is_tls13 ? 1 : 2);
    const std::optional<double> resumed_s = awake_s(times.resumed, 1);

    Charge charge{.new_connections = sleeping(new_s),
                  .resumed_connections = sleeping(resumed_s),
                  .kept_connection = per_day(duty.round_trip_s, duty.idle_ma),
                  .sleeping_wins_from_s = std::nullopt,
                  .association_s = association_s};
    // Where the charge of one interval is the same either way.
    const std::optional<double> best_s = resumed_s ? resumed_s : new_s;
    if (best_s && duty.idle_ma > duty.sleep_ma) {
        charge.sleeping_wins_from_s = (*best_s * (duty.active_ma - duty.sleep_ma) -
                                       duty.round_trip_s * (duty.active_ma - duty.idle_ma)) /
                                      (duty.idle_ma - duty.sleep_ma);
    }
    return charge;
}

}  // namespace espbench::advice
