#pragma once

#include "crypto/provider.hpp"

namespace espbench::crypto::mbed {

// Mbed TLS through the interface to which ESP-IDF attaches the accelerators. A build takes one of
// two folders: classic/ for 3.6, as in ESP-IDF 5, or psa/ for 4, as in ESP-IDF 6.
class MbedTls : public Provider {
public:
    MbedTls();

    [[nodiscard]] std::string_view name() const override;
    [[nodiscard]] std::string_view version() const override;
    [[nodiscard]] std::span<const BuildOption> options() const override;

    Status hash(Hash hash, Bytes message, MutableBytes digest) override;
    Result<Owned<Hasher>> hasher(Hash hash) override;

    Result<Owned<Mac>> hmac(Hash hash) override;
    Result<Owned<Mac>> aes_cmac() override;
    Result<Owned<Mac>> poly1305() override;

    Result<Owned<Cipher>> cipher(CipherMode mode, Direction direction) override;
    Result<Owned<Aead>> aead(AeadMode mode, Bytes key) override;
    Status seal_once(AeadMode mode, Bytes key, const AeadMessage& message) override;

    Result<Owned<Key>> load_private_key(Bytes der) override;
    Result<Owned<Key>> load_public_key(Bytes der) override;
    Result<Owned<Key>> generate_rsa_key(unsigned bits) override;
    Result<Owned<KeyAgreement>> key_agreement(Group group) override;

    Status pbkdf2(const Pbkdf2Input& input, MutableBytes key) override;
    Status hkdf_extract(Hash hash, Bytes salt, Bytes secret, MutableBytes prk) override;
    Status hkdf_expand(Hash hash, Bytes prk, Bytes info, MutableBytes key) override;

    Result<Owned<ChainVerifier>> chain_verifier() override;

    Result<Owned<Generator>> ctr_drbg(Bytes seed) override;

    Result<Owned<Calculation>> multiplication(Bytes left, Bytes right) override;
    Result<Owned<Calculation>> exponentiation(Bytes base, Bytes exponent,
                                              Bytes odd_modulus) override;

    Result<std::size_t> encode_base64(Bytes data, MutableBytes text) override;
    Result<std::size_t> decode_base64(Bytes text, MutableBytes data) override;

    Result<Owned<TlsConnection>> tls_connection(const TlsOptions& options,
                                                Stream& transport) override;
    Result<Owned<TlsSession>> load_tls_session(Bytes saved) override;
    Result<Owned<TlsSessionStore>> tls_session_store(TlsSessionStore::Kind kind) override;
};

}  // namespace espbench::crypto::mbed
