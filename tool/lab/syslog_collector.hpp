#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <string_view>

#include <asio/ip/udp.hpp>

#include "lab/connection.hpp"

namespace espbench::lab {

// Counts RFC 5424 messages by their PROCID, which each run of a case makes up anew.
class SyslogCollector {
public:
    // RFC 5425's frames.
    Async<> collect(Connection& connection);
    Async<> collect(asio::ip::udp::socket socket);

    // The sender's count, once it is `wanted`, or has stood still for `quiet`.
    Async<std::int64_t> await(std::string sender, std::int64_t wanted,
                              std::chrono::milliseconds quiet);

private:
    struct Tally {
        std::int64_t count = 0;
        Clock::time_point last_heard;
        std::int64_t wanted = 0;
        std::weak_ptr<asio::steady_timer> waiter;
    };

    Tally& tally_of(const std::string& sender);
    void count(std::string_view message);

    std::map<std::string, Tally> tallies_;
};

}  // namespace espbench::lab
