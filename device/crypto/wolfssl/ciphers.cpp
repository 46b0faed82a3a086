// Ciphers, and what is built on them: CMAC, Poly1305 and the AEAD modes.
#include <algorithm>
#include <array>

#include <wolfssl/wolfcrypt/aes.h>
#include <wolfssl/wolfcrypt/chacha20_poly1305.h>
#include <wolfssl/wolfcrypt/cmac.h>

#include "crypto/wolfssl/provider.hpp"
#include "crypto/wolfssl/support.hpp"

namespace espbench::crypto::wolf {
namespace {

constexpr const char* kKeying = "setting the key";

using AesContext = Object<Aes, wc_AesInit, wc_AesFree>;

class AesCipher final : public Cipher {
public:
    AesCipher(CipherMode mode, Direction direction)
        : mode_(mode), encrypts_(direction == Direction::encrypt) {}

    Status set_key(Bytes key) override {
        // The stream modes run the cipher forwards in both directions.
        const bool inverse =
            !encrypts_ && (mode_ == CipherMode::aes_ecb || mode_ == CipherMode::aes_cbc);
        return check(wc_AesSetKey(context_, key.data(), length(key), nullptr,
                                  inverse ? AES_DECRYPTION : AES_ENCRYPTION),
                     kKeying);
    }

    Status apply(Bytes iv, Bytes input, MutableBytes output) override {
        if (mode_ == CipherMode::aes_ecb) return apply_ecb(input, output);
        EB_TRY(check(wc_AesSetIV(context_, iv.data()), "AES"));
        return check(function()(context_, output.data(), input.data(), length(input)), "AES");
    }

private:
    Status apply_ecb(Bytes input, MutableBytes output) {
        const auto apply_block = encrypts_ ? wc_AesEncryptDirect : wc_AesDecryptDirect;
        for (std::size_t at = 0; at < input.size(); at += WC_AES_BLOCK_SIZE)
            EB_TRY(check(apply_block(context_, &output[at], &input[at]), "AES"));
        return {};
    }

    [[nodiscard]] decltype(&wc_AesCtrEncrypt) function() const {
        switch (mode_) {
            case CipherMode::aes_cbc: return encrypts_ ? wc_AesCbcEncrypt : wc_AesCbcDecrypt;
            case CipherMode::aes_cfb: return encrypts_ ? wc_AesCfbEncrypt : wc_AesCfbDecrypt;
            default: return wc_AesCtrEncrypt;
        }
    }

    AesContext context_;
    CipherMode mode_;
    bool encrypts_;
};

class XtsCipher final : public Cipher {
public:
    explicit XtsCipher(Direction direction) : encrypts_(direction == Direction::encrypt) {}

    Status set_key(Bytes key) override {
        return check(wc_AesXtsSetKeyNoInit(context_, key.data(), length(key),
                                           encrypts_ ? AES_ENCRYPTION : AES_DECRYPTION),
                     kKeying);
    }
    Status apply(Bytes iv, Bytes input, MutableBytes output) override {
        const auto function = encrypts_ ? wc_AesXtsEncrypt : wc_AesXtsDecrypt;
        return check(
            function(context_, output.data(), input.data(), length(input), iv.data(), length(iv)),
            "AES-XTS");
    }

private:
    Object<XtsAes, wc_AesXtsInit, wc_AesXtsFree> context_;
    bool encrypts_;
};

class ChaChaCipher final : public Cipher {
public:
    Status set_key(Bytes key) override {
        return check(wc_Chacha_SetKey(&context_, key.data(), length(key)), kKeying);
    }
    Status apply(Bytes iv, Bytes input, MutableBytes output) override {
        EB_TRY(check(wc_Chacha_SetIV(&context_, iv.data(), 0), "ChaCha20"));
        return check(wc_Chacha_Process(&context_, output.data(), input.data(), length(input)),
                     "ChaCha20");
    }

private:
    ChaCha context_{};
};

class AesCmac final : public Mac {
public:
    Status compute(Bytes key, Bytes message, MutableBytes tag) override {
        word32 size = length(tag);
        return check(wc_AesCmacGenerate(tag.data(), &size, message.data(), length(message),
                                        key.data(), length(key)),
                     "CMAC");
    }
};

class Poly1305Mac final : public Mac {
public:
    Status compute(Bytes key, Bytes message, MutableBytes tag) override {
        EB_TRY(check(wc_Poly1305SetKey(&context_, key.data(), length(key)), kKeying));
        EB_TRY(check(wc_Poly1305Update(&context_, message.data(), length(message)), "Poly1305"));
        return check(wc_Poly1305Final(&context_, tag.data()), "Poly1305");
    }

private:
    Poly1305 context_{};
};

// GCM and CCM take the same arguments.
template <auto SetKey, auto Encrypt, auto Decrypt>
class AesAead final : public Aead {
public:
    Status set_up(Bytes key) { return check(SetKey(context_, key.data(), length(key)), kKeying); }
    Status seal(const AeadMessage& m) override { return check(apply(Encrypt, m), "sealing"); }
    Status open(const AeadMessage& m) override { return check(apply(Decrypt, m), "opening"); }

private:
    int apply(auto function, const AeadMessage& m) {
        return function(context_, m.output.data(), m.input.data(), length(m.input), m.nonce.data(),
                        kNonceSize, m.tag.data(), kTagSize, m.header.data(), length(m.header));
    }

    AesContext context_;
};

using AesGcm = AesAead<wc_AesGcmSetKey, wc_AesGcmEncrypt, wc_AesGcmDecrypt>;
using AesCcm = AesAead<wc_AesCcmSetKey, wc_AesCcmEncrypt, wc_AesCcmDecrypt>;

class ChaChaPoly final : public Aead {
public:
    Status set_up(Bytes key) {
        EB_TRY(require(key.size() == key_.size(), kKeying, "it has the wrong size"));
        std::ranges::copy(key, key_.begin());
        return {};
    }
    Status seal(const AeadMessage& m) override {
        return check(wc_ChaCha20Poly1305_Encrypt(key_.data(), m.nonce.data(), m.header.data(),
                                                 length(m.header), m.input.data(), length(m.input),
                                                 m.output.data(), m.tag.data()),
                     "sealing");
    }
    Status open(const AeadMessage& m) override {
        return check(wc_ChaCha20Poly1305_Decrypt(key_.data(), m.nonce.data(), m.header.data(),
                                                 length(m.header), m.input.data(), length(m.input),
                                                 m.tag.data(), m.output.data()),
                     "opening");
    }

private:
    std::array<std::uint8_t, CHACHA20_POLY1305_AEAD_KEYSIZE> key_{};
};

template <class Class>
Status seal_with(Bytes key, const AeadMessage& message) {
    Class aead;
    EB_TRY(aead.set_up(key));
    return aead.seal(message);
}

}  // namespace

Result<Owned<Cipher>> WolfSsl::cipher(CipherMode mode, Direction direction) {
    if (mode == CipherMode::aes_xts) return make_owned<XtsCipher>(direction);
    if (mode == CipherMode::chacha20) return make_owned<ChaChaCipher>();
    return make_owned<AesCipher>(mode, direction);
}

Result<Owned<Mac>> WolfSsl::aes_cmac() {
    return make_owned<AesCmac>();
}

Result<Owned<Mac>> WolfSsl::poly1305() {
    return make_owned<Poly1305Mac>();
}

Result<Owned<Aead>> WolfSsl::aead(AeadMode mode, Bytes key) {
    if (mode == AeadMode::aes_gcm) return make_set_up<AesGcm>(key);
    if (mode == AeadMode::aes_ccm) return make_set_up<AesCcm>(key);
    return make_set_up<ChaChaPoly>(key);
}

Status WolfSsl::seal_once(AeadMode mode, Bytes key, const AeadMessage& message) {
    if (mode == AeadMode::aes_gcm) return seal_with<AesGcm>(key, message);
    if (mode == AeadMode::aes_ccm) return seal_with<AesCcm>(key, message);
    return seal_with<ChaChaPoly>(key, message);
}

}  // namespace espbench::crypto::wolf
