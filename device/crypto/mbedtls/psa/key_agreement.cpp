#include "crypto/mbedtls/psa/support.hpp"

namespace espbench::crypto::mbed {
namespace {

class Ecdh final : public KeyAgreement {
public:
    explicit Ecdh(const KeyPolicy& policy) : policy_(policy) {}

    Result<std::size_t> generate(MutableBytes public_value) override {
        EB_TRY(key_.generate(policy_));
        std::size_t size = 0;
        EB_TRY(
            check(psa_export_public_key(key_.id(), public_value.data(), public_value.size(), &size),
                  "generating a key share"));
        return size;
    }

    Status import_private(Bytes value) override { return key_.import(policy_, value); }

    Result<std::size_t> agree(Bytes peer_value, MutableBytes secret) override {
        std::size_t size = 0;
        EB_TRY(check(psa_raw_key_agreement(PSA_ALG_ECDH, key_.id(), peer_value.data(),
                                           peer_value.size(), secret.data(), secret.size(), &size),
                     "computing the shared secret"));
        return size;
    }

private:
    KeyPolicy policy_;
    StoredKey key_;
};

Result<Owned<KeyAgreement>> make_ecdh(psa_ecc_family_t family, std::size_t bits) {
    const auto type = static_cast<psa_key_type_t>(PSA_KEY_TYPE_ECC_KEY_PAIR(family));
    return make_owned<Ecdh>(KeyPolicy{type, PSA_KEY_USAGE_DERIVE, PSA_ALG_ECDH, bits});
}

}  // namespace

Result<Owned<KeyAgreement>> MbedTls::key_agreement(Group group) {
    switch (group) {
        case Group::p256: return make_ecdh(PSA_ECC_FAMILY_SECP_R1, 256);
        case Group::p384: return make_ecdh(PSA_ECC_FAMILY_SECP_R1, 384);
        case Group::p521: return make_ecdh(PSA_ECC_FAMILY_SECP_R1, 521);
        case Group::brainpool256: return make_ecdh(PSA_ECC_FAMILY_BRAINPOOL_P_R1, 256);
        case Group::x25519: return make_ecdh(PSA_ECC_FAMILY_MONTGOMERY, 255);
        default: return unsupported("Mbed TLS 4 has only the groups of RFC 7919");
    }
}

}  // namespace espbench::crypto::mbed
