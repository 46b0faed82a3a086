#pragma once

#include "crypto/provider.hpp"

namespace espbench::crypto::sodium {

// libsodium's portable C. It has no RSA, NIST curves or TLS, and AES only on a PC's instructions.
class Libsodium : public Provider {
public:
    [[nodiscard]] std::string_view name() const override;
    [[nodiscard]] std::string_view version() const override;

    Status hash(Hash hash, Bytes message, MutableBytes digest) override;
    Result<Owned<Hasher>> hasher(Hash hash) override;
    Result<Owned<Mac>> hmac(Hash hash) override;
    Status hkdf_extract(Hash hash, Bytes salt, Bytes secret, MutableBytes prk) override;
    Status hkdf_expand(Hash hash, Bytes prk, Bytes info, MutableBytes key) override;

    Result<Owned<Mac>> poly1305() override;
    Result<Owned<Cipher>> cipher(CipherMode mode, Direction direction) override;
    Result<Owned<Aead>> aead(AeadMode mode, Bytes key) override;
    Status seal_once(AeadMode mode, Bytes key, const AeadMessage& message) override;

    Result<Owned<KeyAgreement>> key_agreement(Group group) override;
    Result<Owned<MessageKey>> message_key(MessageScheme scheme) override;
    Result<Owned<Kem>> mlkem768() override;

    Result<std::size_t> encode_base64(Bytes data, MutableBytes text) override;
    Result<std::size_t> decode_base64(Bytes text, MutableBytes data) override;
};

}  // namespace espbench::crypto::sodium
