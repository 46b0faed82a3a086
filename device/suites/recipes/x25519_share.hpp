// Our side of an X25519 exchange with a fixed peer, as the key exchange recipes share it.
#pragma once

#include <array>
#include <cstdint>

#include "crypto/provider.hpp"
#include "suites/crypto/answers.hpp"
#include "suites/crypto/measurement_keys.hpp"

namespace espbench::suites {

class X25519Share {
public:
    using Value = std::array<std::uint8_t, crypto::kX25519Size>;

    explicit X25519Share(crypto::Provider& provider) : provider_(provider) {}

    Status renew() {
        public_value = secret = {};
        ours_ = nullptr;
        ours_ = EB_TRY(provider_.key_agreement(crypto::Group::x25519));
        return {};
    }

    Status generate_and_agree() {
        EB_TRY(ours_->generate(public_value));
        EB_TRY(ours_->agree(kX25519Share.public_value, secret));
        return {};
    }

    // What the peer makes of a public value.
    Result<Value> peers_secret(Bytes value) {
        const auto peer = EB_TRY(provider_.key_agreement(crypto::Group::x25519));
        EB_TRY(peer->import_private(kX25519Share.private_value));
        Value agreed{};
        EB_TRY(peer->agree(value, agreed));
        return agreed;
    }

    // The peer judges our secret, once it has given OpenSSL's for its own two values.
    Status check() {
        EB_TRY(expect_known_input("crypto.ecdh.x25519",
                                  EB_TRY(peers_secret(kX25519Share.public_value))));
        return expect_equal(secret, EB_TRY(peers_secret(public_value)));
    }

    Value public_value{};
    Value secret{};

private:
    crypto::Provider& provider_;
    Owned<crypto::KeyAgreement> ours_;
};

}  // namespace espbench::suites
