#include "protocols/eap/peer.hpp"

#include <algorithm>

#include "protocols/eap/fragment_stream.hpp"
#include "protocols/eap/tunnel.hpp"
#include "protocols/eap/wire.hpp"

namespace espbench::eap {
namespace {

using crypto::TlsConnection;
using crypto::TlsVersion;

constexpr Type outer_type(Method method) {
    if (method == Method::tls) return Type::tls;
    return method == Method::peap_mschapv2 ? Type::peap : Type::ttls;
}

Status check_options(const PeerOptions& options) {
    constexpr const char* kStep = "setting up EAP";
    static_assert(kMaxNameSize == 253);
    EB_TRY(require(!options.tls.trusted.empty() && options.tls.server_name != nullptr &&
                       !options.tls.skip_verification,
                   kStep, "the server's CA and name are required"));
    return require(std::max({options.identity.size(), options.account.user.size(),
                             options.account.password.size()}) <= kMaxNameSize,
                   kStep, "an identity, user name or password may have 253 bytes at most");
}

// Returns whether a session was resumed, which shows in that no certificate is due.
Result<bool> shake_hands(TlsConnection& tls, FragmentStream& transport,
                         TlsConnection::StateObserver on_step) {
    bool is_resumed = true;
    const Status shaken = tls.handshake([&](std::string_view state) {
        if (state == "server_certificate") is_resumed = false;
        on_step(state);
    });
    // Our alert tells the server's log why we leave (RFC 5216 §2.1.3).
    if (!shaken && transport.has_output()) static_cast<void>(transport.take_turn());
    EB_TRY(shaken);
    return is_resumed;
}

Status run_ttls(Tunnel& tunnel, TlsConnection& tls, FragmentStream& transport,
                crypto::Provider& provider, const PeerOptions& options) {
    // TLS 1.3 ends with our flight, and hostapd drops data that comes along with it.
    if (transport.has_output()) EB_TRY(transport.take_turn());
    if (options.method == Method::ttls_pap) return run_ttls_pap(tunnel, options.account);
    TtlsChallenge challenge{};
    EB_TRY(tls.export_keys("ttls challenge", {}, challenge));
    return run_ttls_mschapv2(tunnel, provider, options.account, challenge);
}

Status run_inner(TlsConnection& tls, FragmentStream& transport, crypto::Provider& provider,
                 const PeerOptions& options, bool is_resumed) {
    Tunnel tunnel(tls);
    const Type type = outer_type(options.method);
    if (type == Type::peap) return run_peap(tunnel, provider, options.account, is_resumed);
    if (type == Type::ttls && !is_resumed)
        return run_ttls(tunnel, tls, transport, provider, options);
    EB_TRY(tunnel.await_success());
    return require(
        type != Type::tls || tls.version() != TlsVersion::tls13 || tunnel.has_success_indication(),
        nullptr, "the server left out TLS 1.3's protected success indication");
}

// RFC 5216 §2.3, RFC 5281 §8 and RFC 9190 §2.3. In TLS 1.3 the bytes depend on how many are asked
// for, so the unused EMSK is exported too.
Result<Msk> derive_msk(TlsConnection& tls, Type type) {
    std::array<std::uint8_t, 2 * Msk{}.size()> material{};
    if (tls.version() == TlsVersion::tls13) {
        const std::array context{static_cast<std::uint8_t>(type)};
        EB_TRY(tls.export_keys("EXPORTER_EAP_TLS_Key_Material", context, material));
    } else {
        EB_TRY(tls.export_keys(
            type == Type::ttls ? "ttls keying material" : "client EAP encryption", {}, material));
    }
    Msk msk{};
    std::copy_n(material.begin(), msk.size(), msk.begin());
    return msk;
}

}  // namespace

Result<Authenticated> authenticate(crypto::Provider& provider, Carrier& carrier,
                                   const PeerOptions& options,
                                   TlsConnection::StateObserver on_step) {
    on_step("setup");
    EB_TRY(check_options(options));
    const Type type = outer_type(options.method);
    // On the heap for its packet buffer: stack is the scarcer of the two.
    const auto conversation = EB_TRY(make_owned<Conversation>(carrier, options.identity, type));
    FragmentStream transport(*conversation);
    const auto tls = EB_TRY(provider.tls_connection(options.tls, transport));

    on_step("identity");
    EB_TRY(during("sending the identity", transport.open()));
    Authenticated result;
    result.is_resumed = EB_TRY(shake_hands(*tls, transport, on_step));

    on_step("inner");
    const char* step = type == Type::tls ? "awaiting the verdict" : "inner authentication";
    EB_TRY(during(step, run_inner(*tls, transport, provider, options, result.is_resumed)));
    EB_TRY(require(transport.has_succeeded(), step, "the server closed the tunnel"));

    on_step("keys");
    result.msk = EB_TRY(derive_msk(*tls, type));
    result.version = tls->version();
    result.suite = tls->suite_name();
    result.server_key_type = tls->peer_key_type();
    result.naks = conversation->naks();
    if (options.keep_session) result.session = EB_TRY(tls->take_session());
    return result;
}

}  // namespace espbench::eap
