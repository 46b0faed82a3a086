#include "link/lasting_line.hpp"

#include <optional>
#include <thread>

#include <fmt/core.h>

#include "support/errors.hpp"
#include "support/os.hpp"

namespace espbench::link {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

constexpr auto kRetryInterval = 200ms;

// What is written while the line is down is lost, as on any bad line: the protocol asks again.
class LastingLine final : public Channel {
public:
    LastingLine(std::string port, unsigned baud_rate, FirstTry first_try, LinePatience patience)
        : port_(std::move(port)), baud_rate_(baud_rate), patience_(patience) {
        try {
            line_ = open_port(port_, baud_rate_);
        } catch (const BadInput& error) {
            if (first_try == FirstTry::must_succeed) throw;
            reopen(error.what());
        }
    }

    std::string read(std::chrono::milliseconds timeout) override {
        try {
            std::string text = line().read(timeout);
            if (!text.empty()) first_loss_.reset();
            return text;
        } catch (const RunAborted& error) {
            reopen(error.what());
            return "";
        }
    }

    void write(std::string_view bytes) override {
        try {
            line().write(bytes);
        } catch (const RunAborted& error) {
            reopen(error.what());
        }
    }

    [[nodiscard]] unsigned interruptions() const override { return interruptions_; }

    // A serial server changes the port's modem lines with each connection, which resets most
    // boards.
    void reset() override { is_tcp_port(port_) ? reopen(port_ + " is silent") : line().reset(); }

private:
    Channel& line() {
        if (line_ == nullptr) throw RunAborted("lost " + port_);
        return *line_;
    }

    void reopen(const std::string& complaint) {
        if (line_ == nullptr && interruptions_ != 0) throw RunAborted(complaint);
        const auto lost = Clock::now();
        if (!first_loss_) {
            fmt::print(stderr, "espbench: {}. Waiting {} s for it.\n", complaint,
                       patience_.away.count());
            first_loss_ = lost;
        }
        ++interruptions_;
        line_ = nullptr;
        // A serial port that came back shows that the board is there. A serial server accepts even
        // with no board.
        if (lost - *first_loss_ > (is_tcp_port(port_) ? patience_.away : patience_.unheard))
            throw RunAborted(complaint);
        const auto deadline = (is_tcp_port(port_) ? *first_loss_ : lost) + patience_.away;
        while (line_ == nullptr) {
            if (os::interrupted()) throw RunAborted("interrupted");
            std::this_thread::sleep_for(kRetryInterval);
            try {
                line_ = open_port(port_, baud_rate_);
            } catch (const BadInput&) {
                if (Clock::now() > deadline) throw RunAborted(complaint);
            }
        }
    }

    std::string port_;
    unsigned baud_rate_;
    LinePatience patience_;
    std::unique_ptr<Channel> line_;                // Null once it has been given up.
    std::optional<Clock::time_point> first_loss_;  // Since something was last heard.
    unsigned interruptions_ = 0;
};

}  // namespace

std::unique_ptr<Channel> open_lasting_line(const std::string& port, unsigned baud_rate,
                                           FirstTry first_try, LinePatience patience) {
    return std::make_unique<LastingLine>(port, baud_rate, first_try, patience);
}

}  // namespace espbench::link
