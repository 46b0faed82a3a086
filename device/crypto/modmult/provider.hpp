#pragma once

#include "crypto/provider.hpp"

namespace espbench::crypto::modmult {

// X25519, Ed25519 and P-256, with each field product on the RSA unit (docs/rsa-unit.md). It is for
// measuring and not for production: it has had no audit, and it wipes no secret.
class Modmult : public Provider {
public:
    [[nodiscard]] std::string_view name() const override;
    // It says what does the products: the unit, or its stand-in.
    [[nodiscard]] std::string_view version() const override;

    Result<Owned<KeyAgreement>> key_agreement(Group group) override;
    Result<Owned<MessageKey>> message_key(MessageScheme scheme) override;
    Result<Owned<Key>> load_private_key(Bytes der) override;
    Result<Owned<Key>> load_public_key(Bytes der) override;
};

}  // namespace espbench::crypto::modmult
