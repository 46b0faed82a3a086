#include "ports/esp-idf/esp_tls_connection.hpp"

#include <array>
#include <cstdlib>

#include <mbedtls/net_sockets.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sdkconfig.h>
#include <sys/socket.h>

#include "core/port.hpp"
#include "crypto/mbedtls/support.hpp"
#include "crypto/mbedtls/tls_errors.hpp"
#include "ports/esp-idf/internal.hpp"
#include "suites/lab/lab.hpp"

namespace espbench::port {
namespace {

using crypto::TlsVersion;

constexpr const char* kConnecting = "connecting with esp-tls";

// Asked for TLS 1.3 in a build without it, esp-tls would go on with TLS 1.2.
Result<esp_tls_proto_ver_t> protocol_of(TlsVersion version) {
    if (version == TlsVersion::tls13) {
        if (EB_IS_SET(CONFIG_MBEDTLS_SSL_PROTO_TLS1_3)) return ESP_TLS_VER_TLS_1_3;
        return unsupported("CONFIG_MBEDTLS_SSL_PROTO_TLS1_3 is off");
    }
    if (EB_IS_SET(CONFIG_MBEDTLS_SSL_PROTO_TLS1_2)) return ESP_TLS_VER_TLS_1_2;
    return unsupported("CONFIG_MBEDTLS_SSL_PROTO_TLS1_2 is off");
}

// esp-tls uses Mbed TLS's own sockets, whose codes the adapter never meets.
Error explain(const mbedtls_ssl_context& ssl, int code, const char* step) {
    if (code == MBEDTLS_ERR_NET_CONN_RESET)
        return failure(step, "the peer reset the connection", code);
    return crypto::mbed::translate_tls(ssl, code, step);
}

}  // namespace

void turn_nagle_off(int socket) {
    const int on = 1;
    setsockopt(socket, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
}

Status EspTlsConnection::open(const suites::Server& server, const suites::TlsPlan& plan,
                              esp_tls_cfg_t config) {
    config.tls_version = EB_TRY(protocol_of(plan.version));
    suites_[0] = static_cast<int>(plan.suite);
    if (plan.suite != crypto::TlsSuite::any) config.ciphersuites_list = suites_.data();
    config.timeout_ms = static_cast<int>(suites::network_timeout_ms());
    // By address, so that no sample includes looking the name up.
    const auto address = format_address(server.endpoint);
    config.common_name = server.name.c_str();
    tls_.reset(esp_tls_init());
    if (!tls_) return out_of_memory(kConnecting);
    if (esp_tls_conn_new_sync(address.c_str(), static_cast<int>(address.size()),
                              server.endpoint.port, &config, tls_.get()) != 1) {
        const Error error = why_not_open(config);
        drop();
        return error;
    }
    int socket = -1;
    EB_TRY(check(esp_tls_get_conn_sockfd(tls_.get(), &socket), kConnecting));
    turn_nagle_off(socket);
    return {};
}

Status EspTlsConnection::close() {
    // If the server has gone, what it said last tells more than this write's failure.
    static_cast<void>(mbedtls_ssl_close_notify(ssl()));
    std::array<std::uint8_t, 64> unwanted{};
    const std::uint64_t deadline_ms = uptime_ms() + suites::network_timeout_ms();
    while (EB_TRY(read(unwanted)) != 0) {
        if (uptime_ms() > deadline_ms) return timed_out("closing");
    }
    drop();
    return {};
}

void EspTlsConnection::describe(Probe& probe) const {
    const bool is_tls13 = mbedtls_ssl_get_version_number(ssl()) == MBEDTLS_SSL_VERSION_TLS1_3;
    probe.note("version", is_tls13 ? "TLS 1.3" : "TLS 1.2");
    probe.note("suite", mbedtls_ssl_get_ciphersuite(ssl()));
    if (const mbedtls_x509_crt* leaf = mbedtls_ssl_get_peer_cert(ssl()))
        probe.note("server_key", crypto::mbed::key_type(leaf->pk));
    probe.note("dynamic_buffers", EB_IS_SET(CONFIG_MBEDTLS_DYNAMIC_BUFFER) ? "on" : "off");
}

Result<std::size_t> EspTlsConnection::read(MutableBytes buffer) {
    const ssize_t count = esp_tls_conn_read(tls_.get(), buffer.data(), buffer.size());
    // Dynamic buffers give this where Mbed TLS itself gives 0.
    if (count == MBEDTLS_ERR_SSL_CONN_EOF) return std::size_t{0};
    return outcome(count, "reading");
}

Status EspTlsConnection::write(Bytes data) {
    while (!data.empty()) {
        data = data.subspan(
            EB_TRY(outcome(esp_tls_conn_write(tls_.get(), data.data(), data.size()), "writing")));
    }
    return {};
}

mbedtls_ssl_context* EspTlsConnection::ssl() const {
    return static_cast<mbedtls_ssl_context*>(esp_tls_get_ssl_context(tls_.get()));
}

Error EspTlsConnection::why_not_open(const esp_tls_cfg_t& config) const {
    esp_tls_error_handle_t errors = nullptr;
    esp_tls_get_error_handle(tls_.get(), &errors);
    int library_code = 0;
    // Its copy of the verification's flags stays 0 when a handshake fails, so `ssl()` is asked.
    const esp_err_t code = esp_tls_get_and_clear_last_error(errors, &library_code, nullptr);
    library_code = -std::abs(library_code);
    if (code == ESP_ERR_ESP_TLS_CONNECTION_TIMEOUT) return timed_out(kConnecting);
    if (library_code == 0) return failure(kConnecting, esp_err_to_name(code), code);
    if (library_code == MBEDTLS_ERR_X509_FATAL_ERROR && config.crt_bundle_attach != nullptr) {
        return failure(kConnecting,
                       "no CA in the bundle signed the last certificate that the server sends",
                       library_code);
    }
    return explain(*ssl(), library_code, kConnecting);
}

Result<std::size_t> EspTlsConnection::outcome(ssize_t count, const char* step) const {
    if (count >= 0) return static_cast<std::size_t>(count);
    // The socket blocks, so "try again" means that its time ran out.
    if (count == ESP_TLS_ERR_SSL_WANT_READ || count == ESP_TLS_ERR_SSL_WANT_WRITE)
        return timed_out(step);
    return explain(*ssl(), count, step);
}

}  // namespace espbench::port
