// Hashes, and what is built on them: HMAC and HKDF.
#include "crypto/libsodium/provider.hpp"
#include "crypto/libsodium/support.hpp"

namespace espbench::crypto::sodium {
namespace {

template <class State, auto Start, auto Update, auto Finish>
class StateHasher final : public Hasher {
public:
    Status start() override { return check(Start(&state_), "hashing"); }
    Status update(Bytes data) override {
        return check(Update(&state_, data.data(), data.size()), "hashing");
    }
    Status finish(MutableBytes digest) override {
        return check(Finish(&state_, digest.data()), "hashing");
    }

private:
    State state_{};
};

using Sha256 = StateHasher<crypto_hash_sha256_state, crypto_hash_sha256_init,
                           crypto_hash_sha256_update, crypto_hash_sha256_final>;
using Sha512 = StateHasher<crypto_hash_sha512_state, crypto_hash_sha512_init,
                           crypto_hash_sha512_update, crypto_hash_sha512_final>;

template <class State, auto Start, auto Update, auto Finish>
class Hmac final : public Mac {
public:
    Status compute(Bytes key, Bytes message, MutableBytes tag) override {
        EB_TRY(check(Start(&state_, key.data(), key.size()), "HMAC"));
        EB_TRY(check(Update(&state_, message.data(), message.size()), "HMAC"));
        return check(Finish(&state_, tag.data()), "HMAC");
    }

private:
    State state_{};
};

using HmacSha256 = Hmac<crypto_auth_hmacsha256_state, crypto_auth_hmacsha256_init,
                        crypto_auth_hmacsha256_update, crypto_auth_hmacsha256_final>;
using HmacSha512 = Hmac<crypto_auth_hmacsha512_state, crypto_auth_hmacsha512_init,
                        crypto_auth_hmacsha512_update, crypto_auth_hmacsha512_final>;

}  // namespace

Status Libsodium::hash(Hash hash, Bytes message, MutableBytes digest) {
    const auto apply = [&](auto function) {
        return check(function(digest.data(), message.data(), message.size()), "hashing");
    };
    switch (hash) {
        case Hash::sha256: return apply(crypto_hash_sha256);
        case Hash::sha512: return apply(crypto_hash_sha512);
        case Hash::sha3_256: return apply(crypto_hash_sha3256);
        default: return kAbsent;
    }
}

Result<Owned<Hasher>> Libsodium::hasher(Hash hash) {
    if (hash == Hash::sha256) return make_owned<Sha256>();
    if (hash == Hash::sha512) return make_owned<Sha512>();
    return kAbsent;
}

Result<Owned<Mac>> Libsodium::hmac(Hash hash) {
    if (hash == Hash::sha256) return make_owned<HmacSha256>();
    if (hash == Hash::sha512) return make_owned<HmacSha512>();
    return kAbsent;
}

Status Libsodium::hkdf_extract(Hash hash, Bytes salt, Bytes secret, MutableBytes prk) {
    if (hash != Hash::sha256) return kAbsent;
    return check(crypto_kdf_hkdf_sha256_extract(prk.data(), salt.data(), salt.size(), secret.data(),
                                                secret.size()),
                 "HKDF");
}

Status Libsodium::hkdf_expand(Hash hash, Bytes prk, Bytes info, MutableBytes key) {
    if (hash != Hash::sha256) return kAbsent;
    EB_TRY(require_size(prk, crypto_kdf_hkdf_sha256_KEYBYTES, "HKDF"));
    return check(crypto_kdf_hkdf_sha256_expand(key.data(), key.size(), text_of(info).data(),
                                               info.size(), prk.data()),
                 "HKDF");
}

}  // namespace espbench::crypto::sodium
