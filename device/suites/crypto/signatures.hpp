// Signing and verifying, as the RSA, ECDSA and key generation cases share them.
#pragma once

#include <cstdint>

#include "core/bench.hpp"
#include "crypto/provider.hpp"
#include "suites/crypto/measurement_keys.hpp"

namespace espbench::suites {

inline constexpr std::size_t kMaxSignatureSize = 512;

struct SignatureCase {
    // Cold is the first use of a freshly loaded key, before the library has cached anything in it.
    enum class Warmth : std::uint8_t { warm, cold };

    const KeyPair& keys;
    crypto::SignatureScheme scheme;
    crypto::Hash hash;
    Bytes openssl_signature;  // Of digest_for(hash).
    Warmth warmth = Warmth::warm;
};

Status measure_sign(Bench& bench, crypto::Provider& provider, const SignatureCase& subject);
Status measure_verify(Bench& bench, crypto::Provider& provider, const SignatureCase& subject);

// Whether `key` accepts the signature for the digest, and refuses it for another.
Status expect_signature(crypto::Key& key, crypto::SignatureScheme scheme, crypto::Hash hash,
                        Bytes signature);

}  // namespace espbench::suites
