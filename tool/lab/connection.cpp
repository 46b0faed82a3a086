#include "lab/connection.hpp"

#include <array>
#include <optional>

#include <asio/ssl/stream.hpp>
#include <asio/use_awaitable.hpp>
#include <asio/write.hpp>

#include "support/os.hpp"

namespace espbench::lab {
namespace {

// A chip can take many seconds over one step of a handshake.
constexpr std::chrono::seconds kIdleLimit{120};
constexpr std::size_t kLongestLine = 4096;

}  // namespace

struct Connection::Tls {
    asio::ssl::stream<asio::ip::tcp::socket&> stream;
    Clock::duration computing{};
    std::optional<Clock::time_point> busy_since{};

    static int index() {
        static const int slot = SSL_get_ex_new_index(0, nullptr, nullptr, nullptr, nullptr);
        return slot;
    }

    // OpenSSL reports each state that it enters, and each return to wait for the peer.
    static void on_progress(const SSL* ssl, int where, int /*status*/) {
        Tls& self = *static_cast<Tls*>(SSL_get_ex_data(ssl, index()));
        const Clock::time_point now = Clock::now();
        self.computing += now - self.busy_since.value_or(now);
        self.busy_since = (where & SSL_CB_EXIT) != 0 ? std::nullopt : std::optional(now);
        // esp-tls shakes hands with Nagle's algorithm on, and would wait for a delayed ACK.
        if (!self.busy_since) os::acknowledge_now(self.stream.next_layer().native_handle());
    }
};

Connection::Connection(asio::ip::tcp::socket socket)
    : socket_(std::move(socket)),
      idle_timer_(socket_.get_executor()),
      peer_address_(socket_.remote_endpoint().address().to_string()) {
    socket_.set_option(asio::ip::tcp::no_delay(true));
}

Connection::~Connection() = default;

void Connection::attach_tls(asio::ssl::context& context) {
    tls_ = std::make_unique<Tls>(Tls{{socket_, context}});
}

Async<Clock::duration> Connection::shake_hands(Role role) {
    SSL_set_ex_data(tls(), Tls::index(), tls_.get());
    SSL_set_info_callback(tls(), Tls::on_progress);
    watch();
    co_await tls_->stream.async_handshake(
        role == Role::server ? asio::ssl::stream_base::server : asio::ssl::stream_base::client,
        asio::use_awaitable);
    SSL_set_info_callback(tls(), nullptr);
    co_return tls_->computing;
}

Async<std::string> Connection::read_some(std::size_t limit) {
    if (unread_.empty()) co_await fill();
    co_return take(limit);
}

Async<std::string> Connection::read_exactly(std::size_t size) {
    while (unread_.size() < size) co_await fill();
    co_return take(size);
}

Async<std::string> Connection::read_until(std::string_view delimiter) {
    while (unread_.find(delimiter) == std::string::npos) {
        if (unread_.size() > kLongestLine) throw std::length_error("the line is too long");
        co_await fill();
    }
    std::string text = take(unread_.find(delimiter));
    take(delimiter.size());
    co_return text;
}

Async<> Connection::write(std::string_view data) {
    watch();
    if (tls_) {
        co_await asio::async_write(tls_->stream, asio::buffer(data), asio::use_awaitable);
    } else {
        co_await asio::async_write(socket_, asio::buffer(data), asio::use_awaitable);
    }
}

Async<> Connection::shut_down() {
    if (tls_ && SSL_is_init_finished(tls()) != 0)
        co_await tls_->stream.async_shutdown(asio::use_awaitable);
}

void Connection::drop() {
    std::error_code already_closed;
    socket_.close(already_closed);
}

SSL* Connection::tls() {
    return tls_ ? tls_->stream.native_handle() : nullptr;
}

Async<> Connection::fill() {
    std::array<char, 16384> buffer;
    watch();
    std::size_t size = 0;
    if (tls_) {
        size = co_await tls_->stream.async_read_some(asio::buffer(buffer), asio::use_awaitable);
    } else {
        size = co_await socket_.async_read_some(asio::buffer(buffer), asio::use_awaitable);
    }
    unread_.append(buffer.data(), size);
}

std::string Connection::take(std::size_t size) {
    std::string head = unread_.substr(0, size);
    unread_.erase(0, size);
    return head;
}

// The timer is set once for each idle period and not for each read, which would cost a system call.
void Connection::watch() {
    last_activity_ = Clock::now();
    if (std::exchange(is_watched_, true)) return;
    check_idleness();
}

void Connection::check_idleness() {
    if (Clock::now() >= last_activity_ + kIdleLimit) return drop();
    idle_timer_.expires_at(last_activity_ + kIdleLimit);
    idle_timer_.async_wait([weak = weak_from_this()](std::error_code cancelled) {
        if (const auto self = weak.lock(); self && !cancelled) self->check_idleness();
    });
}

}  // namespace espbench::lab
