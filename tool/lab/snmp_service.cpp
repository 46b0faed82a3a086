// The SNMP manager on its socket.
#include <array>

#include <asio/redirect_error.hpp>
#include <asio/use_awaitable.hpp>
#include <fmt/core.h>

#include "lab/services.hpp"
#include "lab/snmp_manager.hpp"

namespace espbench::lab {

Async<> serve_snmp(asio::ip::udp::socket socket) {
    snmp::Manager manager;
    std::array<std::uint8_t, 2048> buffer{};
    for (asio::ip::udp::endpoint sender;;) {
        std::error_code error;
        const std::size_t size = co_await socket.async_receive_from(
            asio::buffer(buffer), sender, asio::redirect_error(asio::use_awaitable, error));
        if (error) continue;
        const std::string name = fmt::format("{}:{}", sender.address().to_string(), sender.port());
        // What cannot be sent is lost like any datagram, and the device asks again.
        for (const snmp::Data& datagram : manager.receive(Bytes(buffer).first(size), name)) {
            socket.send_to(asio::buffer(datagram), sender, 0, error);
        }
    }
}

}  // namespace espbench::lab
