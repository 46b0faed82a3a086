#include "lab/syslog_collector.hpp"

#include <algorithm>
#include <array>

#include <asio/redirect_error.hpp>
#include <asio/use_awaitable.hpp>

#include "core/text.hpp"

namespace espbench::lab {
namespace {

constexpr std::size_t kLargestLogMessage = 8192;
constexpr std::size_t kMostSenders = 1024;

}  // namespace

Async<> SyslogCollector::collect(Connection& connection) {
    for (;;) {
        const std::string digits = co_await connection.read_until(" ");
        const std::size_t size = parse_number<std::size_t>(digits).value_or(0);
        if (size == 0 || size > kLargestLogMessage) co_return;
        const std::string message = co_await connection.read_exactly(size);
        count(message);
    }
}

Async<> SyslogCollector::collect(asio::ip::udp::socket socket) {
    std::array<char, kLargestLogMessage> buffer{};
    for (;;) {
        std::error_code error;
        const std::size_t size = co_await socket.async_receive(
            asio::buffer(buffer), asio::redirect_error(asio::use_awaitable, error));
        if (!error) count({buffer.data(), size});
    }
}

Async<std::int64_t> SyslogCollector::await(std::string sender, std::int64_t wanted,
                                           std::chrono::milliseconds quiet) {
    const auto timer = std::make_shared<asio::steady_timer>(co_await asio::this_coro::executor);
    const Clock::time_point asked = Clock::now();
    for (;;) {
        Tally& tally = tally_of(sender);
        const Clock::time_point deadline = std::max(asked, tally.last_heard) + quiet;
        if (tally.count >= wanted || Clock::now() >= deadline) co_return tally.count;
        tally.wanted = wanted;
        tally.waiter = timer;
        timer->expires_at(deadline);
        std::error_code woken;
        co_await timer->async_wait(asio::redirect_error(asio::use_awaitable, woken));
    }
}

SyslogCollector::Tally& SyslogCollector::tally_of(const std::string& sender) {
    if (tallies_.size() >= kMostSenders && !tallies_.contains(sender)) {
        tallies_.erase(std::ranges::min_element(
            tallies_, {}, [](const auto& entry) { return entry.second.last_heard; }));
    }
    return tallies_[sender];
}

// <PRI>1 TIMESTAMP HOSTNAME APP-NAME PROCID MSGID STRUCTURED-DATA
void SyslogCollector::count(std::string_view message) {
    std::array<std::string_view, 6> header;
    for (std::string_view& field : header) field = take_until(message, ' ');
    const bool is_well_formed = header[0].starts_with('<') && header[0].ends_with(">1") &&
                                std::ranges::none_of(header, &std::string_view::empty) &&
                                (message.starts_with('[') || message.starts_with('-'));
    if (!is_well_formed) return;
    Tally& tally = tally_of(std::string(header[4]));
    tally.last_heard = Clock::now();
    if (++tally.count < tally.wanted) return;
    if (const auto waiter = tally.waiter.lock()) waiter->cancel();
}

}  // namespace espbench::lab
