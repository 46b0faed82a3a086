// The TLS client, and its sessions.
#include <algorithm>
#include <array>
#include <optional>

#include <wolfssl/error-ssl.h>
// Without the OpenSSL layer, no public call tells the curve of the peer's key.
#include <wolfssl/internal.h>

#include "crypto/wolfssl/provider.hpp"
#include "crypto/wolfssl/support.hpp"
#include "crypto/wolfssl/tls_context.hpp"
#include "crypto/wolfssl/tls_states.hpp"

namespace espbench::crypto::wolf {
namespace {

constexpr const char* kSettingUp = "setting up the connection";

class Session final : public TlsSession {
public:
    using Owner = FreedBy<WOLFSSL_SESSION, wolfSSL_SESSION_free>;

    explicit Session(Owner session) : session_(std::move(session)) {}
    WOLFSSL_SESSION* get() { return session_.get(); }

    Result<std::size_t> save(MutableBytes out) override {
        constexpr const char* kStep = "saving the session";
        const std::size_t size = EB_TRY(check_size(wolfSSL_i2d_SSL_SESSION(get(), nullptr), kStep));
        EB_TRY(require(size <= out.size(), kStep, "the buffer is too small"));
        std::uint8_t* next = out.data();
        return check_size(wolfSSL_i2d_SSL_SESSION(get(), &next), kStep);
    }

private:
    Owner session_;
};

bool is_ipv4_address(std::string_view name) {
    return name.find_first_not_of("0123456789.") == std::string_view::npos;
}

class Connection final : public TlsConnection {
public:
    Status set_up(const TlsOptions& options, Stream& transport) {
        transport_ = &transport;
        EB_TRY(context_.set_up(options));
        wolfSSL_CTX_SetIORecv(context_.get(), receive);
        wolfSSL_CTX_SetIOSend(context_.get(), send);
        ssl_.reset(wolfSSL_new(context_.get()));
        if (!ssl_) return out_of_memory(kSettingUp);
        wolfSSL_SetIOReadCtx(ssl(), this);
        wolfSSL_SetIOWriteCtx(ssl(), this);
        wolfSSL_KeepArrays(ssl());  // For export_keys().
        if (options.server_name != nullptr) EB_TRY(expect_name(options.server_name));
        return prepare_resumption(options);
    }

    Status handshake(StateObserver on_state) override {
        StateWatch watch(on_state);  // NOLINT(misc-const-correctness): the hooks change it.
        const int code = wolfSSL_connect(ssl());
        if (code != WOLFSSL_SUCCESS) return explain(code, watch.state());
        has_session_ = version() == TlsVersion::tls12;
        return {};
    }

    Result<std::size_t> read(MutableBytes buffer) override {
        const int count = wolfSSL_read(ssl(), buffer.data(), signed_length(buffer));
        if (count > 0) return static_cast<std::size_t>(count);
        const int reason = wolfSSL_get_error(ssl(), count);
        if (reason == WOLFSSL_ERROR_ZERO_RETURN || reason == SOCKET_PEER_CLOSED_E) return 0U;
        return explain(count, "reading");
    }

    Status write(Bytes data) override {
        if (data.empty()) return {};
        const int count = wolfSSL_write(ssl(), data.data(), signed_length(data));
        return count == signed_length(data) ? Status{} : explain(count, "writing");
    }

    Status shut_down() override {
        const int code = wolfSSL_shutdown(ssl());
        return code == WOLFSSL_FATAL_ERROR ? explain(code, "closing") : Status{};
    }

    Result<Owned<TlsSession>> take_session() override {
        if (!std::exchange(has_session_, false)) return Owned<TlsSession>();
        Session::Owner session(wolfSSL_get1_session(ssl()));
        EB_TRY(require(session != nullptr, "keeping the session", "the library has none"));
        return make_owned<Session>(std::move(session));
    }

    Status export_keys(std::string_view label, Bytes context, MutableBytes out) override {
        return check_success(wolfSSL_export_keying_material(
                                 ssl(), out.data(), out.size(), label.data(), label.size(),
                                 context.data(), context.size(), context.empty() ? 0 : 1),
                             "exporting keys");
    }

    TlsVersion version() override {
        return wolfSSL_GetVersion(ssl()) == WOLFSSL_TLSV1_3 ? TlsVersion::tls13 : TlsVersion::tls12;
    }

    std::string_view suite_name() override {
        const char* name = wolfSSL_get_cipher(ssl());
        return name == nullptr ? "" : name;
    }

    Text<15> peer_key_type() override {
        const WOLFSSL_X509& leaf = ssl_->peerCert;
        if (leaf.pubKeyOID == RSAk) return rsa_key_type({leaf.pubKey.buffer, leaf.pubKey.length});
        if (leaf.pubKeyOID != ECDSAk) return Text<15>(leaf.pubKeyOID == 0 ? "" : "other");
        switch (leaf.pkCurveOID) {
            case ECC_SECP256R1_OID: return Text<15>("p256");
            case ECC_SECP384R1_OID: return Text<15>("p384");
            case ECC_SECP521R1_OID: return Text<15>("p521");
            default: return Text<15>("another curve");
        }
    }

    std::size_t record_capacity() override {
        return static_cast<std::size_t>(std::max(wolfSSL_GetMaxOutputSize(ssl()), 0));
    }

private:
    WOLFSSL* ssl() { return ssl_.get(); }

    static Text<15> rsa_key_type(Bytes der) {
        word32 offset = 0;
        const std::uint8_t* number = nullptr;
        word32 modulus_size = 0;
        word32 exponent_size = 0;
        const int code = wc_RsaPublicKeyDecode_ex(der.data(), &offset, length(der), &number,
                                                  &modulus_size, &number, &exponent_size);
        return code == 0 ? Text<15>("rsa", modulus_size * 8) : Text<15>();  // It allocates.
    }

    Status expect_name(const char* name) {
        if (is_ipv4_address(name))
            return check_success(wolfSSL_check_ip_address(ssl(), name), kSettingUp);
        const auto size = static_cast<word16>(std::string_view(name).size());
        EB_TRY(check_success(wolfSSL_UseSNI(ssl(), WOLFSSL_SNI_HOST_NAME, name, size), kSettingUp));
        return check_success(wolfSSL_check_domain_name(ssl(), name), kSettingUp);
    }

    Status prepare_resumption(const TlsOptions& options) {
        if (options.use_tickets) EB_TRY(check_success(wolfSSL_UseSessionTicket(ssl()), kSettingUp));
        wolfSSL_set_SessionTicket_cb(ssl(), on_ticket, this);
        if (options.psk_without_key_exchange) {
            EB_TRY(check(wolfSSL_no_dhe_psk(ssl()), kSettingUp));
            // Or it would still generate a share, which no server can then use.
            EB_TRY(check_success(wolfSSL_NoKeyShares(ssl()), kSettingUp));
        }
        if (options.resume == nullptr) return {};
        // A session comes from the provider that it is given to.
        return check_success(
            wolfSSL_set_session(ssl(), static_cast<Session*>(options.resume)->get()),
            "offering the session");
    }

    static int on_ticket(WOLFSSL* /*ssl*/, const unsigned char* /*ticket*/, int /*size*/,
                         void* self) {
        static_cast<Connection*>(self)->has_session_ = true;
        return 0;
    }

    static int send(WOLFSSL* /*ssl*/, char* data, int size, void* pointer) {
        auto* self = static_cast<Connection*>(pointer);
        const Status sent = self->transport_->write(as_bytes(data, size));
        return sent ? size : self->remember(sent.error());
    }

    static int receive(WOLFSSL* /*ssl*/, char* buffer, int size, void* pointer) {
        auto* self = static_cast<Connection*>(pointer);
        const auto count = self->transport_->read(as_bytes(buffer, size));
        if (!count) return self->remember(count.error());
        return *count == 0 ? WOLFSSL_CBIO_ERR_CONN_CLOSE : static_cast<int>(*count);
    }

    static MutableBytes as_bytes(char* data, int size) {
        return {reinterpret_cast<std::uint8_t*>(data), static_cast<std::size_t>(size)};
    }

    // The library sees only that the transport failed; the reason waits here.
    int remember(const Error& error) {
        transport_error_ = error;
        return WOLFSSL_CBIO_ERR_GENERAL;
    }

    Error explain(int outcome, const char* step) {
        const int code = wolfSSL_get_error(ssl(), outcome);
        std::optional<Error> error = std::exchange(transport_error_, std::nullopt);
        // Failing to send our own alert must not hide what the alert was about.
        if (error && code == SOCKET_ERROR_E) {
            error->step = step;
            return *error;
        }
        if (code == SOCKET_ERROR_E || code == SOCKET_PEER_CLOSED_E)
            return failure(step, "the peer closed the connection", code);
        WOLFSSL_ALERT_HISTORY alerts{};
        wolfSSL_get_alert_history(ssl(), &alerts);
        if (code == VERSION_ERROR || alerts.last_rx.code == wolfssl_alert_protocol_version)
            return failure(step, kVersionRefused.data(), code);
        if (code == FATAL_ERROR)
            return failure(step, "the peer ended the connection with an alert",
                           alerts.last_rx.code);
        return translate(code, step);
    }

    TlsContext context_;
    FreedBy<WOLFSSL, wolfSSL_free> ssl_;
    Stream* transport_ = nullptr;
    std::optional<Error> transport_error_;
    bool has_session_ = false;
};

}  // namespace

Result<Owned<TlsConnection>> WolfSsl::tls_connection(const TlsOptions& options, Stream& transport) {
    if (options.is_server) return unsupported("wolfSSL is built as a client only");
    if (options.is_datagram) return unsupported("wolfSSL is built without DTLS");
    return make_set_up<Connection>(options, transport);
}

Result<Owned<TlsSession>> WolfSsl::load_tls_session(Bytes saved) {
    const std::uint8_t* next = saved.data();
    Session::Owner session(wolfSSL_d2i_SSL_SESSION(nullptr, &next, signed_length(saved)));
    EB_TRY(require(session != nullptr, "loading the session", "it is not one of wolfSSL's"));
    return make_owned<Session>(std::move(session));
}

}  // namespace espbench::crypto::wolf
