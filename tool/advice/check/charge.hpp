// What a day of reporting takes from a battery, for each way of connecting.
#pragma once

#include <optional>

#include "advice/check/verdict.hpp"

namespace espbench::advice {

struct Duty {
    double active_ma = 0;  // While it joins, computes, or waits for an answer.
    double idle_ma = 0;    // Connected, between reports.
    double sleep_ma = 0;
    double interval_s = 0;
    std::optional<double> association_s{};  // From waking to having an address.
    double round_trip_s = 0.05;
};

// BenchTLSESP32's README gives 2 to 3 s for WPA2 on an ESP32.
inline constexpr double kUsualAssociationS = 2.5;

// Sleeping is left out where a report would take longer than the interval.
Charge daily_charge(const Duty& duty, const Times& times, bool is_tls13);

}  // namespace espbench::advice
