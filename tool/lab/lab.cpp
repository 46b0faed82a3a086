#include "lab/lab.hpp"

#include <algorithm>
#include <list>
#include <thread>

#include <asio/co_spawn.hpp>
#include <asio/detached.hpp>
#include <asio/io_context.hpp>
#include <asio/redirect_error.hpp>
#include <asio/use_awaitable.hpp>
#include <fmt/core.h>

#include "core/lab_ports.hpp"
#include "lab/services.hpp"
#include "lab/tls_contexts.hpp"
#include "support/errors.hpp"
#include "support/os.hpp"
#include "support/strings.hpp"

namespace espbench::lab {
namespace {

using asio::ip::tcp;
using asio::ip::udp;

// Below the usual limit of 1,024 open files. Past it, the longest idle client makes room.
constexpr std::size_t kMostClients = 500;
constexpr int kUdpBufferSize = 1 << 20;

}  // namespace

class Lab::Servers {
public:
    // Throws std::system_error if a port is taken.
    Servers(const Pki& pki, const asio::ip::address& address, std::uint16_t block) {
        std::vector<tcp::acceptor> acceptors;
        for (auto port = block; port <= lab_port(block, LabService::syslog); ++port) {
            tcp::acceptor& acceptor = acceptors.emplace_back(context_, tcp::v4());
            os::allow_quick_restart(acceptor.native_handle());
            acceptor.bind({address, port});
            acceptor.listen();
        }
        udp::socket syslog(context_, {address, lab_port(block, LabService::syslog)});
        syslog.set_option(udp::socket::receive_buffer_size(kUdpBufferSize));
        udp::socket numbered(context_, {address, lab_port(block, LabService::control)});
        numbered.set_option(udp::socket::receive_buffer_size(kUdpBufferSize));
        udp::socket snmp(context_, {address, lab_port(block, LabService::snmp)});
        udp::socket dtls(context_, {address, lab_port(block, LabService::dtls)});
        dtls.set_option(udp::socket::receive_buffer_size(kUdpBufferSize));

        shared_.emplace(Shared{client_context(pki), {}});
        for (std::size_t index = 0; index < acceptors.size(); ++index) {
            const auto service = static_cast<LabService>(index);
            spawn(
                accept_clients(std::move(acceptors[index]), service, server_context(pki, service)));
        }
        spawn(shared_->syslog.collect(std::move(syslog)));
        spawn(shared_->datagrams.collect(std::move(numbered)));
        spawn(serve_snmp(std::move(snmp)));
        spawn(serve_dtls(std::move(dtls), DtlsServer(dtls_context(pki))));
        thread_ = std::thread([this] { context_.run(); });
    }
    Servers(const Servers&) = delete;
    Servers& operator=(const Servers&) = delete;
    ~Servers() {
        context_.stop();
        thread_.join();
    }

private:
    // An exception ends that coroutine alone.
    void spawn(Async<> work) { asio::co_spawn(context_, std::move(work), asio::detached); }

    Async<> accept_clients(tcp::acceptor acceptor, LabService service,
                           std::optional<asio::ssl::context> tls) {
        for (asio::steady_timer pause(context_);;) {
            std::error_code error;
            tcp::socket socket =
                co_await acceptor.async_accept(asio::redirect_error(asio::use_awaitable, error));
            if (!error) {
                spawn(serve(std::move(socket), service, tls ? &*tls : nullptr));
                continue;
            }
            drop_idlest_client();
            pause.expires_after(std::chrono::milliseconds(10));
            co_await pause.async_wait(asio::use_awaitable);
        }
    }

    Async<> serve(tcp::socket socket, LabService service, asio::ssl::context* tls) {
        const auto connection = std::make_shared<Connection>(std::move(socket));
        clients_.remove_if([](const auto& client) { return client.expired(); });
        if (clients_.size() >= kMostClients) drop_idlest_client();
        clients_.push_back(connection);
        try {
            if (tls != nullptr) {
                connection->attach_tls(*tls);
                co_await shared_->shake_hands(*connection, Connection::Role::server);
            }
            co_await conversation(*connection, service);
        } catch (const std::system_error& error) {
            if (error.code() != asio::error::eof) throw;
        }
        co_await connection->shut_down();
    }

    Async<> conversation(Connection& connection, LabService service) {
        switch (service) {
            case LabService::control:
            case LabService::secure_control: return serve_control(connection, *shared_);
            case LabService::https:
            case LabService::http: return serve_http(connection);
            case LabService::syslog: return shared_->syslog.collect(connection);
            default: return serve_echo(connection);
        }
    }

    void drop_idlest_client() {
        clients_.remove_if([](const auto& client) { return client.expired(); });
        if (clients_.empty()) return;
        const auto idlest = std::ranges::min_element(
            clients_, {}, [](const auto& client) { return client.lock()->last_activity(); });
        idlest->lock()->drop();
        clients_.erase(idlest);
    }

    std::optional<Shared> shared_;
    std::list<std::weak_ptr<Connection>> clients_;
    asio::io_context context_{1};
    std::thread thread_;  // Apple's library was late to have std::jthread.
};

Lab::Lab(const Pki& pki, const std::string& listen, std::optional<std::uint16_t> block) {
    const unsigned first = block.value_or(kLabFirstPort + kLabBlockSize);
    const unsigned last = block ? first + kLabBlockSize - 1 : kLabLastPort;
    std::error_code error;
    const auto address = asio::ip::make_address_v4(listen, error);
    if (error)
        throw BadInput(fmt::format(
            "the lab cannot listen at '{}'. Try an IPv4 address of this PC, or 0.0.0.0.", listen));
    for (unsigned candidate = first; candidate < last; candidate += kLabBlockSize) {
        try {
            block_ = static_cast<std::uint16_t>(candidate);
            servers_ = std::make_unique<Servers>(pki, address, block_);
            return;
        } catch (const std::system_error& failure) {
            error = failure.code();
        }
    }
    throw BadInput(fmt::format("the lab cannot listen at {}, ports {}-{}: {}. {}", listen, first,
                               last, system_words(error),
                               error == asio::error::address_in_use
                                   ? "Is another lab running?"
                                   : "Try an address of this PC, or 0.0.0.0."));
}

Lab::~Lab() = default;

}  // namespace espbench::lab
