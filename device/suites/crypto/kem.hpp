// An ML-KEM-768 exchange on fixed randomness, as the KEM cases and the hybrid recipe share it.
#pragma once

#include <array>
#include <cstdint>

#include "core/bench.hpp"
#include "crypto/provider.hpp"

namespace espbench::suites {

// Large: make it with make_set_up(), which runs the exchange up to the ciphertext.
struct KemExchange {
    using Secret = std::array<std::uint8_t, crypto::mlkem768::kSecretSize>;

    Status set_up(crypto::Provider& provider);
    Status generate();
    Status encapsulate();
    Status decapsulate();
    // Says that what the ciphertext hides is secret.
    Status declare_message(Bench& bench);

    // Each holds its step's answer against OpenSSL's.
    Status check_public_key();
    Status check_encapsulation();
    Status check_decapsulation();

    Owned<crypto::Kem> receiver;
    Owned<crypto::Kem> sender;
    std::array<std::uint8_t, crypto::mlkem768::kPublicKeySize> public_key{};
    std::array<std::uint8_t, crypto::mlkem768::kCiphertextSize> ciphertext{};
    Secret senders_secret{};
    Secret receivers_secret{};
};

}  // namespace espbench::suites
