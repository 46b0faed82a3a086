// The PC's sockets. A chip's TCP/IP stack is therefore in no count and in no heap figure.
#include "core/network.hpp"

#include "ports/rv32/host.hpp"
#include "ports/rv32/machine.hpp"

namespace espbench::port {
namespace {

using rv32::call_host;
using rv32::Service;

void close(std::uint32_t socket) {
    static_cast<void>(call_host(nullptr, {.service = Service::close, .socket = socket}));
}

class HostStream final : public Stream {
public:
    ~HostStream() override { close(socket_); }

    Status set_up(const Endpoint& peer, std::uint32_t timeout_ms) {
        const rv32::Call call{
            .service = Service::connect, .endpoint = peer, .timeout_ms = timeout_ms};
        socket_ = static_cast<std::uint32_t>(EB_TRY(call_host("connecting", call)).value);
        return {};
    }

    Result<std::size_t> read(MutableBytes buffer) override {
        const rv32::Call call{.service = Service::read, .socket = socket_};
        return static_cast<std::size_t>(EB_TRY(call_host("receiving", call, {}, buffer)).size);
    }

    Status write(Bytes data) override {
        EB_TRY(call_host("sending", {.service = Service::write, .socket = socket_}, data));
        return {};
    }

private:
    std::uint32_t socket_ = 0;
};

class HostDatagrams final : public DatagramSocket {
public:
    ~HostDatagrams() override { close(socket_); }

    Status set_up(const Endpoint& local) {
        const auto answer = EB_TRY(call_host("taking the port", {Service::open_datagrams, local}));
        socket_ = static_cast<std::uint32_t>(answer.value);
        port_ = answer.endpoint.port;
        return {};
    }

    [[nodiscard]] std::uint16_t port() const override { return port_; }

    Result<Received> receive(MutableBytes buffer, std::uint32_t timeout_ms) override {
        const rv32::Call call{
            .service = Service::receive, .socket = socket_, .timeout_ms = timeout_ms};
        const auto answer = EB_TRY(call_host("receiving", call, {}, buffer));
        return Received{static_cast<std::size_t>(answer.size), answer.endpoint};
    }

    Status send(Bytes datagram, const Endpoint& receiver) override {
        EB_TRY(call_host("sending", {Service::send, receiver, socket_}, datagram));
        return {};
    }

private:
    std::uint32_t socket_ = 0;
    std::uint16_t port_ = 0;
};

// Keys from a fixed seed must never reach a peer.
Status require_real_entropy() {
    return require(!rv32::how_started().is_repeatable, "using the network",
                   "the case does not declare that it needs it (Catalog::set_needs)");
}

}  // namespace

Result<Endpoint> join_network() {
    EB_TRY(require_real_entropy());
    return Endpoint{.address = {127, 0, 0, 1}};
}

Result<Endpoint> resolve(const char* host, std::uint16_t port) {
    const rv32::Call call{Service::resolve, {.port = port}};
    return EB_TRY(call_host("looking up the host", call, bytes_of(host))).endpoint;
}

Result<Owned<Stream>> connect(const Endpoint& peer, std::uint32_t timeout_ms) {
    EB_TRY(require_real_entropy());
    return make_set_up<HostStream>(peer, timeout_ms);
}

Result<Owned<DatagramSocket>> open_datagrams(const Endpoint& local) {
    EB_TRY(require_real_entropy());
    return make_set_up<HostDatagrams>(local);
}

Result<Owned<Task>> start_task(const char* /*name*/, std::size_t /*stack_bytes*/,
                               void (* /*function*/)(void*), void* /*argument*/) {
    return unsupported("the emulated core has no threads: use the host or a board");
}

}  // namespace espbench::port
