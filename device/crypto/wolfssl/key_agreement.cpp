// Diffie-Hellman in its three forms, and ML-KEM.
#include <algorithm>
#include <array>

#include <wolfssl/wolfcrypt/curve25519.h>
#include <wolfssl/wolfcrypt/dh.h>
#include <wolfssl/wolfcrypt/ecc.h>
#include <wolfssl/wolfcrypt/wc_mlkem.h>

#include "crypto/big_endian.hpp"
#include "crypto/wolfssl/provider.hpp"
#include "crypto/wolfssl/support.hpp"

namespace espbench::crypto::wolf {
namespace {

constexpr const char* kGenerating = "generating a key share";
constexpr const char* kImporting = "importing a private value";
constexpr const char* kAgreeing = "computing the shared secret";

// RFC 3526 §3.
constexpr auto kModp2048Prime = kHex<
    "ffffffffffffffffc90fdaa22168c234c4c6628b80dc1cd129024e088a67cc74020bbea63b139b22"
    "514a08798e3404ddef9519b3cd3a431b302b0a6df25f14374fe1356d6d51c245e485b576625e7ec6"
    "f44c42e9a637ed6b0bff5cb6f406b7edee386bfb5a899fa5ae9f24117c4b1fe649286651ece45b3d"
    "c2007cb8a163bf0598da48361c55d39a69163fa8fd24cf5f83655d23dca3ad961c62f356208552bb"
    "9ed529077096966d670c354e4abc9804f1746c08ca18217c32905e462e36ce3be39e772c180e8603"
    "9b2783a2ec07a28fb5c55df06f4c52c9de2bcbf6955817183995497cea956ae515d2261898fa0510"
    "15728e5a8aacaa68ffffffffffffffff">;

class Ecdh final : public KeyAgreement {
public:
    explicit Ecdh(int curve) : curve_(curve) {}

    Result<std::size_t> generate(MutableBytes public_value) override {
        EB_TRY(check(wc_ecc_make_key_ex(EB_TRY(generator()), 0, ours_, curve_), kGenerating));
        word32 size = length(public_value);
        EB_TRY(check(wc_ecc_export_x963(ours_, public_value.data(), &size), kGenerating));
        return size;
    }

    Status import_private(Bytes value) override {
        return check(
            wc_ecc_import_private_key_ex(value.data(), length(value), nullptr, 0, ours_, curve_),
            kImporting);
    }

    Result<std::size_t> agree(Bytes peer_value, MutableBytes secret) override {
        EB_TRY(check(wc_ecc_import_x963_ex(peer_value.data(), length(peer_value), peers_, curve_),
                     kAgreeing));
        EB_TRY(check(wc_ecc_set_rng(ours_, EB_TRY(generator())), kAgreeing));
        word32 size = length(secret);
        EB_TRY(check(wc_ecc_shared_secret(ours_, peers_, secret.data(), &size), kAgreeing));
        return size;
    }

private:
    using EccKey = Object<ecc_key, wc_ecc_init_ex, wc_ecc_free>;

    int curve_;
    EccKey ours_;
    EccKey peers_;
};

class X25519 final : public KeyAgreement {
public:
    Result<std::size_t> generate(MutableBytes public_value) override {
        EB_TRY(check(wc_curve25519_make_key(EB_TRY(generator()), CURVE25519_KEYSIZE, ours_),
                     kGenerating));
        word32 size = length(public_value);
        EB_TRY(check(wc_curve25519_export_public_ex(ours_, public_value.data(), &size, kOrder),
                     kGenerating));
        return size;
    }

    Status import_private(Bytes value) override {
        return check(wc_curve25519_import_private_ex(value.data(), length(value), ours_, kOrder),
                     kImporting);
    }

    Result<std::size_t> agree(Bytes peer_value, MutableBytes secret) override {
        EB_TRY(check(
            wc_curve25519_import_public_ex(peer_value.data(), length(peer_value), peers_, kOrder),
            kAgreeing));
#if defined(WOLFSSL_CURVE25519_BLINDING)
        EB_TRY(check(wc_curve25519_set_rng(ours_, EB_TRY(generator())), kAgreeing));
#endif
        word32 size = length(secret);
        EB_TRY(check(wc_curve25519_shared_secret_ex(ours_, peers_, secret.data(), &size, kOrder),
                     kAgreeing));
        return size;
    }

private:
    using CurveKey = Object<curve25519_key, wc_curve25519_init_ex, wc_curve25519_free>;
    static constexpr int kOrder = EC25519_LITTLE_ENDIAN;

    CurveKey ours_;
    CurveKey peers_;
};

class Modp2048 final : public KeyAgreement {
public:
    Status set_up() {
        constexpr std::uint8_t kGenerator = 2;
        constexpr int kIsKnownToBePrime = 1;
        return check(wc_DhSetCheckKey(group_, kModp2048Prime.data(), kSize, &kGenerator, 1, nullptr,
                                      0, kIsKnownToBePrime, nullptr),
                     "loading the group");
    }

    // The case asks for a full-length exponent. wolfCrypt's own choice is nine times shorter.
    Result<std::size_t> generate(MutableBytes public_value) override {
        EB_TRY(require(public_value.size() >= kSize, kGenerating, "the buffer is too small"));
        EB_TRY(
            check(wc_RNG_GenerateBlock(EB_TRY(generator()), exponent_.data(), kSize), kGenerating));
        exponent_[0] &= 0xfeU;  // Below the prime, which starts with 0xff.
        word32 size = kSize;
        EB_TRY(
            check(wc_DhGeneratePublic(group_, exponent_.data(), kSize, public_value.data(), &size),
                  kGenerating));
        return pad_with_zeros(public_value.first(kSize), size);
    }

    Status import_private(Bytes value) override {
        EB_TRY(require(value.size() <= kSize, kImporting, "it is too long"));
        std::ranges::copy(value, exponent_.begin());
        pad_with_zeros(exponent_, value.size());
        return {};
    }

    Result<std::size_t> agree(Bytes peer_value, MutableBytes secret) override {
        EB_TRY(require(secret.size() >= kSize, kAgreeing, "the buffer is too small"));
        word32 size = kSize;
        EB_TRY(check(wc_DhAgree(group_, secret.data(), &size, exponent_.data(), kSize,
                                peer_value.data(), length(peer_value)),
                     kAgreeing));
        return pad_with_zeros(secret.first(kSize), size);
    }

private:
    static constexpr word32 kSize = kModp2048Prime.size();

    Object<DhKey, wc_InitDhKey_ex, wc_FreeDhKey> group_;
    std::array<std::uint8_t, kSize> exponent_{};
};

void initialize_mlkem768(MlKemKey* key) {
    wc_MlKemKey_Init(key, WC_ML_KEM_768, nullptr, INVALID_DEVID);
}

class MlKem768 final : public Kem {
public:
    Status generate(Bytes seed, MutableBytes public_key) override {
        EB_TRY(check(wc_MlKemKey_MakeKeyWithRandom(key_, seed.data(), signed_length(seed)),
                     kGenerating));
        return check(wc_MlKemKey_EncodePublicKey(key_, public_key.data(), length(public_key)),
                     kGenerating);
    }

    Status decapsulate(Bytes ciphertext, MutableBytes secret) override {
        return check(
            wc_MlKemKey_Decapsulate(key_, secret.data(), ciphertext.data(), length(ciphertext)),
            "decapsulating");
    }

    Status encapsulate(Bytes public_key, Bytes randomness, MutableBytes ciphertext,
                       MutableBytes secret) override {
        EB_TRY(check(wc_MlKemKey_DecodePublicKey(key_, public_key.data(), length(public_key)),
                     "encapsulating"));
        return check(
            wc_MlKemKey_EncapsulateWithRandom(key_, ciphertext.data(), secret.data(),
                                              randomness.data(), signed_length(randomness)),
            "encapsulating");
    }

private:
    Context<MlKemKey, initialize_mlkem768, wc_MlKemKey_Free> key_;
};

}  // namespace

Result<Owned<KeyAgreement>> WolfSsl::key_agreement(Group group) {
    switch (group) {
        case Group::p256: return make_owned<Ecdh>(ECC_SECP256R1);
        case Group::p384: return make_owned<Ecdh>(ECC_SECP384R1);
        case Group::p521: return make_owned<Ecdh>(ECC_SECP521R1);
        case Group::brainpool256: return make_owned<Ecdh>(ECC_BRAINPOOLP256R1);
        case Group::x25519: return make_owned<X25519>();
        case Group::modp2048: return make_set_up<Modp2048>();
    }
    return kAbsent;
}

Result<Owned<Kem>> WolfSsl::mlkem768() {
    return make_owned<MlKem768>();
}

}  // namespace espbench::crypto::wolf
