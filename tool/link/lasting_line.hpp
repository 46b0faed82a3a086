// A line to a board that comes back: a cable is plugged in again, a serial server restarts, or a
// chip's native USB returns from a reset or from deep sleep.
#pragma once

#include <chrono>
#include <cstdint>
#include <memory>
#include <string>

#include "link/channel.hpp"

namespace espbench::link {

enum class FirstTry : std::uint8_t { must_succeed, may_wait };

// When the line counts as lost.
struct LinePatience {
    std::chrono::seconds away{20};
    // For a serial port that keeps going and coming with nothing heard. USB-Serial-JTAG does that
    // through all the cycles of wifi.wake, since the boot messages are over before it is opened.
    std::chrono::seconds unheard{600};
};

// As open_port().
std::unique_ptr<Channel> open_lasting_line(const std::string& port, unsigned baud_rate,
                                           FirstTry first_try = FirstTry::must_succeed,
                                           LinePatience patience = {});

}  // namespace espbench::link
