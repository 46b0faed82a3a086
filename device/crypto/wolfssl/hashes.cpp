// Hashes, and what is built on them: HMAC and key derivation.
#include <wolfssl/wolfcrypt/hash.h>
#include <wolfssl/wolfcrypt/hmac.h>
#include <wolfssl/wolfcrypt/pwdbased.h>

#include "crypto/wolfssl/provider.hpp"
#include "crypto/wolfssl/support.hpp"

namespace espbench::crypto::wolf {
namespace {

class AnyHasher final : public Hasher {
public:
    explicit AnyHasher(Hash hash) : type_(hash_type(hash)) {}
    ~AnyHasher() override { release(); }

    Status start() override {
        release();
        EB_TRY(check(wc_HashInit(&context_, type_), "hashing"));
        is_started_ = true;
        return {};
    }
    Status update(Bytes data) override {
        return check(wc_HashUpdate(&context_, type_, data.data(), length(data)), "hashing");
    }
    Status finish(MutableBytes digest) override {
        return check(wc_HashFinal(&context_, type_, digest.data()), "hashing");
    }

private:
    void release() {
        if (std::exchange(is_started_, false)) wc_HashFree(&context_, type_);
    }

    wc_HashType type_;
    wc_HashAlg context_{};
    bool is_started_ = false;
};

class AnyHmac final : public Mac {
public:
    explicit AnyHmac(Hash hash) : type_(hash_type(hash)) {}

    Status compute(Bytes key, Bytes message, MutableBytes tag) override {
        EB_TRY(check(wc_HmacSetKey(context_, type_, key.data(), length(key)), "HMAC"));
        EB_TRY(check(wc_HmacUpdate(context_, message.data(), length(message)), "HMAC"));
        return check(wc_HmacFinal(context_, tag.data()), "HMAC");
    }

private:
    wc_HashType type_;
    Object<Hmac, wc_HmacInit, wc_HmacFree> context_;
};

}  // namespace

Status WolfSsl::hash(Hash hash, Bytes message, MutableBytes digest) {
    return check(
        wc_Hash(hash_type(hash), message.data(), length(message), digest.data(), length(digest)),
        "hashing");
}

Result<Owned<Hasher>> WolfSsl::hasher(Hash hash) {
    return make_owned<AnyHasher>(hash);
}

Result<Owned<Mac>> WolfSsl::hmac(Hash hash) {
    return make_owned<AnyHmac>(hash);
}

Status WolfSsl::pbkdf2(const Pbkdf2Input& input, MutableBytes key) {
    return check(
        wc_PBKDF2(key.data(), input.password.data(), signed_length(input.password),
                  input.salt.data(), signed_length(input.salt), static_cast<int>(input.iterations),
                  signed_length(key), hash_type(input.hash)),
        "PBKDF2");
}

Status WolfSsl::hkdf_extract(Hash hash, Bytes salt, Bytes secret, MutableBytes prk) {
    return check(wc_HKDF_Extract(hash_type(hash), salt.data(), length(salt), secret.data(),
                                 length(secret), prk.data()),
                 "HKDF");
}

Status WolfSsl::hkdf_expand(Hash hash, Bytes prk, Bytes info, MutableBytes key) {
    return check(wc_HKDF_Expand(hash_type(hash), prk.data(), length(prk), info.data(), length(info),
                                key.data(), length(key)),
                 "HKDF");
}

}  // namespace espbench::crypto::wolf
