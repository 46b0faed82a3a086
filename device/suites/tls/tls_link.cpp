#include "suites/tls/tls_link.hpp"

#include <array>

namespace espbench::suites {

Status TlsLink::handshake(crypto::Provider& provider, const crypto::TlsOptions& options) {
    metered_.begin_exchange();
    probe_.phase("set_up");
    tls_ = EB_TRY(provider.tls_connection(options, metered_));
    EB_TRY(tls_->handshake([&](std::string_view state) { probe_.phase(state); }));
    // TLS 1.3 encrypts it, but nothing else that a client says after its hello is as long.
    sent_own_chain_ = !options.own_chain.empty() && sent_since_heard_ > options.own_chain.size();
    return {};
}

Status TlsLink::close() {
    // If the peer has gone, what it said last tells more than this write's failure.
    static_cast<void>(tls().shut_down());
    return await_close();
}

Status TlsLink::await_close() {
    crypto::TlsConnection& connection = tls();
    std::array<std::uint8_t, 64> unwanted{};
    while (EB_TRY(connection.read(unwanted)) != 0) {
    }
    return {};
}

crypto::TlsConnection& TlsLink::tls() {
    metered_.begin_exchange();
    return *tls_;
}

Result<std::size_t> TlsLink::read(MutableBytes buffer) {
    const std::size_t size = EB_TRY(tcp_->read(buffer));
    has_heard_ = true;
    if (!device_serves_) watcher_.feed(buffer.first(size));
    return size;
}

Status TlsLink::write(Bytes data) {
    if (device_serves_) watcher_.feed(data);
    if (has_heard_) sent_since_heard_ += data.size();
    return tcp_->write(data);
}

}  // namespace espbench::suites
