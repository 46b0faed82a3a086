// A manager's side of reading sysDescr.0 from one agent, again and again. It has no socket.
#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "lab/snmp_codec.hpp"

namespace espbench::lab::snmp {

class Poller {
public:
    enum class Judgement : std::uint8_t {
        verified,  // The right answer to an open request, at the user's own security level.
        rejected,  // Unreadable, forged, or the wrong answer.
        stale,     // For a request that is no longer open, as when one was sent twice.
    };

    // An unauthenticated request that draws the agent's ID and time (RFC 3414 §4).
    static Data probe();
    // The report in which `datagram` answers probe(), if it does.
    static std::optional<Message> discovery(Bytes datagram);

    Poller(const Message& discovery, std::string user, Keys keys, std::string description);

    // Opens a request.
    Data request();
    // Those that are open, to be sent again.
    std::vector<Data> repeat();
    [[nodiscard]] std::size_t open() const { return open_.size(); }
    void abandon() { open_.clear(); }

    // A request is verified once at most.
    Judgement judge(Bytes reply);

private:
    Data encode_request(std::int64_t id);

    Message request_;
    Keys keys_;
    Binding expected_;
    std::int64_t last_id_ = 0;
    std::uint64_t salt_ = 0;
    std::set<std::int64_t> open_;
};

}  // namespace espbench::lab::snmp
