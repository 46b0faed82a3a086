#include "support/simulated_board.hpp"

#include <csignal>
#include <utility>

#include "core/frame.hpp"

namespace espbench::test {
namespace {

constexpr const char* kBootMessages =
    "ets Jul 29 2019 12:21:46\r\n\r\nrst:0x1 (POWERON_RESET),boot:0x13\r\n\xfe\x80\x1b[0;32mI (29) "
    "boot\r\n";
constexpr const char* kPanic = "\r\nGuru Meditation Error: Core  1 panic'ed (LoadProhibited)\r\n";

}  // namespace

SimulatedBoard::SimulatedBoard(Faults faults) : faults_(std::move(faults)) {
    state_home();
    std::signal(SIGPIPE, SIG_IGN);
    thread_ = std::jthread(
        [this, terminal = std::make_unique<PseudoTerminal>(port())](
            const std::stop_token& stop) mutable { relay(stop, std::move(terminal)); });
}

void SimulatedBoard::relay(const std::stop_token& stop, std::unique_ptr<PseudoTerminal> terminal) {
    std::unique_ptr<link::Channel> device;
    while (!stop.stop_requested()) {
        if (is_hung_ || (faults_.is_halted != nullptr && *faults_.is_halted)) {
            static_cast<void>(terminal->read());
            std::this_thread::sleep_for(5ms);
            continue;
        }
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
        } else if (faults_.panics_again && faults_.panics_at.empty() &&
                   request.find("upload ") != std::string::npos) {
            faults_.panics_again = false;
            device = nullptr;
            terminal->write(kPanic);
        } else if (strikes(faults_.hangs_at)) {
            is_hung_ = true;
        } else if (strikes(faults_.unplugged_at)) {
            terminal = nullptr;
            std::this_thread::sleep_for(1s);
            terminal = std::make_unique<PseudoTerminal>(port());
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
