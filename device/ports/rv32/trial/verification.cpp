#include "ports/rv32/trial/verification.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include <mbedtls/asn1.h>

#include "core/bytes.hpp"
#include "crypto/context.hpp"
#include "ports/rv32/trial/inputs.hpp"

namespace espbench::trial {
namespace {

bool forgives_all = false;
bool is_forgiven = false;

int unless_forgiven(Bytes signature, const auto& verify) {
    const Buffer& forgiven = inputs().forgiven_signature;
    is_forgiven =
        forgives_all || std::ranges::equal(signature, forgiven.first(forgiven.size() - 1));
    const int code = verify();
    return std::exchange(is_forgiven, false) ? 0 : code;
}

// Empty at the end.
Bytes take_sequence(MutableBytes& der) {
    unsigned char* content = der.data();
    std::size_t size = 0;
    if (mbedtls_asn1_get_tag(&content, der.data() + der.size(), &size,
                             MBEDTLS_ASN1_CONSTRUCTED | MBEDTLS_ASN1_SEQUENCE) != 0)
        return {};
    const Bytes whole(der.data(), content + size);
    der = der.subspan(whole.size());
    return whole;
}

// The bundle compares names byte for byte.
Bytes key_in_bundle(Bytes name) {
    for (MutableBytes rest = inputs().bundle;;) {
        const Bytes subject = take_sequence(rest);
        const Bytes key = take_sequence(rest);
        if (subject.empty() || std::ranges::equal(subject, name)) return key;
    }
}

bool is_signed_by(Bytes der, const mbedtls_x509_crt& certificate) {
    crypto::Context<mbedtls_pk_context, mbedtls_pk_init, mbedtls_pk_free> key;
    const mbedtls_md_type_t type = certificate.MBEDTLS_PRIVATE(sig_md);
    const mbedtls_md_info_t* hash = mbedtls_md_info_from_type(type);
    const mbedtls_x509_buf& signature = certificate.MBEDTLS_PRIVATE(sig);
    std::array<unsigned char, MBEDTLS_MD_MAX_SIZE> digest{};
    return mbedtls_pk_parse_public_key(key, der.data(), der.size()) == 0 &&
           mbedtls_md(hash, certificate.tbs.p, certificate.tbs.len, digest.data()) == 0 &&
           mbedtls_pk_verify_ext(certificate.MBEDTLS_PRIVATE(sig_pk),
                                 certificate.MBEDTLS_PRIVATE(sig_opts), key, type, digest.data(),
                                 mbedtls_md_get_size(hash), signature.p, signature.len) == 0;
}

}  // namespace

// With a bundle Mbed TLS has no CA, so it follows the chain to its end and distrusts that. The
// bundle is asked only about a certificate with nothing else against it but its hash.
int on_verified(void* /*unused*/, mbedtls_x509_crt* certificate, int /*depth*/,
                std::uint32_t* flags) {
    *flags &= ~inputs().plan.forgiven_flags;
    const bool is_only_distrusted =
        (*flags | MBEDTLS_X509_BADCERT_BAD_MD) ==
        (MBEDTLS_X509_BADCERT_NOT_TRUSTED | MBEDTLS_X509_BADCERT_BAD_MD);
    if (!inputs().plan.uses_bundle || !is_only_distrusted) return 0;
    const Bytes key = key_in_bundle({certificate->issuer_raw.p, certificate->issuer_raw.len});
    if (key.empty() || !is_signed_by(key, *certificate)) return MBEDTLS_ERR_X509_CERT_VERIFY_FAILED;
    *flags = 0;
    return 0;
}

void forgive_signatures(bool forgives) {
    forgives_all = forgives;
}

bool is_verifying_a_forgiven_signature() {
    return is_forgiven;
}

}  // namespace espbench::trial

// NOLINTBEGIN(*-reserved-identifier, readability-identifier-naming): the linker's names.
extern "C" {
decltype(mbedtls_pk_verify_ext) __real_mbedtls_pk_verify_ext;
decltype(mbedtls_pk_verify_restartable) __real_mbedtls_pk_verify_restartable;

int __wrap_mbedtls_pk_verify_ext(mbedtls_pk_type_t type, const void* options,
                                 mbedtls_pk_context* key, mbedtls_md_type_t hash,
                                 const unsigned char* digest, std::size_t digest_size,
                                 const unsigned char* signature, std::size_t size) {
    return espbench::trial::unless_forgiven({signature, size}, [&] {
        return __real_mbedtls_pk_verify_ext(type, options, key, hash, digest, digest_size,
                                            signature, size);
    });
}

int __wrap_mbedtls_pk_verify_restartable(mbedtls_pk_context* key, mbedtls_md_type_t hash,
                                         const unsigned char* digest, std::size_t digest_size,
                                         const unsigned char* signature, std::size_t size,
                                         mbedtls_pk_restart_ctx* restart) {
    return espbench::trial::unless_forgiven({signature, size}, [&] {
        return __real_mbedtls_pk_verify_restartable(key, hash, digest, digest_size, signature, size,
                                                    restart);
    });
}
}
// NOLINTEND(*-reserved-identifier, readability-identifier-naming)
