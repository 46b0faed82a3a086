// RSA and ECDSA keys.
#include <algorithm>
#include <array>

#include <wolfssl/wolfcrypt/asn_public.h>
#include <wolfssl/wolfcrypt/ecc.h>
#include <wolfssl/wolfcrypt/hash.h>
#include <wolfssl/wolfcrypt/rsa.h>

#include "crypto/wolfssl/provider.hpp"
#include "crypto/wolfssl/support.hpp"

namespace espbench::crypto::wolf {
namespace {

constexpr const char* kLoading = "loading a key";

class Rsa final : public Key {
public:
    Status set_up(decltype(&wc_RsaPublicKeyDecode) decode, Bytes der) {
        word32 offset = 0;
        EB_TRY(check(decode(der.data(), &offset, key_, length(der)), kLoading));
        return check(wc_RsaSetRNG(key_, EB_TRY(generator())), kLoading);
    }

    Status set_up(unsigned bits) {
        return check(
            wc_MakeRsaKey(key_, static_cast<int>(bits), WC_RSA_EXPONENT, EB_TRY(generator())),
            "generating an RSA key");
    }

    Result<std::size_t> sign(SignatureScheme scheme, Digest digest, MutableBytes out) override {
        WC_RNG* const rng = EB_TRY(generator());
        if (scheme == SignatureScheme::rsa_pss) {
            const wc_HashType type = hash_type(digest.hash);
            return check_size(wc_RsaPSS_Sign(digest.value.data(), length(digest.value), out.data(),
                                             length(out), type, wc_hash2mgf(type), key_, rng),
                              "signing");
        }
        EB_TRY(require(scheme == SignatureScheme::rsa_pkcs1, "signing", "this is an RSA key"));
        Payload storage;
        const Bytes info = digest_info(digest, storage);
        return check_size(
            wc_RsaSSL_Sign(info.data(), length(info), out.data(), length(out), key_, rng),
            "signing");
    }

    Status verify(SignatureScheme scheme, Digest digest, Bytes signature) override {
        Payload payload;
        if (scheme == SignatureScheme::rsa_pss) {
            const wc_HashType type = hash_type(digest.hash);
            return check(wc_RsaPSS_VerifyCheck(signature.data(), length(signature), payload.data(),
                                               length(payload), digest.value.data(),
                                               length(digest.value), type, wc_hash2mgf(type), key_),
                         "verifying");
        }
        const std::size_t size =
            EB_TRY(check_size(wc_RsaSSL_Verify(signature.data(), length(signature), payload.data(),
                                               length(payload), key_),
                              "verifying"));
        Payload storage;
        return require_valid(
            std::ranges::equal(Bytes(payload).first(size), digest_info(digest, storage)) ? 1 : 0);
    }

    Result<std::size_t> encrypt(Bytes plaintext, MutableBytes out) override {
        return check_size(
            wc_RsaPublicEncrypt_ex(plaintext.data(), length(plaintext), out.data(), length(out),
                                   key_, EB_TRY(generator()), WC_RSA_OAEP_PAD, WC_HASH_TYPE_SHA256,
                                   WC_MGF1SHA256, nullptr, 0),
            "RSA-OAEP");
    }

    Result<std::size_t> decrypt(Bytes ciphertext, MutableBytes out) override {
        return check_size(wc_RsaPrivateDecrypt_ex(ciphertext.data(), length(ciphertext), out.data(),
                                                  length(out), key_, WC_RSA_OAEP_PAD,
                                                  WC_HASH_TYPE_SHA256, WC_MGF1SHA256, nullptr, 0),
                          "RSA-OAEP");
    }

private:
    // What lies inside the padding: a DigestInfo, or PSS's salt and hash.
    using Payload = std::array<std::uint8_t, 2 * kMaxDigestSize>;

    static Bytes digest_info(Digest digest, Payload& storage) {
        return Bytes(storage).first(wc_EncodeSignature(storage.data(), digest.value.data(),
                                                       length(digest.value),
                                                       wc_HashGetOID(hash_type(digest.hash))));
    }

    Object<RsaKey, wc_InitRsaKey_ex, wc_FreeRsaKey> key_;
};

class Ecdsa final : public Key {
public:
    Status set_up(decltype(&wc_EccPublicKeyDecode) decode, Bytes der) {
        word32 offset = 0;
        return check(decode(der.data(), &offset, key_, length(der)), kLoading);
    }

    Result<std::size_t> sign(SignatureScheme scheme, Digest digest, MutableBytes out) override {
        if (scheme != SignatureScheme::ecdsa) return kNotRsa;
        word32 size = length(out);
        EB_TRY(check(wc_ecc_sign_hash(digest.value.data(), length(digest.value), out.data(), &size,
                                      EB_TRY(generator()), key_),
                     "signing"));
        return size;
    }

    Status verify(SignatureScheme scheme, Digest digest, Bytes signature) override {
        if (scheme != SignatureScheme::ecdsa) return kNotRsa;
        int is_valid = 0;
        EB_TRY(check(wc_ecc_verify_hash(signature.data(), length(signature), digest.value.data(),
                                        length(digest.value), &is_valid, key_),
                     "verifying"));
        return require_valid(is_valid);
    }

    Result<std::size_t> encrypt(Bytes /*plaintext*/, MutableBytes /*out*/) override {
        return kNotRsa;
    }
    Result<std::size_t> decrypt(Bytes /*ciphertext*/, MutableBytes /*out*/) override {
        return kNotRsa;
    }

private:
    static constexpr Error kNotRsa = failure("using a key", "this is no RSA key");

    Object<ecc_key, wc_ecc_init_ex, wc_ecc_free> key_;
};

// wolfCrypt has a parser for each type of key, and none for both.
Result<Owned<Key>> load(Bytes der, decltype(&wc_RsaPublicKeyDecode) as_rsa,
                        decltype(&wc_EccPublicKeyDecode) as_ecdsa) {
    auto rsa = make_set_up<Rsa>(as_rsa, der);
    if (rsa || rsa.error().kind != Error::Kind::failed) return rsa;
    return make_set_up<Ecdsa>(as_ecdsa, der);
}

}  // namespace

Result<Owned<Key>> WolfSsl::load_private_key(Bytes der) {
    return load(der, wc_RsaPrivateKeyDecode, wc_EccPrivateKeyDecode);
}

Result<Owned<Key>> WolfSsl::load_public_key(Bytes der) {
    return load(der, wc_RsaPublicKeyDecode, wc_EccPublicKeyDecode);
}

Result<Owned<Key>> WolfSsl::generate_rsa_key(unsigned bits) {
    return make_set_up<Rsa>(bits);
}

}  // namespace espbench::crypto::wolf
