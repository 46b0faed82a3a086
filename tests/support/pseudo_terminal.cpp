#include "support/pseudo_terminal.hpp"

#include <algorithm>
#include <array>
#include <filesystem>
#include <utility>

#include <fcntl.h>
#include <poll.h>
#include <termios.h>
#include <unistd.h>

namespace espbench::test {

PseudoTerminal::PseudoTerminal(std::string link)
    : link_(std::move(link)), master_(posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC | O_NONBLOCK)) {
    std::array<char, 64> name{};
    if (unlockpt(master_) != 0 || ptsname_r(master_, name.data(), name.size()) != 0)
        throw std::runtime_error("there is no pseudo-terminal");
    slave_ = open(name.data(), O_RDWR | O_NOCTTY | O_CLOEXEC);
    termios mode{};
    tcgetattr(slave_, &mode);
    cfmakeraw(&mode);
    mode.c_cflag |= HUPCL;  // As a real port starts.
    tcsetattr(slave_, TCSANOW, &mode);
    std::filesystem::create_symlink(name.data(), link_);
}

PseudoTerminal::~PseudoTerminal() {
    unlink(link_.c_str());
    close(slave_);
    close(master_);
}

std::string PseudoTerminal::read() const {
    std::array<char, 4096> buffer{};
    const ssize_t size = ::read(master_, buffer.data(), buffer.size());
    return {buffer.data(), static_cast<std::size_t>(std::max<ssize_t>(size, 0))};
}

void PseudoTerminal::write(std::string_view text) const {
    for (pollfd room{master_, POLLOUT, 0}; !text.empty() && poll(&room, 1, 1000) == 1;)
        text.remove_prefix(static_cast<std::size_t>(
            std::max<ssize_t>(::write(master_, text.data(), text.size()), 0)));
}

}  // namespace espbench::test
