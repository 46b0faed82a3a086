// The thin interface between the cases and a crypto library. An adapter overrides what its library
// has; the rest answers "unsupported", which becomes a skipped row.
//
// Outputs have exactly the size that the algorithm produces, unless a function returns a size.
// Input and output are the same memory or do not overlap. Hashes, MACs and ciphers may be used
// from any task, one task to an object; all that draws random numbers belongs to the main task.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "core/bytes.hpp"
#include "core/owned.hpp"
#include "core/result.hpp"
#include "core/target.hpp"
#include "crypto/algorithms.hpp"
#include "crypto/tls.hpp"

namespace espbench::crypto {

// A hash in parts. Between finish() and the next start() it holds no hardware engine.
class Hasher : public Interface {
public:
    virtual Status start() = 0;
    virtual Status update(Bytes data) = 0;
    virtual Status finish(MutableBytes digest) = 0;
};

// Keyed anew for each message, so that between messages it holds no hardware engine.
class Mac : public Interface {
public:
    virtual Status compute(Bytes key, Bytes message, MutableBytes tag) = 0;
};

class Cipher : public Interface {
public:
    virtual Status set_key(Bytes key) = 0;
    // One whole message. `iv` has 16 bytes; 12 for ChaCha20, which starts at block 0; none for ECB.
    virtual Status apply(Bytes iv, Bytes input, MutableBytes output) = 0;
};

struct AeadMessage {
    std::span<const std::uint8_t, kNonceSize> nonce;
    Bytes header;  // Authenticated, not encrypted.
    Bytes input;
    MutableBytes output;
    std::span<std::uint8_t, kTagSize> tag;  // Written by seal(), read by open().
};

class Aead : public Interface {
public:
    virtual Status seal(const AeadMessage& message) = 0;
    virtual Status open(const AeadMessage& message) = 0;
};

struct Digest {
    Hash hash;
    Bytes value;
};

// An RSA or elliptic-curve key. ECDSA signatures are DER; PSS salts are as long as the digest.
class Key : public Interface {
public:
    virtual Result<std::size_t> sign(SignatureScheme scheme, Digest digest, MutableBytes out) = 0;
    virtual Status verify(SignatureScheme scheme, Digest digest, Bytes signature) = 0;
    // RSA-OAEP with SHA-256.
    virtual Result<std::size_t> encrypt(Bytes plaintext, MutableBytes out) = 0;
    virtual Result<std::size_t> decrypt(Bytes ciphertext, MutableBytes out) = 0;
};

// A key of a MessageScheme. Signing is deterministic.
class MessageKey : public Interface {
public:
    // One of these two comes first. Public keys are raw, as their standards encode them.
    virtual Status derive(Bytes seed, MutableBytes public_key) = 0;
    virtual Status import_public(Bytes public_key) = 0;

    virtual Status sign(Bytes message, MutableBytes signature) = 0;
    virtual Status verify(Bytes message, Bytes signature) = 0;
};

// One side of one key encapsulation. The caller brings the randomness, so answers can be known.
class Kem : public Interface {
public:
    virtual Status generate(Bytes seed, MutableBytes public_key) = 0;
    // After generate(). A forged ciphertext is no error: it gives another secret.
    virtual Status decapsulate(Bytes ciphertext, MutableBytes secret) = 0;

    virtual Status encapsulate(Bytes public_key, Bytes randomness, MutableBytes ciphertext,
                               MutableBytes secret) = 0;
};

// One side of one Diffie-Hellman exchange. Values are encoded as in TLS 1.3 key shares.
class KeyAgreement : public Interface {
public:
    virtual Result<std::size_t> generate(MutableBytes public_value) = 0;
    // In place of generate(): a known private value, big-endian, or as in RFC 7748 for X25519.
    virtual Status import_private(Bytes private_value) = 0;
    virtual Result<std::size_t> agree(Bytes peer_value, MutableBytes secret) = 0;
};

// A certificate chain, leaf first, and the anchor that it should lead to. Both are DER.
class ChainVerifier : public Interface {
public:
    virtual Status add_certificate(Bytes der) = 0;
    virtual Status add_anchor(Bytes der) = 0;
    // Signatures and dates, and the leaf's name unless `hostname` is null.
    virtual Status verify(const char* hostname) = 0;
};

class Generator : public Interface {
public:
    virtual Status generate(MutableBytes out) = 0;
};

// Big-number arithmetic on operands that are already loaded. Numbers are big-endian.
class Calculation : public Interface {
public:
    virtual Status run() = 0;
    // Writes the result, padded with leading zeros, and forgets it.
    virtual Status take_result(MutableBytes out) = 0;
};

struct Pbkdf2Input {
    Hash hash;
    Bytes password;
    Bytes salt;
    std::uint32_t iterations;
};

class Provider : public Interface {
public:
    [[nodiscard]] virtual std::string_view name() const = 0;
    [[nodiscard]] virtual std::string_view version() const = 0;
    [[nodiscard]] virtual std::span<const BuildOption> options() const { return {}; }

    virtual Status hash(Hash /*hash*/, Bytes /*message*/, MutableBytes /*digest*/) {
        return kAbsent;
    }
    virtual Result<Owned<Hasher>> hasher(Hash /*hash*/) { return kAbsent; }

    virtual Result<Owned<Mac>> hmac(Hash /*hash*/) { return kAbsent; }
    virtual Result<Owned<Mac>> aes_cmac() { return kAbsent; }
    virtual Result<Owned<Mac>> poly1305() { return kAbsent; }

    virtual Result<Owned<Cipher>> cipher(CipherMode /*mode*/, Direction /*direction*/) {
        return kAbsent;
    }
    virtual Result<Owned<Aead>> aead(AeadMode /*mode*/, Bytes /*key*/) { return kAbsent; }
    // Builds a context on the stack, keys it, seals and frees it.
    virtual Status seal_once(AeadMode /*mode*/, Bytes /*key*/, const AeadMessage& /*message*/) {
        return kAbsent;
    }

    // PKCS#8 and SubjectPublicKeyInfo, both DER. The key is cold: nothing is precomputed.
    virtual Result<Owned<Key>> load_private_key(Bytes /*der*/) { return kAbsent; }
    virtual Result<Owned<Key>> load_public_key(Bytes /*der*/) { return kAbsent; }
    virtual Result<Owned<Key>> generate_rsa_key(unsigned /*bits*/) { return kAbsent; }
    virtual Result<Owned<KeyAgreement>> key_agreement(Group /*group*/) { return kAbsent; }
    virtual Result<Owned<MessageKey>> message_key(MessageScheme /*scheme*/) { return kAbsent; }
    virtual Result<Owned<Kem>> mlkem768() { return kAbsent; }

    virtual Status pbkdf2(const Pbkdf2Input& /*input*/, MutableBytes /*key*/) { return kAbsent; }
    virtual Status hkdf_extract(Hash /*hash*/, Bytes /*salt*/, Bytes /*secret*/,
                                MutableBytes /*prk*/) {
        return kAbsent;
    }
    virtual Status hkdf_expand(Hash /*hash*/, Bytes /*prk*/, Bytes /*info*/, MutableBytes /*key*/) {
        return kAbsent;
    }

    virtual Result<Owned<ChainVerifier>> chain_verifier() { return kAbsent; }

    // SP 800-90A's CTR_DRBG with AES-256 and the derivation function. The seed has 48 bytes.
    virtual Result<Owned<Generator>> ctr_drbg(Bytes /*seed*/) { return kAbsent; }

    virtual Result<Owned<Calculation>> multiplication(Bytes /*left*/, Bytes /*right*/) {
        return kAbsent;
    }
    // What depends on the modulus alone is computed once, in the first run.
    virtual Result<Owned<Calculation>> exponentiation(Bytes /*base*/, Bytes /*exponent*/,
                                                      Bytes /*odd_modulus*/) {
        return kAbsent;
    }

    // RFC 4648 §4, padded, on one line. The text's buffer needs a byte to spare, for a terminator.
    virtual Result<std::size_t> encode_base64(Bytes /*data*/, MutableBytes /*text*/) {
        return kAbsent;
    }
    // In a time that does not depend on the data.
    virtual Result<std::size_t> decode_base64(Bytes /*text*/, MutableBytes /*data*/) {
        return kAbsent;
    }

    // Parses the credentials and allocates the record buffers. Nothing is sent yet.
    virtual Result<Owned<TlsConnection>> tls_connection(const TlsOptions& /*options*/,
                                                        Stream& /*transport*/) {
        return unsupported("this library has no TLS");
    }
    virtual Result<Owned<TlsSession>> load_tls_session(Bytes /*saved*/) { return kAbsent; }
    virtual Result<Owned<TlsSessionStore>> tls_session_store(TlsSessionStore::Kind /*kind*/) {
        return unsupported("this library is built with no TLS server");
    }

protected:
    static constexpr Error kAbsent = unsupported("this library does not have the algorithm");
};

// The libraries that are built in. The first is the default.
std::span<Provider* const> providers();

}  // namespace espbench::crypto
