#pragma once

#include <optional>

#include <termios.h>

namespace espbench {

// While it lives, standard input behaves like a serial line: no echo, no line buffering, and
// Ctrl-C arrives as a byte.
class RawTerminal {
public:
    RawTerminal();
    RawTerminal(const RawTerminal&) = delete;
    RawTerminal& operator=(const RawTerminal&) = delete;
    ~RawTerminal();

private:
    std::optional<termios> original_;  // Empty when the input is no terminal.
};

}  // namespace espbench
