// The PC's end of the framed protocol (device/console/README.md): requests and replies over a lossy
// line.
#pragma once

#include <chrono>
#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "core/frame.hpp"
#include "link/channel.hpp"
#include "support/errors.hpp"

namespace espbench::link {

// The device started again while a request was open. The message is what it printed last.
class DeviceRestarted : public RunAborted {
public:
    using RunAborted::RunAborted;
};

// How long to wait before asking again.
struct RetryTimes {
    std::chrono::milliseconds unheard{300};   // The request, or part of the reply, is missing.
    std::chrono::milliseconds working{3000};  // The device has said that it is busy.
};

class Exchange {
public:
    enum class OnCtrlC : std::uint8_t { stop, finish };

    explicit Exchange(Channel& channel, RetryTimes retry = {});

    // Returns the whole reply. It throws DeviceStuck after `patience` with no news, and RunAborted
    // on Ctrl-C.
    std::string request(std::string_view payload, std::chrono::milliseconds patience,
                        OnCtrlC on_ctrl_c = OnCtrlC::stop);

    // The last lines that were not frames: boot messages, logs, a panic.
    [[nodiscard]] std::string recent_output() const;

private:
    struct Reply {
        std::map<std::uint16_t, std::string> parts;
        std::optional<std::size_t> count;  // Known once the last part has come.
        bool is_working = false;
        bool has_ended = false;      // A page has ended since the tool last asked.
        std::uint16_t page_end = 0;  // Where the latest page ended, if more follow.
        std::chrono::steady_clock::time_point line_used{};  // By either end, for this request.

        [[nodiscard]] std::uint16_t first_missing() const;
    };

    // Returns whether anything that arrived is news about the open request.
    bool receive(Reply& reply, std::chrono::milliseconds timeout);
    bool accept(const Frame& frame, Reply& reply);
    void remember(std::string_view line);

    Channel& channel_;
    RetryTimes retry_;
    std::uint16_t sequence_;
    std::string partial_line_;
    std::deque<std::string> recent_output_;
};

}  // namespace espbench::link
