#pragma once

#include <string>
#include <string_view>

namespace espbench::test {

// A board's end of a serial port, which is at `link` while the object lives. It holds both ends, so
// that the tool may come and go.
class PseudoTerminal {
public:
    explicit PseudoTerminal(std::string link);
    PseudoTerminal(const PseudoTerminal&) = delete;
    PseudoTerminal& operator=(const PseudoTerminal&) = delete;
    ~PseudoTerminal();

    [[nodiscard]] std::string read() const;
    // Like a UART, it drops what nobody takes.
    void write(std::string_view text) const;

private:
    std::string link_;
    int master_;
    int slave_ = -1;
};

}  // namespace espbench::test
