// X25519, Ed25519 and ML-KEM.
#include "core/port.hpp"
#include "crypto/libsodium/provider.hpp"
#include "crypto/libsodium/support.hpp"

namespace espbench::crypto::sodium {
namespace {

constexpr const char* kGenerating = "generating a key";

class X25519 final : public KeyAgreement {
public:
    Result<std::size_t> generate(MutableBytes public_value) override {
        EB_TRY(require(public_value.size() >= kX25519Size, kGenerating, "the buffer is too small"));
        randombytes_buf(private_.data(), private_.size());
        EB_TRY(check(crypto_scalarmult_curve25519_base(public_value.data(), private_.data()),
                     kGenerating));
        return kX25519Size;
    }

    Status import_private(Bytes value) override {
        return keep(value, private_, "importing a private value");
    }

    Result<std::size_t> agree(Bytes peer_value, MutableBytes secret) override {
        constexpr const char* kStep = "computing the shared secret";
        EB_TRY(require_size(peer_value, kX25519Size, kStep));
        EB_TRY(require(secret.size() >= kX25519Size, kStep, "the buffer is too small"));
        EB_TRY(
            check(crypto_scalarmult_curve25519(secret.data(), private_.data(), peer_value.data()),
                  kStep));
        return kX25519Size;
    }

private:
    std::array<std::uint8_t, kX25519Size> private_{};
};

class Ed25519 final : public MessageKey {
public:
    Status derive(Bytes seed, MutableBytes public_key) override {
        EB_TRY(require_size(seed, crypto_sign_ed25519_SEEDBYTES, kGenerating));
        EB_TRY(
            check(crypto_sign_ed25519_seed_keypair(public_key.data(), private_.data(), seed.data()),
                  kGenerating));
        return import_public(public_key);
    }

    Status import_public(Bytes public_key) override {
        return keep(public_key, public_, "importing a public key");
    }

    Status sign(Bytes message, MutableBytes signature) override {
        return check(crypto_sign_ed25519_detached(signature.data(), nullptr, message.data(),
                                                  message.size(), private_.data()),
                     "signing");
    }

    Status verify(Bytes message, Bytes signature) override {
        EB_TRY(require_size(signature, crypto_sign_ed25519_BYTES, "verifying"));
        return check(crypto_sign_ed25519_verify_detached(signature.data(), message.data(),
                                                         message.size(), public_.data()),
                     "verifying");
    }

private:
    std::array<std::uint8_t, crypto_sign_ed25519_SECRETKEYBYTES> private_{};
    std::array<std::uint8_t, crypto_sign_ed25519_PUBLICKEYBYTES> public_{};
};

class MlKem768 final : public Kem {
public:
    Status generate(Bytes seed, MutableBytes public_key) override {
        EB_TRY(require_size(seed, mlkem768::kKeySeedSize, kGenerating));
        return check(
            crypto_kem_mlkem768_seed_keypair(public_key.data(), private_.data(), seed.data()),
            kGenerating);
    }

    Status decapsulate(Bytes ciphertext, MutableBytes secret) override {
        EB_TRY(require_size(ciphertext, mlkem768::kCiphertextSize, "decapsulating"));
        return check(crypto_kem_mlkem768_dec(secret.data(), ciphertext.data(), private_.data()),
                     "decapsulating");
    }

    Status encapsulate(Bytes public_key, Bytes randomness, MutableBytes ciphertext,
                       MutableBytes secret) override {
        EB_TRY(require_size(public_key, mlkem768::kPublicKeySize, "encapsulating"));
        EB_TRY(require_size(randomness, mlkem768::kMessageSize, "encapsulating"));
        return check(crypto_kem_mlkem768_enc_deterministic(ciphertext.data(), secret.data(),
                                                           public_key.data(), randomness.data()),
                     "encapsulating");
    }

private:
    std::array<std::uint8_t, crypto_kem_mlkem768_SECRETKEYBYTES> private_{};
};

}  // namespace

Result<Owned<KeyAgreement>> Libsodium::key_agreement(Group group) {
    if (group != Group::x25519) return kAbsent;
    return make_owned<X25519>();
}

Result<Owned<MessageKey>> Libsodium::message_key(MessageScheme scheme) {
    if (scheme != MessageScheme::ed25519) return kAbsent;
    return make_owned<Ed25519>();
}

Result<Owned<Kem>> Libsodium::mlkem768() {
    // It keeps its matrices on the stack, and an overflow can hang a chip without a word.
    constexpr std::size_t kStackNeeded = 22 * 1024;
    if (port::stack_room() < kStackNeeded)
        return unsupported("libsodium's ML-KEM needs 22 KiB of free stack");
    return make_owned<MlKem768>();
}

}  // namespace espbench::crypto::sodium
