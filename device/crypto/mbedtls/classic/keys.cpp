// RSA and ECDSA keys.
#include <mbedtls/rsa.h>

#include "crypto/mbedtls/provider.hpp"
#include "crypto/mbedtls/support.hpp"

namespace espbench::crypto::mbed {
namespace {

mbedtls_pk_type_t pk_type(SignatureScheme scheme) {
    switch (scheme) {
        case SignatureScheme::rsa_pkcs1: return MBEDTLS_PK_RSA;
        case SignatureScheme::rsa_pss: return MBEDTLS_PK_RSASSA_PSS;
        default: return MBEDTLS_PK_ECDSA;
    }
}

class PkKey final : public Key {
public:
    mbedtls_pk_context* context() { return context_; }

    Result<std::size_t> sign(SignatureScheme scheme, Digest digest, MutableBytes out) override {
        // The context remembers the padding of its last use.
        if (scheme == SignatureScheme::rsa_pkcs1) EB_TRY(set_padding(MBEDTLS_RSA_PKCS_V15));
        std::size_t size = 0;
        EB_TRY(check(mbedtls_pk_sign_ext(pk_type(scheme), context_, md_type(digest.hash),
                                         digest.value.data(), digest.value.size(), out.data(),
                                         out.size(), &size, random_bytes, nullptr),
                     "signing"));
        return size;
    }

    Status verify(SignatureScheme scheme, Digest digest, Bytes signature) override {
        if (scheme == SignatureScheme::rsa_pkcs1) EB_TRY(set_padding(MBEDTLS_RSA_PKCS_V15));
        const mbedtls_pk_rsassa_pss_options pss{md_type(digest.hash),
                                                static_cast<int>(digest.value.size())};
        return check(mbedtls_pk_verify_ext(pk_type(scheme),
                                           scheme == SignatureScheme::rsa_pss ? &pss : nullptr,
                                           context_, md_type(digest.hash), digest.value.data(),
                                           digest.value.size(), signature.data(), signature.size()),
                     "verifying");
    }

    Result<std::size_t> encrypt(Bytes plaintext, MutableBytes out) override {
        return apply_oaep(mbedtls_pk_encrypt, plaintext, out);
    }

    Result<std::size_t> decrypt(Bytes ciphertext, MutableBytes out) override {
        return apply_oaep(mbedtls_pk_decrypt, ciphertext, out);
    }

private:
    Status set_padding(int padding) {
        mbedtls_rsa_context* rsa = mbedtls_pk_rsa(*context_);
        EB_TRY(require(rsa != nullptr, "choosing the padding", "this is no RSA key"));
        const auto hash = padding == MBEDTLS_RSA_PKCS_V21 ? MBEDTLS_MD_SHA256 : MBEDTLS_MD_NONE;
        return check(mbedtls_rsa_set_padding(rsa, padding, hash), "choosing the padding");
    }

    Result<std::size_t> apply_oaep(decltype(mbedtls_pk_encrypt)* apply, Bytes in,
                                   MutableBytes out) {
        EB_TRY(set_padding(MBEDTLS_RSA_PKCS_V21));
        std::size_t size = 0;
        EB_TRY(check(apply(context_, in.data(), in.size(), out.data(), &size, out.size(),
                           random_bytes, nullptr),
                     "RSA-OAEP"));
        return size;
    }

    PkContext context_;
};

}  // namespace

Result<Owned<Key>> MbedTls::load_private_key(Bytes der) {
    auto key = EB_TRY(make_owned<PkKey>());
    EB_TRY(check(parse_private_key(key->context(), der), "loading a private key"));
    return key;
}

Result<Owned<Key>> MbedTls::load_public_key(Bytes der) {
    auto key = EB_TRY(make_owned<PkKey>());
    EB_TRY(check(mbedtls_pk_parse_public_key(key->context(), der.data(), der.size()),
                 "loading a public key"));
    return key;
}

Result<Owned<Key>> MbedTls::generate_rsa_key(unsigned bits) {
    constexpr int kPublicExponent = 65537;
    auto key = EB_TRY(make_owned<PkKey>());
    EB_TRY(check(mbedtls_pk_setup(key->context(), mbedtls_pk_info_from_type(MBEDTLS_PK_RSA)),
                 "generating an RSA key"));
    EB_TRY(check(mbedtls_rsa_gen_key(mbedtls_pk_rsa(*key->context()), random_bytes, nullptr, bits,
                                     kPublicExponent),
                 "generating an RSA key"));
    return key;
}

}  // namespace espbench::crypto::mbed
