// The names by which algorithms are asked of a provider.
#pragma once

#include <cstddef>
#include <cstdint>

namespace espbench::crypto {

enum class Hash : std::uint8_t { md5, sha1, sha224, sha256, sha384, sha512, sha3_256 };

inline constexpr std::size_t kMaxDigestSize = 64;

constexpr std::size_t digest_size(Hash hash) {
    switch (hash) {
        case Hash::md5: return 16;
        case Hash::sha1: return 20;
        case Hash::sha224: return 28;
        case Hash::sha384: return 48;
        case Hash::sha512: return 64;
        default: return 32;
    }
}

// The key's length chooses among the AES sizes. XTS takes two keys in one.
enum class CipherMode : std::uint8_t { aes_ecb, aes_cbc, aes_ctr, aes_cfb, aes_xts, chacha20 };
enum class Direction : std::uint8_t { encrypt, decrypt };

enum class AeadMode : std::uint8_t { aes_gcm, aes_ccm, chacha20_poly1305 };
inline constexpr std::size_t kNonceSize = 12;
// Of the AEAD modes, CMAC and Poly1305.
inline constexpr std::size_t kTagSize = 16;

enum class SignatureScheme : std::uint8_t { rsa_pkcs1, rsa_pss, ecdsa };

// modp2048 is group 14 of RFC 3526.
enum class Group : std::uint8_t { p256, p384, p521, brainpool256, x25519, modp2048 };
inline constexpr std::size_t kX25519Size = 32;

// These sign a whole message, and not its digest: RFC 8032 and FIPS 204, with no context string.
enum class MessageScheme : std::uint8_t { ed25519, mldsa44 };
inline constexpr std::size_t kSigningSeedSize = 32;

constexpr std::size_t public_key_size(MessageScheme scheme) {
    return scheme == MessageScheme::ed25519 ? 32 : 1312;
}

constexpr std::size_t signature_size(MessageScheme scheme) {
    return scheme == MessageScheme::ed25519 ? 64 : 2420;
}

// FIPS 203.
namespace mlkem768 {
inline constexpr std::size_t kKeySeedSize = 64;  // d, then z.
inline constexpr std::size_t kPublicKeySize = 1184;
inline constexpr std::size_t kMessageSize = 32;  // m, the randomness of an encapsulation.
inline constexpr std::size_t kCiphertextSize = 1088;
inline constexpr std::size_t kSecretSize = 32;
}  // namespace mlkem768

constexpr std::size_t base64_size(std::size_t bytes) {
    return (bytes + 2) / 3 * 4;
}

}  // namespace espbench::crypto
