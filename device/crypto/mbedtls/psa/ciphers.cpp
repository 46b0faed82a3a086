// Ciphers and the AEAD modes. PSA keeps a key's bytes alone, so each message runs the key schedule.
#include "crypto/mbedtls/psa/support.hpp"

namespace espbench::crypto::mbed {
namespace {

constexpr psa_key_usage_t kBothWays = PSA_KEY_USAGE_ENCRYPT | PSA_KEY_USAGE_DECRYPT;

class PsaCipher final : public Cipher {
public:
    PsaCipher(const KeyPolicy& policy, Direction direction)
        : policy_(policy),
          set_up_(direction == Direction::encrypt ? psa_cipher_encrypt_setup
                                                  : psa_cipher_decrypt_setup) {}

    Status set_key(Bytes key) override { return key_.import(policy_, key); }

    Status apply(Bytes iv, Bytes input, MutableBytes output) override {
        constexpr const char* kStep = "applying a cipher";
        Operation<psa_cipher_operation_t, psa_cipher_abort> operation;
        EB_TRY(check(set_up_(operation, key_.id(), policy_.algorithm), kStep));
        if (policy_.algorithm != PSA_ALG_ECB_NO_PADDING)
            EB_TRY(check(psa_cipher_set_iv(operation, iv.data(), iv.size()), kStep));
        std::size_t size = 0;
        EB_TRY(check(psa_cipher_update(operation, input.data(), input.size(), output.data(),
                                       output.size(), &size),
                     kStep));
        const MutableBytes rest = output.subspan(size);
        return check(psa_cipher_finish(operation, rest.data(), rest.size(), &size), kStep);
    }

private:
    KeyPolicy policy_;
    decltype(&psa_cipher_encrypt_setup) set_up_;
    StoredKey key_;
};

// In parts, because the calls for a whole message want its tag right behind it.
class PsaAead final : public Aead {
public:
    Status set_up(AeadMode mode, Bytes key) {
        if (mode == AeadMode::chacha20_poly1305) {
            algorithm_ = PSA_ALG_CHACHA20_POLY1305;
            return key_.import({PSA_KEY_TYPE_CHACHA20, kBothWays, algorithm_}, key);
        }
        algorithm_ = mode == AeadMode::aes_gcm ? PSA_ALG_GCM : PSA_ALG_CCM;
        return key_.import({PSA_KEY_TYPE_AES, kBothWays, algorithm_}, key);
    }

    Status seal(const AeadMessage& m) override {
        AeadOperation operation;
        EB_TRY(check(psa_aead_encrypt_setup(operation, key_.id(), algorithm_), kStep));
        const MutableBytes rest = EB_TRY(feed(operation, m));
        std::size_t size = 0;
        std::size_t tag_size = 0;
        return check(psa_aead_finish(operation, rest.data(), rest.size(), &size, m.tag.data(),
                                     m.tag.size(), &tag_size),
                     kStep);
    }

    Status open(const AeadMessage& m) override {
        AeadOperation operation;
        EB_TRY(check(psa_aead_decrypt_setup(operation, key_.id(), algorithm_), kStep));
        const MutableBytes rest = EB_TRY(feed(operation, m));
        std::size_t size = 0;
        return check(
            psa_aead_verify(operation, rest.data(), rest.size(), &size, m.tag.data(), m.tag.size()),
            kStep);
    }

private:
    using AeadOperation = Operation<psa_aead_operation_t, psa_aead_abort>;
    static constexpr const char* kStep = "applying an AEAD mode";

    // Returns the part of the output that is still to be written.
    static Result<MutableBytes> feed(AeadOperation& operation, const AeadMessage& m) {
        EB_TRY(check(psa_aead_set_lengths(operation, m.header.size(), m.input.size()), kStep));
        EB_TRY(check(psa_aead_set_nonce(operation, m.nonce.data(), m.nonce.size()), kStep));
        EB_TRY(check(psa_aead_update_ad(operation, m.header.data(), m.header.size()), kStep));
        std::size_t size = 0;
        EB_TRY(check(psa_aead_update(operation, m.input.data(), m.input.size(), m.output.data(),
                                     m.output.size(), &size),
                     kStep));
        return m.output.subspan(size);
    }

    psa_algorithm_t algorithm_ = PSA_ALG_NONE;
    StoredKey key_;
};

}  // namespace

Result<Owned<Cipher>> MbedTls::cipher(CipherMode mode, Direction direction) {
    const auto make = [&](psa_key_type_t type, psa_algorithm_t algorithm) {
        return make_owned<PsaCipher>(KeyPolicy{type, kBothWays, algorithm}, direction);
    };
    switch (mode) {
        case CipherMode::aes_ecb: return make(PSA_KEY_TYPE_AES, PSA_ALG_ECB_NO_PADDING);
        case CipherMode::aes_cbc: return make(PSA_KEY_TYPE_AES, PSA_ALG_CBC_NO_PADDING);
        case CipherMode::aes_ctr: return make(PSA_KEY_TYPE_AES, PSA_ALG_CTR);
        case CipherMode::aes_cfb: return make(PSA_KEY_TYPE_AES, PSA_ALG_CFB);
        case CipherMode::chacha20: return make(PSA_KEY_TYPE_CHACHA20, PSA_ALG_STREAM_CIPHER);
        default: return kDropped;
    }
}

Result<Owned<Aead>> MbedTls::aead(AeadMode mode, Bytes key) {
    return make_set_up<PsaAead>(mode, key);
}

Status MbedTls::seal_once(AeadMode mode, Bytes key, const AeadMessage& message) {
    PsaAead aead;
    EB_TRY(aead.set_up(mode, key));
    return aead.seal(message);
}

}  // namespace espbench::crypto::mbed
