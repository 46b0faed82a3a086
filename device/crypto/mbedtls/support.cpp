#include "crypto/mbedtls/support.hpp"

#include <array>

namespace espbench::crypto::mbed {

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
