#include "crypto/wolfssl/tls_context.hpp"

#include <algorithm>
#include <array>

#include <wolfssl/wolfcrypt/asn.h>

namespace espbench::crypto::wolf {
namespace {

constexpr const char* kConfiguring = "configuring TLS";

WOLFSSL_METHOD* method_for(TlsVersion version) {
    if (version == TlsVersion::tls12) return wolfTLSv1_2_client_method();
    return version == TlsVersion::tls13 ? wolfTLSv1_3_client_method() : wolfTLS_client_method();
}

// The first of several DER certificates.
Result<Bytes> take_certificate(Bytes& all) {
    word32 header_size = 1;  // After the tag.
    int body_size = 0;
    EB_TRY(check(GetLength(all.data(), &header_size, &body_size, length(all)),
                 "parsing the CA certificate"));
    const Bytes first = all.first(header_size + static_cast<word32>(body_size));
    all = all.subspan(first.size());
    return first;
}

}  // namespace

Status TlsContext::set_up(const TlsOptions& options) {
    context_.reset(wolfSSL_CTX_new(method_for(options.version)));
    if (!context_) return out_of_memory(kConfiguring);
    wolfSSL_CTX_set_verify(
        get(), options.skip_verification ? WOLFSSL_VERIFY_NONE : WOLFSSL_VERIFY_PEER, nullptr);
    wolfSSL_CTX_set_session_cache_mode(get(), WOLFSSL_SESS_CACHE_NO_INTERNAL);
    if (!options.psk.empty()) EB_TRY(keep_psk(options));
    EB_TRY(pin_parameters(options));
    return load_certificates(options);
}

Status TlsContext::pin_parameters(const TlsOptions& options) {
    if (options.suite != TlsSuite::any) {
        const auto suite = big_endian<2>(static_cast<std::uint16_t>(options.suite));
        if (wolfSSL_CTX_set_cipher_list_bytes(get(), suite.data(), suite.size()) != WOLFSSL_SUCCESS)
            return unsupported("the cipher suite is compiled out of wolfSSL");
    }
    if (options.group == TlsGroup::any) return {};
    std::array groups{static_cast<int>(options.group), static_cast<int>(options.second_group)};
    const int count = options.second_group == TlsGroup::any ? 1 : 2;
    return check_success(wolfSSL_CTX_set_groups(get(), groups.data(), count), kConfiguring);
}

Status TlsContext::load_certificates(const TlsOptions& options) {
    const auto load = [&](auto function, Bytes der, const char* step) {
        return check_success(function(get(), der.data(), signed_length(der), WOLFSSL_FILETYPE_ASN1),
                             step);
    };
    for (Bytes rest = options.trusted; !rest.empty();) {
        const Bytes anchor = EB_TRY(take_certificate(rest));
        EB_TRY(load(wolfSSL_CTX_load_verify_buffer, anchor, "parsing the CA certificate"));
    }
    if (options.own_chain.empty()) return {};
    EB_TRY(load(wolfSSL_CTX_use_certificate_chain_buffer_format, options.own_chain,
                "parsing our certificate"));
    return load(wolfSSL_CTX_use_PrivateKey_buffer, options.own_key, "parsing our key");
}

Status TlsContext::keep_psk(const TlsOptions& options) {
    psk_ = EB_TRY(Buffer::copy_of(options.psk));
    psk_identity_ = EB_TRY(Buffer::zeroed(options.psk_identity.size() + 1));
    std::ranges::copy(bytes_of(options.psk_identity), psk_identity_.begin());
    wolfSSL_CTX_set_psk_client_callback(get(), give_psk);
    return check_success(wolfSSL_CTX_set_psk_callback_ctx(get(), this), kConfiguring);
}

// Returns the key's size, or 0 for none.
unsigned TlsContext::give_psk(WOLFSSL* ssl, const char* /*hint*/, char* identity,
                              unsigned identity_room, unsigned char* key, unsigned key_room) {
    const auto* self = static_cast<TlsContext*>(wolfSSL_get_psk_callback_ctx(ssl));
    if (self->psk_identity_.size() > identity_room || self->psk_.size() > key_room) return 0;
    std::ranges::copy(text_of(self->psk_identity_), identity);
    std::ranges::copy(self->psk_, key);
    return length(self->psk_);
}

}  // namespace espbench::crypto::wolf
