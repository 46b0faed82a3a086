// What the lab says to a client, once any TLS handshake is over. Each runs until the client leaves.
#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <string>
#include <utility>

#include "lab/connection.hpp"
#include "lab/datagram_counter.hpp"
#include "lab/dtls_server.hpp"
#include "lab/openssl.hpp"
#include "lab/syslog_collector.hpp"

namespace espbench::lab {

// What the connections of one lab share.
struct Shared {
    struct Effort {
        Clock::duration computing{};
        std::int64_t handshakes = 0;
    };

    asio::ssl::context client_context;
    SyslogCollector syslog;
    DatagramCounter datagrams{};
    std::map<std::string, Effort> effort_by_peer{};  // Since that peer last asked.
    // With devices that serve, by the names that they gave. The latest is last.
    std::deque<std::pair<std::string, FreedBy<SSL_SESSION, SSL_SESSION_free>>> sessions{};

    Async<> shake_hands(Connection& connection, Connection::Role role);
};

Async<> serve_echo(Connection& connection);
Async<> serve_control(Connection& connection, Shared& shared);
Async<> serve_http(Connection& connection);
Async<> serve_snmp(asio::ip::udp::socket socket);
Async<> serve_dtls(asio::ip::udp::socket socket, DtlsServer server);

}  // namespace espbench::lab
