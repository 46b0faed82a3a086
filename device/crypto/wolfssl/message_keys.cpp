// Ed25519 and ML-DSA.
#include <array>

#include <wolfssl/wolfcrypt/ed25519.h>
#include <wolfssl/wolfcrypt/wc_mldsa.h>

#include "crypto/wolfssl/provider.hpp"
#include "crypto/wolfssl/support.hpp"

namespace espbench::crypto::wolf {
namespace {

constexpr const char* kDeriving = "deriving a key";
constexpr const char* kImporting = "importing a public key";

class Ed25519 final : public MessageKey {
public:
    Status derive(Bytes seed, MutableBytes public_key) override {
        EB_TRY(check(wc_ed25519_import_private_only(seed.data(), length(seed), key_), kDeriving));
        EB_TRY(
            check(wc_ed25519_make_public(key_, public_key.data(), length(public_key)), kDeriving));
        return import_public(public_key);
    }

    Status import_public(Bytes public_key) override {
        return check(wc_ed25519_import_public(public_key.data(), length(public_key), key_),
                     kImporting);
    }

    Status sign(Bytes message, MutableBytes signature) override {
        word32 size = length(signature);
        return check(
            wc_ed25519_sign_msg(message.data(), length(message), signature.data(), &size, key_),
            "signing");
    }

    Status verify(Bytes message, Bytes signature) override {
        int is_valid = 0;
        EB_TRY(check(wc_ed25519_verify_msg(signature.data(), length(signature), message.data(),
                                           length(message), &is_valid, key_),
                     "verifying"));
        return require_valid(is_valid);
    }

private:
    Object<ed25519_key, wc_ed25519_init_ex, wc_ed25519_free> key_;
};

class MlDsa44 final : public MessageKey {
public:
    Status set_up() {
        return check(wc_MlDsaKey_SetParams(key_, WC_ML_DSA_44), "choosing ML-DSA-44");
    }

    Status derive(Bytes seed, MutableBytes public_key) override {
        EB_TRY(check(wc_MlDsaKey_MakeKeyFromSeed(key_, seed.data()), kDeriving));
        word32 size = length(public_key);
        return check(wc_MlDsaKey_ExportPubRaw(key_, public_key.data(), &size), kDeriving);
    }

    Status import_public(Bytes public_key) override {
        return check(wc_MlDsaKey_ImportPubRaw(key_, public_key.data(), length(public_key)),
                     kImporting);
    }

    Status sign(Bytes message, MutableBytes signature) override {
        // FIPS 204's deterministic variant.
        static constexpr std::array<std::uint8_t, 32> kNoRandomness{};
        word32 size = length(signature);
        return check(
            wc_MlDsaKey_SignCtxWithSeed(key_, nullptr, 0, signature.data(), &size, message.data(),
                                        length(message), kNoRandomness.data()),
            "signing");
    }

    Status verify(Bytes message, Bytes signature) override {
        int is_valid = 0;
        EB_TRY(check(wc_MlDsaKey_VerifyCtx(key_, signature.data(), length(signature), nullptr, 0,
                                           message.data(), length(message), &is_valid),
                     "verifying"));
        return require_valid(is_valid);
    }

private:
    Object<wc_MlDsaKey, wc_MlDsaKey_Init, wc_MlDsaKey_Free> key_;
};

}  // namespace

Result<Owned<MessageKey>> WolfSsl::message_key(MessageScheme scheme) {
    if (scheme == MessageScheme::ed25519) return make_owned<Ed25519>();
    return make_set_up<MlDsa44>();
}

}  // namespace espbench::crypto::wolf
