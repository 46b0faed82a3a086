#include "ports/linux/terminal.hpp"

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstdio>

#include <poll.h>
#include <unistd.h>

#include "core/port.hpp"

namespace espbench {
namespace {

constexpr std::uint8_t kCtrlC = 0x03;
constexpr std::uint8_t kCtrlD = 0x04;

bool is_terminal = false;
bool input_ended = false;
volatile std::sig_atomic_t interrupt_pending = 0;

}  // namespace

RawTerminal::RawTerminal() {
    // With input from a pipe, the terminal's Ctrl-C comes as a signal.
    std::signal(SIGINT, [](int) { interrupt_pending = 1; });
    termios mode{};
    if (tcgetattr(STDIN_FILENO, &mode) != 0) return;
    original_ = mode;
    is_terminal = true;
    mode.c_lflag &= ~static_cast<tcflag_t>(ICANON | ECHO | ISIG);
    mode.c_iflag &= ~static_cast<tcflag_t>(ICRNL);
    mode.c_cc[VMIN] = 1;
    mode.c_cc[VTIME] = 0;
    tcsetattr(STDIN_FILENO, TCSANOW, &mode);
}

RawTerminal::~RawTerminal() {
    std::fflush(stdout);
    if (original_) tcsetattr(STDIN_FILENO, TCSANOW, &*original_);
}

namespace port {

std::optional<std::size_t> console_read(MutableBytes buffer, std::uint32_t timeout_ms) {
    if (interrupt_pending != 0) {
        interrupt_pending = 0;
        buffer[0] = kCtrlC;
        return 1;
    }
    if (input_ended) return std::nullopt;
    pollfd input{STDIN_FILENO, POLLIN, 0};
    if (poll(&input, 1, static_cast<int>(timeout_ms)) <= 0) return 0;
    const ssize_t count = read(STDIN_FILENO, buffer.data(), buffer.size());
    if (count < 0 && (errno == EINTR || errno == EAGAIN)) return 0;
    input_ended = count <= 0;
    if (input_ended) return std::nullopt;
    const Bytes arrived = buffer.first(static_cast<std::size_t>(count));
    // A raw terminal no longer turns Ctrl-D into the end of input.
    const auto end = is_terminal ? std::ranges::find(arrived, kCtrlD) : arrived.end();
    input_ended = end != arrived.end();
    return end - arrived.begin();
}

void console_write(std::string_view text) {
    if (!text.empty()) std::fwrite(text.data(), 1, text.size(), stdout);
}

void console_flush() {
    std::fflush(stdout);
}

}  // namespace port
}  // namespace espbench
