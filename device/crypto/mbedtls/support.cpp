#include "crypto/mbedtls/support.hpp"

#include <algorithm>
#include <array>

#include <mbedtls/asn1.h>
#include <mbedtls/cipher.h>
#include <mbedtls/ecp.h>
#include <mbedtls/error.h>
#include <mbedtls/ssl.h>

namespace espbench::crypto::mbed {
namespace {

// A code is the sum of a high-level part and a low-level one, either of which may be zero.
bool is_any_of(int code, std::initializer_list<int> parts) {
    const int low = -static_cast<int>(static_cast<unsigned>(-code) & 0x7fU);
    return std::ranges::any_of(parts, [&](int part) { return part == low || part == code - low; });
}

const char* words_for([[maybe_unused]] int code) {
#if defined(MBEDTLS_ERROR_C)
    if (const char* words = mbedtls_high_level_strerr(code)) return words;
    if (const char* words = mbedtls_low_level_strerr(code)) return words;
#endif
    return "Mbed TLS reports an error";
}

}  // namespace

Error translate(int code, const char* step) {
    if (is_any_of(code, {MBEDTLS_ERR_MPI_ALLOC_FAILED, MBEDTLS_ERR_ASN1_ALLOC_FAILED,
                         MBEDTLS_ERR_CIPHER_ALLOC_FAILED, MBEDTLS_ERR_ECP_ALLOC_FAILED,
                         MBEDTLS_ERR_MD_ALLOC_FAILED, MBEDTLS_ERR_PK_ALLOC_FAILED,
                         MBEDTLS_ERR_X509_ALLOC_FAILED, MBEDTLS_ERR_SSL_ALLOC_FAILED})) {
        return {step, "out of memory", code, Error::Kind::out_of_memory};
    }
    if (is_any_of(code, {MBEDTLS_ERR_PLATFORM_FEATURE_UNSUPPORTED})) {
        return {step, "this chip's accelerator cannot do it", code, Error::Kind::unsupported};
    }
    if (is_any_of(code,
                  {MBEDTLS_ERR_ECP_FEATURE_UNAVAILABLE, MBEDTLS_ERR_PK_UNKNOWN_NAMED_CURVE})) {
        return {step, "the curve is compiled out of Mbed TLS", code, Error::Kind::unsupported};
    }
    return failure(step, words_for(code), code);
}

mbedtls_md_type_t md_type(Hash hash) {
    constexpr std::array kTypes{MBEDTLS_MD_MD5,     MBEDTLS_MD_SHA1,   MBEDTLS_MD_SHA224,
                                MBEDTLS_MD_SHA256,  MBEDTLS_MD_SHA384, MBEDTLS_MD_SHA512,
                                MBEDTLS_MD_SHA3_256};
    static_assert(kTypes.size() == static_cast<std::size_t>(Hash::sha3_256) + 1);
    return kTypes[static_cast<std::size_t>(hash)];
}

Result<const mbedtls_md_info_t*> md_info(Hash hash) {
    const mbedtls_md_info_t* info = mbedtls_md_info_from_type(md_type(hash));
    if (info == nullptr) return kCompiledOut;
    return info;
}

const char* explain_verification(std::uint32_t flags) {
    const auto has = [&](std::uint32_t flag) { return (flags & flag) != 0; };
    if (has(MBEDTLS_X509_BADCERT_EXPIRED)) return "a certificate has expired";
    if (has(MBEDTLS_X509_BADCERT_FUTURE))
        return "a certificate is not valid yet; is the clock set?";
    if (has(MBEDTLS_X509_BADCERT_NOT_TRUSTED)) return "the chain does not lead to the trusted CA";
    if (has(MBEDTLS_X509_BADCERT_CN_MISMATCH)) return "the certificate is for another name";
    if (has(MBEDTLS_X509_BADCERT_BAD_KEY)) return "a key's size or curve is not allowed";
    if (has(MBEDTLS_X509_BADCERT_BAD_MD)) return "a certificate is signed with a weak hash";
    return "a certificate is not acceptable for this use";
}

}  // namespace espbench::crypto::mbed
