#include "crypto/wolfssl/support.hpp"

#include <array>

#include <wolfssl/error-ssl.h>
#include <wolfssl/ssl.h>
#include <wolfssl/wolfcrypt/wolfmath.h>

#include "core/port.hpp"

namespace espbench::crypto::wolf {

Error translate(int code, const char* step) {
    switch (code) {
        case MEMORY_E:
        case MEMORY_ERROR:
        case MP_MEM: return {step, "out of memory", code, Error::Kind::out_of_memory};
        case NOT_COMPILED_IN:
            return {step, "the algorithm is compiled out of wolfSSL", code,
                    Error::Kind::unsupported};
        case ASN_AFTER_DATE_E: return failure(step, "a certificate has expired", code);
        case ASN_BEFORE_DATE_E:
            return failure(step, "a certificate is not valid yet; is the clock set?", code);
        case ASN_NO_SIGNER_E:
            return failure(step, "the chain does not lead to the trusted CA", code);
        case DOMAIN_NAME_MISMATCH:
        case IPADDR_MISMATCH: return failure(step, "the certificate is for another name", code);
        default:
            return failure(step, wolfSSL_ERR_reason_error_string(static_cast<unsigned long>(code)),
                           code);
    }
}

wc_HashType hash_type(Hash hash) {
    static constexpr std::array kTypes{
        WC_HASH_TYPE_MD5,    WC_HASH_TYPE_SHA,    WC_HASH_TYPE_SHA224,  WC_HASH_TYPE_SHA256,
        WC_HASH_TYPE_SHA384, WC_HASH_TYPE_SHA512, WC_HASH_TYPE_SHA3_256};
    static_assert(kTypes.size() == static_cast<std::size_t>(Hash::sha3_256) + 1);
    return kTypes[static_cast<std::size_t>(hash)];
}

Result<WC_RNG*> generator() {
    static WC_RNG drbg;
    static bool is_seeded = false;
    if (!is_seeded) EB_TRY(check(wc_InitRng(&drbg), "seeding the generator"));
    is_seeded = true;
    return &drbg;
}

}  // namespace espbench::crypto::wolf

int espbench_wolfssl_seed(unsigned char* out, unsigned int size) {
    return espbench::port::entropy({out, size}) ? 0 : RNG_FAILURE_E;
}
