// Ciphers, and what is built on them: CMAC, Poly1305 and the AEAD modes.
#include <algorithm>
#include <array>

#include <mbedtls/aes.h>
#include <mbedtls/ccm.h>
#include <mbedtls/chachapoly.h>
#include <mbedtls/cmac.h>
#include <mbedtls/error.h>
#include <mbedtls/gcm.h>

#include "crypto/mbedtls/provider.hpp"
#include "crypto/mbedtls/support.hpp"

namespace espbench::crypto::mbed {
namespace {

constexpr std::size_t kAesBlock = 16;

unsigned bits_in(Bytes key) {
    return static_cast<unsigned>(key.size() * 8);
}

Status check_aes_key(int code, Bytes key) {
    if (code == MBEDTLS_ERR_PLATFORM_FEATURE_UNSUPPORTED && bits_in(key) == 192) {
        return unsupported("this chip's AES unit has no 192-bit keys");
    }
    return check(code, "setting the AES key");
}

int aes_direction(Direction direction) {
    return direction == Direction::encrypt ? MBEDTLS_AES_ENCRYPT : MBEDTLS_AES_DECRYPT;
}

class Aes final : public Cipher {
public:
    Aes(CipherMode mode, Direction direction) : mode_(mode), direction_(aes_direction(direction)) {}

    Status set_key(Bytes key) override {
        // The stream modes run the cipher forwards in both directions.
        const bool inverse = direction_ == MBEDTLS_AES_DECRYPT &&
                             (mode_ == CipherMode::aes_ecb || mode_ == CipherMode::aes_cbc);
        return check_aes_key(inverse ? mbedtls_aes_setkey_dec(context_, key.data(), bits_in(key))
                                     : mbedtls_aes_setkey_enc(context_, key.data(), bits_in(key)),
                             key);
    }

    Status apply(Bytes iv, Bytes input, MutableBytes output) override {
        return check(mode_ == CipherMode::aes_ecb ? apply_ecb(input, output)
                                                  : apply_chained(iv, input, output),
                     "AES");
    }

private:
    int apply_ecb(Bytes input, MutableBytes output) {
        int code = 0;
        for (std::size_t at = 0; at < input.size() && code == 0; at += kAesBlock) {
            code = mbedtls_aes_crypt_ecb(context_, direction_, &input[at], &output[at]);
        }
        return code;
    }

    int apply_chained(Bytes iv, Bytes input, MutableBytes output) {
        std::array<std::uint8_t, kAesBlock> chain{};
        std::ranges::copy(iv.first<kAesBlock>(), chain.begin());
        std::size_t offset = 0;
        if (mode_ == CipherMode::aes_cbc) {
            return mbedtls_aes_crypt_cbc(context_, direction_, input.size(), chain.data(),
                                         input.data(), output.data());
        }
        if (mode_ == CipherMode::aes_cfb) {
            return mbedtls_aes_crypt_cfb128(context_, direction_, input.size(), &offset,
                                            chain.data(), input.data(), output.data());
        }
        std::array<std::uint8_t, kAesBlock> keystream{};
        return mbedtls_aes_crypt_ctr(context_, input.size(), &offset, chain.data(),
                                     keystream.data(), input.data(), output.data());
    }

    Context<mbedtls_aes_context, mbedtls_aes_init, mbedtls_aes_free> context_;
    CipherMode mode_;
    int direction_;
};

class AesXts final : public Cipher {
public:
    explicit AesXts(Direction direction) : direction_(aes_direction(direction)) {}

    Status set_key(Bytes key) override {
        return check_aes_key(direction_ == MBEDTLS_AES_ENCRYPT
                                 ? mbedtls_aes_xts_setkey_enc(context_, key.data(), bits_in(key))
                                 : mbedtls_aes_xts_setkey_dec(context_, key.data(), bits_in(key)),
                             key);
    }
    Status apply(Bytes iv, Bytes input, MutableBytes output) override {
        return check(mbedtls_aes_crypt_xts(context_, direction_, input.size(), iv.data(),
                                           input.data(), output.data()),
                     "AES-XTS");
    }

private:
    Context<mbedtls_aes_xts_context, mbedtls_aes_xts_init, mbedtls_aes_xts_free> context_;
    int direction_;
};

#if defined(MBEDTLS_CHACHA20_C)
class ChaCha20 final : public Cipher {
public:
    Status set_key(Bytes key) override {
        return check(mbedtls_chacha20_setkey(context_, key.data()), "ChaCha20");
    }
    Status apply(Bytes iv, Bytes input, MutableBytes output) override {
        EB_TRY(check(mbedtls_chacha20_starts(context_, iv.data(), 0), "ChaCha20"));
        return check(mbedtls_chacha20_update(context_, input.size(), input.data(), output.data()),
                     "ChaCha20");
    }

private:
    Context<mbedtls_chacha20_context, mbedtls_chacha20_init, mbedtls_chacha20_free> context_;
};
#endif

#if defined(MBEDTLS_CMAC_C)
class AesCmac final : public Mac {
public:
    // The one-call form, because keying a context a second time leaks its state.
    Status compute(Bytes key, Bytes message, MutableBytes tag) override {
        const mbedtls_cipher_info_t* aes = mbedtls_cipher_info_from_values(
            MBEDTLS_CIPHER_ID_AES, static_cast<int>(bits_in(key)), MBEDTLS_MODE_ECB);
        return check(mbedtls_cipher_cmac(aes, key.data(), bits_in(key), message.data(),
                                         message.size(), tag.data()),
                     "CMAC");
    }
};
#endif

#if defined(MBEDTLS_POLY1305_C)
class Poly1305 final : public Mac {
public:
    Status compute(Bytes key, Bytes message, MutableBytes tag) override {
        return check(mbedtls_poly1305_mac(key.data(), message.data(), message.size(), tag.data()),
                     "Poly1305");
    }
};
#endif

#if defined(MBEDTLS_GCM_C)
class AesGcm final : public Aead {
public:
    Status set_up(Bytes key) {
        return check_aes_key(
            mbedtls_gcm_setkey(context_, MBEDTLS_CIPHER_ID_AES, key.data(), bits_in(key)), key);
    }
    Status seal(const AeadMessage& m) override {
        return check(
            mbedtls_gcm_crypt_and_tag(context_, MBEDTLS_GCM_ENCRYPT, m.input.size(), m.nonce.data(),
                                      m.nonce.size(), m.header.data(), m.header.size(),
                                      m.input.data(), m.output.data(), m.tag.size(), m.tag.data()),
            "AES-GCM");
    }
    Status open(const AeadMessage& m) override {
        return check(
            mbedtls_gcm_auth_decrypt(context_, m.input.size(), m.nonce.data(), m.nonce.size(),
                                     m.header.data(), m.header.size(), m.tag.data(), m.tag.size(),
                                     m.input.data(), m.output.data()),
            "AES-GCM");
    }

private:
    Context<mbedtls_gcm_context, mbedtls_gcm_init, mbedtls_gcm_free> context_;
};
#endif

#if defined(MBEDTLS_CCM_C)
class AesCcm final : public Aead {
public:
    Status set_up(Bytes key) {
        return check_aes_key(
            mbedtls_ccm_setkey(context_, MBEDTLS_CIPHER_ID_AES, key.data(), bits_in(key)), key);
    }
    Status seal(const AeadMessage& m) override {
        return check(
            mbedtls_ccm_encrypt_and_tag(context_, m.input.size(), m.nonce.data(), m.nonce.size(),
                                        m.header.data(), m.header.size(), m.input.data(),
                                        m.output.data(), m.tag.data(), m.tag.size()),
            "AES-CCM");
    }
    Status open(const AeadMessage& m) override {
        return check(
            mbedtls_ccm_auth_decrypt(context_, m.input.size(), m.nonce.data(), m.nonce.size(),
                                     m.header.data(), m.header.size(), m.input.data(),
                                     m.output.data(), m.tag.data(), m.tag.size()),
            "AES-CCM");
    }

private:
    Context<mbedtls_ccm_context, mbedtls_ccm_init, mbedtls_ccm_free> context_;
};
#endif

#if defined(MBEDTLS_CHACHAPOLY_C)
class ChaChaPoly final : public Aead {
public:
    Status set_up(Bytes key) {
        return check(mbedtls_chachapoly_setkey(context_, key.data()), "ChaCha20-Poly1305");
    }
    Status seal(const AeadMessage& m) override {
        return check(mbedtls_chachapoly_encrypt_and_tag(
                         context_, m.input.size(), m.nonce.data(), m.header.data(), m.header.size(),
                         m.input.data(), m.output.data(), m.tag.data()),
                     "ChaCha20-Poly1305");
    }
    Status open(const AeadMessage& m) override {
        return check(mbedtls_chachapoly_auth_decrypt(context_, m.input.size(), m.nonce.data(),
                                                     m.header.data(), m.header.size(), m.tag.data(),
                                                     m.input.data(), m.output.data()),
                     "ChaCha20-Poly1305");
    }

private:
    Context<mbedtls_chachapoly_context, mbedtls_chachapoly_init, mbedtls_chachapoly_free> context_;
};
#endif

// Calls `use` with the class that implements `mode`.
template <class Outcome>
Outcome with_aead_class(AeadMode mode, const auto& use) {
#if defined(MBEDTLS_GCM_C)
    if (mode == AeadMode::aes_gcm) return use(std::type_identity<AesGcm>{});
#endif
#if defined(MBEDTLS_CCM_C)
    if (mode == AeadMode::aes_ccm) return use(std::type_identity<AesCcm>{});
#endif
#if defined(MBEDTLS_CHACHAPOLY_C)
    if (mode == AeadMode::chacha20_poly1305) return use(std::type_identity<ChaChaPoly>{});
#endif
    return kCompiledOut;
}

}  // namespace

Result<Owned<Cipher>> MbedTls::cipher(CipherMode mode, Direction direction) {
    if (mode == CipherMode::aes_xts) return make_owned<AesXts>(direction);
    if (mode != CipherMode::chacha20) return make_owned<Aes>(mode, direction);
#if defined(MBEDTLS_CHACHA20_C)
    return make_owned<ChaCha20>();
#else
    return kCompiledOut;
#endif
}

Result<Owned<Mac>> MbedTls::aes_cmac() {
#if defined(MBEDTLS_CMAC_C)
    return make_owned<AesCmac>();
#else
    return kCompiledOut;
#endif
}

Result<Owned<Mac>> MbedTls::poly1305() {
#if defined(MBEDTLS_POLY1305_C)
    return make_owned<Poly1305>();
#else
    return kCompiledOut;
#endif
}

Result<Owned<Aead>> MbedTls::aead(AeadMode mode, Bytes key) {
    return with_aead_class<Result<Owned<Aead>>>(
        mode, [&]<class Class>(std::type_identity<Class>) { return make_set_up<Class>(key); });
}

Status MbedTls::seal_once(AeadMode mode, Bytes key, const AeadMessage& message) {
    return with_aead_class<Status>(mode, [&]<class Class>(std::type_identity<Class>) -> Status {
        Class aead;
        EB_TRY(aead.set_up(key));
        return aead.seal(message);
    });
}

}  // namespace espbench::crypto::mbed
