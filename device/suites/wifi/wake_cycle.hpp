// One cycle of wifi.wake, and what outlives it.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "suites/wifi/station.hpp"

namespace espbench::suites::wifi {

inline constexpr std::array<std::string_view, 5> kWakePhases{"boot", "association", "dhcp", "tls",
                                                             "request"};

struct WakeCycle {
    std::array<float, kWakePhases.size()> phases_ns;
    int rssi_dbm;
    std::uint8_t channel;
    WifiMode mode;
};

// What a logger keeps in RTC memory.
struct LoggerMemory {
    Endpoint server;
    std::array<char, 64> server_name;
    std::array<std::uint8_t, 2048> session;
    std::size_t session_size;
};

// Joins, and posts a reading to the lab. It fails unless the lab's receipt shows that reading, and
// the kind of handshake that was asked for. The new session is left in `memory`.
Result<WakeCycle> run_wake_cycle(Station& station, DeepSleep& clock, LoggerMemory& memory,
                                 bool resumes);

}  // namespace espbench::suites::wifi
