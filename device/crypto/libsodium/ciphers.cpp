// ChaCha20 and Poly1305, apart and together.
#include "crypto/libsodium/provider.hpp"
#include "crypto/libsodium/support.hpp"

namespace espbench::crypto::sodium {
namespace {

constexpr const char* kKeying = "setting the key";
using ChaChaKey = std::array<std::uint8_t, crypto_stream_chacha20_ietf_KEYBYTES>;

class ChaCha20 final : public Cipher {
public:
    Status set_key(Bytes key) override { return keep(key, key_, kKeying); }
    Status apply(Bytes iv, Bytes input, MutableBytes output) override {
        return check(crypto_stream_chacha20_ietf_xor(output.data(), input.data(), input.size(),
                                                     iv.data(), key_.data()),
                     "ChaCha20");
    }

private:
    ChaChaKey key_{};
};

class Poly1305 final : public Mac {
public:
    Status compute(Bytes key, Bytes message, MutableBytes tag) override {
        EB_TRY(require_size(key, crypto_onetimeauth_poly1305_KEYBYTES, kKeying));
        return check(
            crypto_onetimeauth_poly1305(tag.data(), message.data(), message.size(), key.data()),
            "Poly1305");
    }
};

class ChaChaPoly final : public Aead {
public:
    Status set_up(Bytes key) { return keep(key, key_, kKeying); }
    Status seal(const AeadMessage& m) override {
        return check(crypto_aead_chacha20poly1305_ietf_encrypt_detached(
                         m.output.data(), m.tag.data(), nullptr, m.input.data(), m.input.size(),
                         m.header.data(), m.header.size(), nullptr, m.nonce.data(), key_.data()),
                     "sealing");
    }
    Status open(const AeadMessage& m) override {
        return check(crypto_aead_chacha20poly1305_ietf_decrypt_detached(
                         m.output.data(), nullptr, m.input.data(), m.input.size(), m.tag.data(),
                         m.header.data(), m.header.size(), m.nonce.data(), key_.data()),
                     "opening");
    }

private:
    ChaChaKey key_{};
};

}  // namespace

Result<Owned<Mac>> Libsodium::poly1305() {
    return make_owned<Poly1305>();
}

Result<Owned<Cipher>> Libsodium::cipher(CipherMode mode, Direction /*direction*/) {
    if (mode != CipherMode::chacha20) return kAbsent;
    return make_owned<ChaCha20>();
}

Result<Owned<Aead>> Libsodium::aead(AeadMode mode, Bytes key) {
    if (mode != AeadMode::chacha20_poly1305) return kAbsent;
    return make_set_up<ChaChaPoly>(key);
}

Status Libsodium::seal_once(AeadMode mode, Bytes key, const AeadMessage& message) {
    if (mode != AeadMode::chacha20_poly1305) return kAbsent;
    ChaChaPoly aead;
    EB_TRY(aead.set_up(key));
    return aead.seal(message);
}

}  // namespace espbench::crypto::sodium
