// The echo service, and the commands with which a case steers the lab (tool/lab/README.md).
#include <algorithm>
#include <ctime>
#include <vector>

#include <fmt/core.h>

#include "core/endless_pattern.hpp"
#include "core/pattern.hpp"
#include "core/text.hpp"
#include "lab/services.hpp"
#include "lab/tls_contexts.hpp"

namespace espbench::lab {
namespace {

constexpr std::size_t kLargestMessage = 65536;
constexpr std::size_t kMostMessages = 4096;
constexpr std::size_t kMostSessions = 256;

// Takes the next word of a command, which must be a number no greater than `limit`.
std::size_t take_number(std::string_view& words, std::size_t limit) {
    const auto number = parse_number<std::size_t>(take_until(words, ' '));
    if (!number || *number > limit) throw std::invalid_argument("bad command");
    return *number;
}

std::string take_message(std::string_view& words) {
    std::string message(take_number(words, kLargestMessage), '\0');
    fill_with_pattern({reinterpret_cast<std::uint8_t*>(message.data()), message.size()},
                      Pattern::message);
    return message;
}

Async<> reply(Connection& connection, std::int64_t number) {
    const std::string line = fmt::format("{}\n", number);
    co_await connection.write(line);
}

Async<> sink(Connection& connection, std::string_view words) {
    const std::size_t count = take_number(words, kMostMessages);
    const std::string expected = take_message(words);
    std::int64_t intact = 0;
    for (std::size_t i = 0; i < count; ++i) {
        const std::string message = co_await connection.read_exactly(expected.size());
        if (message == expected) ++intact;
    }
    co_await reply(connection, intact);
}

Async<> source(Connection& connection, std::string_view words) {
    const std::size_t count = take_number(words, kMostMessages);
    const std::string message = take_message(words);
    for (std::size_t i = 0; i < count; ++i) co_await connection.write(message);
}

std::uint32_t take_word(std::string_view& words) {
    return static_cast<std::uint32_t>(take_number(words, UINT32_MAX));
}

// It reads on past a wrong byte, or the sender would meet a reset and never get the answer.
Async<> check_pattern(Connection& connection, std::string_view words) {
    EndlessPattern pattern(take_word(words));
    const std::size_t size = take_word(words);
    std::size_t intact = 0;
    for (std::size_t taken = 0; taken < size;) {
        const std::string piece = co_await connection.read_some(size - taken);
        if (intact == taken) intact += pattern.match(bytes_of(piece));
        taken += piece.size();
    }
    co_await reply(connection, static_cast<std::int64_t>(intact));
}

Async<> send_pattern(Connection& connection, std::string_view words) {
    EndlessPattern pattern(take_word(words));
    std::vector<std::uint8_t> piece;
    for (std::size_t left = take_word(words); left > 0; left -= piece.size()) {
        piece.resize(std::min(left, kLargestMessage));
        pattern.fill(piece);
        co_await connection.write(text_of(piece));
    }
}

std::int64_t take_mean_handshake_ns(Shared& shared, const std::string& peer) {
    const auto entry = shared.effort_by_peer.extract(peer);
    if (entry.empty()) return 0;
    return std::chrono::nanoseconds(entry.mapped().computing).count() / entry.mapped().handshakes;
}

Async<> count_syslog(Connection& connection, SyslogCollector& collector, std::string_view words) {
    const std::string sender(take_until(words, ' '));
    const auto wanted = static_cast<std::int64_t>(take_number(words, 1U << 30U));
    const std::chrono::milliseconds quiet(take_number(words, 60'000));
    const std::int64_t count = co_await collector.await(sender, wanted, quiet);
    co_await reply(connection, count);
}

// be-client [GROUP [SESSION]]
Async<> be_client(Connection& connection, Shared& shared, std::string_view words) {
    const auto group =
        static_cast<std::uint16_t>(words.empty() ? 0 : take_number(words, UINT16_MAX));
    const std::string name(words);
    const auto is_named = [&](const auto& entry) { return entry.first == name; };
    connection.attach_tls(shared.client_context);
    if (group != 0) offer_first(connection.tls(), group);
    if (const auto kept = std::ranges::find_if(shared.sessions, is_named);
        kept != shared.sessions.end())
        checked(SSL_set_session(connection.tls(), kept->second.get()));
    co_await shared.shake_hands(connection, Connection::Role::client);
    if (!name.empty()) {
        std::erase_if(shared.sessions, is_named);
        if (shared.sessions.size() == kMostSessions) shared.sessions.pop_front();
        // A copy, since OpenSSL spoils the session of a connection that is not closed in order.
        shared.sessions.emplace_back(name,
                                     checked(SSL_SESSION_dup(SSL_get_session(connection.tls()))));
    }
    co_await serve_echo(connection);
}

}  // namespace

Async<> Shared::shake_hands(Connection& connection, Connection::Role role) {
    const Clock::duration computing = co_await connection.shake_hands(role);
    Effort& effort = effort_by_peer[connection.peer_address()];
    effort.computing += computing;
    ++effort.handshakes;
}

Async<> serve_echo(Connection& connection) {
    for (;;) {
        const std::string data = co_await connection.read_some(kLargestMessage);
        co_await connection.write(data);
    }
}

Async<> serve_control(Connection& connection, Shared& shared) {
    for (;;) {
        const std::string line = co_await connection.read_until("\n");
        std::string_view words = line;
        if (words.ends_with('\r')) words.remove_suffix(1);
        const std::string_view verb = take_until(words, ' ');
        if (verb == "time") {
            co_await reply(connection, std::time(nullptr));
        } else if (verb == "sink") {
            co_await sink(connection, words);
        } else if (verb == "source") {
            co_await source(connection, words);
        } else if (verb == "check-pattern") {
            co_await check_pattern(connection, words);
        } else if (verb == "send-pattern") {
            co_await send_pattern(connection, words);
        } else if (verb == "intact-datagrams") {
            co_await reply(connection, shared.datagrams.count(take_word(words)).intact);
        } else if (verb == "damaged-datagrams") {
            co_await reply(connection, shared.datagrams.count(take_word(words)).damaged);
        } else if (verb == "handshake-time") {
            co_await reply(connection, take_mean_handshake_ns(shared, connection.peer_address()));
        } else if (verb == "has-suite") {
            const auto suite = static_cast<std::uint16_t>(take_number(words, UINT16_MAX));
            co_await reply(connection, offers_suite(suite) ? 1 : 0);
        } else if (verb == "syslog") {
            co_await count_syslog(connection, shared.syslog, words);
        } else if (verb == "be-client" && connection.tls() == nullptr) {
            co_await be_client(connection, shared, words);
        } else {
            co_return;
        }
    }
}

}  // namespace espbench::lab
