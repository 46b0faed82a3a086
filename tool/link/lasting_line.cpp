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

constexpr auto kPatience = 20s;
constexpr auto kRetryInterval = 200ms;

// What is written while the line is down is lost, as on any bad line: the protocol asks again.
class LastingLine final : public Channel {
public:
    LastingLine(std::string port, unsigned baud_rate, FirstTry first_try)
        : port_(std::move(port)), baud_rate_(baud_rate) {
        try {
            line_ = open_port(port_, baud_rate_);
        } catch (const BadInput& error) {
            if (first_try == FirstTry::must_succeed) throw;
            reopen(error.what());
        }
    }

    std::string read(std::chrono::milliseconds timeout) override {
        try {
            std::string text = line_->read(timeout);
            if (!text.empty()) deadline_.reset();
            return text;
        } catch (const RunAborted& error) {
            reopen(error.what());
            return "";
        }
    }

    void write(std::string_view bytes) override {
        try {
            line_->write(bytes);
        } catch (const RunAborted& error) {
            reopen(error.what());
        }
    }

    [[nodiscard]] unsigned interruptions() const override { return interruptions_; }

private:
    // Only something heard ends the wait, since a serial server accepts even with no board.
    void reopen(const std::string& complaint) {
        if (!deadline_) {
            fmt::print(stderr, "espbench: {}. Waiting {} s for it.\n", complaint, kPatience / 1s);
            deadline_ = Clock::now() + kPatience;
        }
        ++interruptions_;
        line_ = nullptr;
        while (line_ == nullptr) {
            if (os::interrupted()) throw RunAborted("interrupted");
            if (Clock::now() > *deadline_) throw RunAborted(complaint);
            std::this_thread::sleep_for(kRetryInterval);
            try {
                line_ = open_port(port_, baud_rate_);
            } catch (const BadInput&) {
                continue;
            }
        }
    }

    std::string port_;
    unsigned baud_rate_;
    std::unique_ptr<Channel> line_;  // Null only after an exception, which ends the run.
    std::optional<Clock::time_point> deadline_;
    unsigned interruptions_ = 0;
};

}  // namespace

std::unique_ptr<Channel> open_lasting_line(const std::string& port, unsigned baud_rate,
                                           FirstTry first_try) {
    return std::make_unique<LastingLine>(port, baud_rate, first_try);
}

}  // namespace espbench::link
