#pragma once

#include <chrono>
#include <cstddef>
#include <memory>
#include <string>
#include <string_view>

#include <asio/awaitable.hpp>
#include <asio/ip/tcp.hpp>
#include <asio/ssl/context.hpp>
#include <asio/steady_timer.hpp>

namespace espbench::lab {

using Clock = std::chrono::steady_clock;
template <class T = void>
using Async = asio::awaitable<T>;

// One client, plain until attach_tls(). Every failure throws, and so does the client's leaving,
// which ends its coroutine and no other. A client that stays silent for too long is dropped.
class Connection : public std::enable_shared_from_this<Connection> {
public:
    explicit Connection(asio::ip::tcp::socket socket);
    Connection(const Connection&) = delete;
    Connection& operator=(const Connection&) = delete;
    ~Connection();

    enum class Role : std::uint8_t { server, client };
    // After this, tls() can be given what holds for this connection alone.
    void attach_tls(asio::ssl::context& context);
    // Returns the time that the lab itself spent computing.
    Async<Clock::duration> shake_hands(Role role);

    // At least one byte, and at most `limit`.
    Async<std::string> read_some(std::size_t limit);
    Async<std::string> read_exactly(std::size_t size);
    // Up to the delimiter, which is dropped. More than 4 KiB without one throws.
    Async<std::string> read_until(std::string_view delimiter);
    Async<> write(std::string_view data);
    // Answers a close_notify, which also keeps the session resumable.
    Async<> shut_down();
    void drop();

    [[nodiscard]] const std::string& peer_address() const { return peer_address_; }
    [[nodiscard]] Clock::time_point last_activity() const { return last_activity_; }
    // Null on a plain connection.
    SSL* tls();

private:
    struct Tls;

    Async<> fill();
    std::string take(std::size_t size);
    void watch();
    void check_idleness();

    asio::ip::tcp::socket socket_;
    std::unique_ptr<Tls> tls_;
    asio::steady_timer idle_timer_;
    bool is_watched_ = false;
    Clock::time_point last_activity_ = Clock::now();
    std::string peer_address_;
    std::string unread_;
};

}  // namespace espbench::lab
