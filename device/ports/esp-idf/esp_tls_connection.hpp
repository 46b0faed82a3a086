#pragma once

#include <array>

#include <esp_tls.h>

#include "core/owned.hpp"
#include "core/probe.hpp"
#include "suites/tls/plan.hpp"
#include "suites/tls/server.hpp"

namespace espbench::port {

// ESP-IDF's clients never do this, and a request's body would wait for its head to be acknowledged.
void turn_nagle_off(int socket);

// One connection after another through esp-tls, made as an application makes them.
class EspTlsConnection final : public Stream {
public:
    // Opens TCP and shakes hands. Of `plan` it follows the version and the suite. `config` needs
    // only the credentials, and a session if any.
    Status open(const suites::Server& server, const suites::TlsPlan& plan, esp_tls_cfg_t config);
    // Waits until the server has closed too. In TLS 1.3 only then is it sure that the server
    // accepted the handshake.
    Status close();
    // Without a word to the server, as esp-tls itself ends a connection.
    void drop() { tls_ = nullptr; }

    // Null unless it is open.
    [[nodiscard]] esp_tls_t* handle() const { return tls_.get(); }

    // Records in the row what the open connection negotiated, and how it keeps its buffers.
    void describe(Probe& probe) const;

    Result<std::size_t> read(MutableBytes buffer) override;
    Status write(Bytes data) override;

private:
    [[nodiscard]] mbedtls_ssl_context* ssl() const;
    [[nodiscard]] Error why_not_open(const esp_tls_cfg_t& config) const;
    [[nodiscard]] Result<std::size_t> outcome(ssize_t count, const char* step) const;

    std::array<int, 2> suites_{};  // Ends in 0. Mbed TLS keeps a pointer to it.
    FreedBy<esp_tls_t, esp_tls_conn_destroy> tls_;
};

}  // namespace espbench::port
