// The ways in which a command ends early. Each message says what failed, on what, and what to try.
#pragma once

#include <stdexcept>

namespace espbench {

inline constexpr int kExitOk = 0;
inline constexpr int kExitFailed = 1;
inline constexpr int kExitBadInput = 2;
inline constexpr int kExitCannotTell = 3;

// Bad usage or bad input: exit status 2.
class BadInput : public std::runtime_error {
public:
    using runtime_error::runtime_error;
};

// A file could not be written, through no fault of the command: exit status 1.
class DiskFull : public std::runtime_error {
public:
    using runtime_error::runtime_error;
};

// The target was lost, or the user pressed Ctrl-C: exit status 1.
class RunAborted : public std::runtime_error {
public:
    using runtime_error::runtime_error;
};

}  // namespace espbench
