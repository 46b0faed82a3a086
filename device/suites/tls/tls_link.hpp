#pragma once

#include <cstddef>

#include "core/probe.hpp"
#include "crypto/provider.hpp"
#include "protocols/tls/handshake_watcher.hpp"
#include "suites/lab/metered_stream.hpp"

namespace espbench::suites {

// One TLS connection, with the probe and a watcher between it and its TCP stream.
class TlsLink final : Stream {
public:
    TlsLink(Owned<Stream> tcp, Probe& probe, bool device_serves)
        : tcp_(std::move(tcp)), probe_(probe), device_serves_(device_serves) {}

    // From parsing the credentials to the last message, each state a phase.
    Status handshake(crypto::Provider& provider, const crypto::TlsOptions& options);
    // Says goodbye and waits for the peer's, which also brings any ticket, or a late refusal.
    Status close();
    Status await_close();

    // Valid after handshake(). Each call starts the deadline anew.
    crypto::TlsConnection& tls();
    void stop_metering() { metered_.stop_metering(); }
    [[nodiscard]] const tls::Negotiated& negotiated() const { return watcher_.negotiated(); }
    [[nodiscard]] bool sent_own_chain() const { return sent_own_chain_; }

private:
    Result<std::size_t> read(MutableBytes buffer) override;
    Status write(Bytes data) override;

    Owned<Stream> tcp_;
    Probe& probe_;
    bool device_serves_;
    MeteredStream metered_{*this, probe_};
    tls::HandshakeWatcher watcher_;
    bool has_heard_ = false;
    std::size_t sent_since_heard_ = 0;
    bool sent_own_chain_ = false;
    Owned<crypto::TlsConnection> tls_;
};

}  // namespace espbench::suites
