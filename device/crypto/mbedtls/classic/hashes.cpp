// Hashes, and what is built on them: HMAC and key derivation.
#include <mbedtls/hkdf.h>
#include <mbedtls/pkcs5.h>

#include "crypto/mbedtls/provider.hpp"
#include "crypto/mbedtls/support.hpp"

namespace espbench::crypto::mbed {
namespace {

using MdContext = Context<mbedtls_md_context_t, mbedtls_md_init, mbedtls_md_free>;

class MdHasher final : public Hasher {
public:
    Status set_up(Hash hash) {
        return check(mbedtls_md_setup(context_, EB_TRY(md_info(hash)), 0), "setting up a hash");
    }
    Status start() override { return check(mbedtls_md_starts(context_), "hashing"); }
    Status update(Bytes data) override {
        return check(mbedtls_md_update(context_, data.data(), data.size()), "hashing");
    }
    Status finish(MutableBytes digest) override {
        return check(mbedtls_md_finish(context_, digest.data()), "hashing");
    }

private:
    MdContext context_;
};

class Hmac final : public Mac {
public:
    Status set_up(Hash hash) {
        return check(mbedtls_md_setup(context_, EB_TRY(md_info(hash)), 1), "setting up HMAC");
    }
    Status compute(Bytes key, Bytes message, MutableBytes tag) override {
        EB_TRY(check(mbedtls_md_hmac_starts(context_, key.data(), key.size()), "HMAC"));
        EB_TRY(check(mbedtls_md_hmac_update(context_, message.data(), message.size()), "HMAC"));
        return check(mbedtls_md_hmac_finish(context_, tag.data()), "HMAC");
    }

private:
    MdContext context_;
};

}  // namespace

Status MbedTls::hash(Hash hash, Bytes message, MutableBytes digest) {
    const mbedtls_md_info_t* info = EB_TRY(md_info(hash));
    return check(mbedtls_md(info, message.data(), message.size(), digest.data()), "hashing");
}

Result<Owned<Hasher>> MbedTls::hasher(Hash hash) {
    return make_set_up<MdHasher>(hash);
}

Result<Owned<Mac>> MbedTls::hmac(Hash hash) {
    return make_set_up<Hmac>(hash);
}

Status MbedTls::pbkdf2(const Pbkdf2Input& input, MutableBytes key) {
    EB_TRY(md_info(input.hash));
    return check(mbedtls_pkcs5_pbkdf2_hmac_ext(md_type(input.hash), input.password.data(),
                                               input.password.size(), input.salt.data(),
                                               input.salt.size(), input.iterations,
                                               static_cast<std::uint32_t>(key.size()), key.data()),
                 "PBKDF2");
}

#if defined(MBEDTLS_HKDF_C)
Status MbedTls::hkdf_extract(Hash hash, Bytes salt, Bytes secret, MutableBytes prk) {
    return check(mbedtls_hkdf_extract(EB_TRY(md_info(hash)), salt.data(), salt.size(),
                                      secret.data(), secret.size(), prk.data()),
                 "HKDF");
}

Status MbedTls::hkdf_expand(Hash hash, Bytes prk, Bytes info, MutableBytes key) {
    return check(mbedtls_hkdf_expand(EB_TRY(md_info(hash)), prk.data(), prk.size(), info.data(),
                                     info.size(), key.data(), key.size()),
                 "HKDF");
}
#else
Status MbedTls::hkdf_extract(Hash, Bytes, Bytes, MutableBytes) {
    return kCompiledOut;
}
Status MbedTls::hkdf_expand(Hash, Bytes, Bytes, MutableBytes) {
    return kCompiledOut;
}
#endif

}  // namespace espbench::crypto::mbed
