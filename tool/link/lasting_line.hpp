// A line to a board that comes back: a cable is plugged in again, a serial server restarts, or a
// chip's native USB returns from a reset.
#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "link/channel.hpp"

namespace espbench::link {

enum class FirstTry : std::uint8_t { must_succeed, may_wait };

// As open_port(). The line counts as lost only when it has stayed away for 20 s.
std::unique_ptr<Channel> open_lasting_line(const std::string& port, unsigned baud_rate,
                                           FirstTry first_try = FirstTry::must_succeed);

}  // namespace espbench::link
