// The SNMP manager and the DTLS server, on their sockets.
#include <array>

#include <asio/redirect_error.hpp>
#include <asio/use_awaitable.hpp>
#include <fmt/core.h>

#include "lab/services.hpp"
#include "lab/snmp_manager.hpp"

namespace espbench::lab {
namespace {

// `answer` takes a datagram and its sender's name, and returns the datagrams that go back.
template <class Answer>
Async<> serve_datagrams(asio::ip::udp::socket socket, Answer answer) {
    std::array<std::uint8_t, 2048> buffer{};
    for (asio::ip::udp::endpoint sender;;) {
        std::error_code error;
        const std::size_t size = co_await socket.async_receive_from(
            asio::buffer(buffer), sender, asio::redirect_error(asio::use_awaitable, error));
        if (error) continue;
        const std::string name = fmt::format("{}:{}", sender.address().to_string(), sender.port());
        // What cannot be sent is lost like any datagram, and the device asks again.
        for (const auto& datagram : answer(Bytes(buffer).first(size), name))
            socket.send_to(asio::buffer(datagram), sender, 0, error);
    }
}

}  // namespace

Async<> serve_snmp(asio::ip::udp::socket socket) {
    return serve_datagrams(std::move(socket), [manager = snmp::Manager()](
                                                  Bytes datagram, const std::string& name) mutable {
        return manager.receive(datagram, name);
    });
}

Async<> serve_dtls(asio::ip::udp::socket socket, DtlsServer server) {
    return serve_datagrams(std::move(socket), [server = std::move(server)](
                                                  Bytes datagram, const std::string& name) mutable {
        return server.receive(text_of(datagram), name);
    });
}

}  // namespace espbench::lab
