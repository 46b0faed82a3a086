#include "support/simulated_board.hpp"

#include <array>
#include <csignal>
#include <filesystem>
#include <utility>

#include <fcntl.h>
#include <poll.h>
#include <termios.h>
#include <unistd.h>

#include "core/frame.hpp"

namespace espbench::test {
namespace {

constexpr const char* kBootMessages =
    "ets Jul 29 2019 12:21:46\r\n\r\nrst:0x1 (POWERON_RESET),boot:0x13\r\n\xfe\x80\x1b[0;32mI (29) "
    "boot\r\n";
constexpr const char* kPanic = "\r\nGuru Meditation Error: Core  1 panic'ed (LoadProhibited)\r\n";

}  // namespace

// It holds both ends, so that the tool may come and go.
class SimulatedBoard::Terminal {
public:
    explicit Terminal(std::string link) : link_(std::move(link)) {
        std::array<char, 64> name{};
        if (unlockpt(master_) != 0 || ptsname_r(master_, name.data(), name.size()) != 0)
            throw std::runtime_error("there is no pseudo-terminal");
        slave_ = open(name.data(), O_RDWR | O_NOCTTY | O_CLOEXEC);
        termios mode{};
        tcgetattr(slave_, &mode);
        cfmakeraw(&mode);
        tcsetattr(slave_, TCSANOW, &mode);
        std::filesystem::create_symlink(name.data(), link_);
    }
    Terminal(const Terminal&) = delete;
    Terminal& operator=(const Terminal&) = delete;
    ~Terminal() {
        unlink(link_.c_str());
        close(slave_);
        close(master_);
    }

    [[nodiscard]] std::string read() const {
        std::array<char, 4096> buffer{};
        const ssize_t size = ::read(master_, buffer.data(), buffer.size());
        return {buffer.data(), static_cast<std::size_t>(std::max<ssize_t>(size, 0))};
    }

    // Like a UART, it drops what nobody takes.
    void write(std::string_view text) const {
        for (pollfd room{master_, POLLOUT, 0}; !text.empty() && poll(&room, 1, 1000) == 1;)
            text.remove_prefix(static_cast<std::size_t>(
                std::max<ssize_t>(::write(master_, text.data(), text.size()), 0)));
    }

private:
    std::string link_;
    int master_ = posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC | O_NONBLOCK);
    int slave_ = -1;
};

SimulatedBoard::SimulatedBoard(Faults faults) : faults_(std::move(faults)) {
    state_home();
    std::signal(SIGPIPE, SIG_IGN);
    thread_ = std::jthread(
        [this, terminal = std::make_unique<Terminal>(port())](const std::stop_token& stop) mutable {
            relay(stop, std::move(terminal));
        });
}

void SimulatedBoard::relay(const std::stop_token& stop, std::unique_ptr<Terminal> terminal) {
    std::unique_ptr<link::Channel> device;
    while (!stop.stop_requested()) {
        if (!device) {
            device = link::start_host_device();
            terminal->write(kBootMessages);
        }
        const std::string request = terminal->read();
        const auto strikes = [&](std::string& id) {
            if (id.empty() || request.find(' ' + id + ' ') == std::string::npos) return false;
            id.clear();
            device = nullptr;
            return true;
        };
        if (strikes(faults_.dies_at)) return;
        if (strikes(faults_.panics_at)) {
            terminal->write(kPanic);
        } else if (strikes(faults_.unplugged_at)) {
            terminal = nullptr;
            std::this_thread::sleep_for(1s);
            terminal = std::make_unique<Terminal>(port());
        } else {
            if (!request.empty()) device->write(damage(request));
            terminal->write(damage(device->read(5ms)));
        }
    }
}

std::string SimulatedBoard::damage(std::string_view bytes) {
    bytes_carried_ += bytes.size();
    std::string damaged;
    for (const char byte : bytes) {
        const bool is_bad =
            faults_.one_bad_byte_in != 0 && random_() % faults_.one_bad_byte_in == 0;
        if (is_bad) ++bad_bytes_;
        if (!is_bad || random_() % 2 == 0) damaged += is_bad ? static_cast<char>(random_()) : byte;
    }
    if (faults_.chatters && damaged.size() > Frame::kMaxLine && random_() % 4 == 0)
        damaged.insert(random_() % damaged.size(), "W (1234) wifi: beacon timeout\r\n");
    return damaged;
}

}  // namespace espbench::test
