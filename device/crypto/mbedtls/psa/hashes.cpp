// Hashes, MACs and key derivation.
#include "crypto/mbedtls/psa/support.hpp"

namespace espbench::crypto::mbed {
namespace {

class PsaHasher final : public Hasher {
public:
    explicit PsaHasher(Hash hash) : algorithm_(psa_hash(hash)) {}

    Status start() override {
        psa_hash_abort(operation_);
        return check(psa_hash_setup(operation_, algorithm_), "hashing");
    }
    Status update(Bytes data) override {
        return check(psa_hash_update(operation_, data.data(), data.size()), "hashing");
    }
    Status finish(MutableBytes digest) override {
        std::size_t size = 0;
        return check(psa_hash_finish(operation_, digest.data(), digest.size(), &size), "hashing");
    }

private:
    psa_algorithm_t algorithm_;
    Operation<psa_hash_operation_t, psa_hash_abort> operation_;
};

// Keying a MAC means putting the key into the store.
class PsaMac final : public Mac {
public:
    PsaMac(psa_key_type_t type, psa_algorithm_t algorithm)
        : policy_{type, PSA_KEY_USAGE_SIGN_MESSAGE, algorithm} {}

    Status compute(Bytes key, Bytes message, MutableBytes tag) override {
        StoredKey stored;
        EB_TRY(stored.import(policy_, key));
        std::size_t size = 0;
        return check(psa_mac_compute(stored.id(), policy_.algorithm, message.data(), message.size(),
                                     tag.data(), tag.size(), &size),
                     "computing a MAC");
    }

private:
    KeyPolicy policy_;
};

class Derivation {
public:
    Status set_up(psa_algorithm_t algorithm) {
        return check(psa_key_derivation_setup(operation_, algorithm), kStep);
    }
    Status input(psa_key_derivation_step_t role, Bytes value) {
        return check(psa_key_derivation_input_bytes(operation_, role, value.data(), value.size()),
                     kStep);
    }
    Status input_cost(std::uint32_t cost) {
        return check(
            psa_key_derivation_input_integer(operation_, PSA_KEY_DERIVATION_INPUT_COST, cost),
            kStep);
    }
    Status output(MutableBytes key) {
        return check(psa_key_derivation_output_bytes(operation_, key.data(), key.size()), kStep);
    }

private:
    static constexpr const char* kStep = "deriving a key";

    Operation<psa_key_derivation_operation_t, psa_key_derivation_abort> operation_;
};

}  // namespace

Status MbedTls::hash(Hash hash, Bytes message, MutableBytes digest) {
    std::size_t size = 0;
    return check(psa_hash_compute(psa_hash(hash), message.data(), message.size(), digest.data(),
                                  digest.size(), &size),
                 "hashing");
}

Result<Owned<Hasher>> MbedTls::hasher(Hash hash) {
    return make_owned<PsaHasher>(hash);
}

Result<Owned<Mac>> MbedTls::hmac(Hash hash) {
    return make_owned<PsaMac>(PSA_KEY_TYPE_HMAC, PSA_ALG_HMAC(psa_hash(hash)));
}

Result<Owned<Mac>> MbedTls::aes_cmac() {
    return make_owned<PsaMac>(PSA_KEY_TYPE_AES, PSA_ALG_CMAC);
}

Status MbedTls::pbkdf2(const Pbkdf2Input& input, MutableBytes key) {
    Derivation derivation;
    EB_TRY(derivation.set_up(PSA_ALG_PBKDF2_HMAC(psa_hash(input.hash))));
    EB_TRY(derivation.input_cost(input.iterations));
    EB_TRY(derivation.input(PSA_KEY_DERIVATION_INPUT_SALT, input.salt));
    EB_TRY(derivation.input(PSA_KEY_DERIVATION_INPUT_PASSWORD, input.password));
    return derivation.output(key);
}

Status MbedTls::hkdf_extract(Hash hash, Bytes salt, Bytes secret, MutableBytes prk) {
    Derivation derivation;
    EB_TRY(derivation.set_up(PSA_ALG_HKDF_EXTRACT(psa_hash(hash))));
    EB_TRY(derivation.input(PSA_KEY_DERIVATION_INPUT_SALT, salt));
    EB_TRY(derivation.input(PSA_KEY_DERIVATION_INPUT_SECRET, secret));
    return derivation.output(prk);
}

Status MbedTls::hkdf_expand(Hash hash, Bytes prk, Bytes info, MutableBytes key) {
    Derivation derivation;
    EB_TRY(derivation.set_up(PSA_ALG_HKDF_EXPAND(psa_hash(hash))));
    EB_TRY(derivation.input(PSA_KEY_DERIVATION_INPUT_SECRET, prk));
    EB_TRY(derivation.input(PSA_KEY_DERIVATION_INPUT_INFO, info));
    return derivation.output(key);
}

}  // namespace espbench::crypto::mbed
