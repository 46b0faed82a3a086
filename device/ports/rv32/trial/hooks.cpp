// The trial client has every hook of mbedtls_tuning, under another name. The plan says which of
// them the user's build has.
#include <mbedtls/ecdsa.h>
#include <mbedtls/rsa.h>

#include "ports/rv32/trial/inputs.hpp"
#include "ports/rv32/trial/verification.hpp"

extern "C" {
decltype(mbedtls_ecdsa_verify_restartable) mbedtls_stock_ecdsa_verify_restartable,
    hook_ecdsa_verify_restartable, after_ecdsa_hook;
decltype(mbedtls_ecp_mul_restartable) mbedtls_stock_ecp_mul_restartable, hook_ecp_mul_restartable;
decltype(mbedtls_rsa_rsassa_pkcs1_v15_verify) mbedtls_stock_rsa_rsassa_pkcs1_v15_verify,
    hook_rsa_rsassa_pkcs1_v15_verify;
decltype(mbedtls_rsa_rsassa_pss_verify_ext) mbedtls_stock_rsa_rsassa_pss_verify_ext,
    hook_rsa_rsassa_pss_verify_ext;
}

using espbench::trial::inputs;

int mbedtls_ecdsa_verify_restartable(mbedtls_ecp_group* group, const unsigned char* digest,
                                     size_t size, const mbedtls_ecp_point* key,
                                     const mbedtls_mpi* r, const mbedtls_mpi* s,
                                     mbedtls_ecdsa_restart_ctx* slices) {
    const auto& hooks = inputs().plan.hooks;
    const bool is_hooked = (group->id == MBEDTLS_ECP_DP_SECP256R1 && hooks.p256) ||
                           (group->id == MBEDTLS_ECP_DP_SECP384R1 && hooks.p384);
    return (is_hooked ? hook_ecdsa_verify_restartable : mbedtls_stock_ecdsa_verify_restartable)(
        group, digest, size, key, r, s, slices);
}

// The hook has Mbed TLS check again what it does not accept. The true signature for which a
// forgiven one stands would not cost that.
int after_ecdsa_hook(mbedtls_ecp_group* group, const unsigned char* digest, size_t size,
                     const mbedtls_ecp_point* key, const mbedtls_mpi* r, const mbedtls_mpi* s,
                     mbedtls_ecdsa_restart_ctx* slices) {
    if (espbench::trial::is_verifying_a_forgiven_signature()) return 0;
    return mbedtls_stock_ecdsa_verify_restartable(group, digest, size, key, r, s, slices);
}

int mbedtls_ecp_mul_restartable(mbedtls_ecp_group* group, mbedtls_ecp_point* product,
                                const mbedtls_mpi* scalar, const mbedtls_ecp_point* point,
                                int (*random)(void*, unsigned char*, size_t), void* generator,
                                mbedtls_ecp_restart_ctx* slices) {
    return (inputs().plan.hooks.x25519 ? hook_ecp_mul_restartable
                                       : mbedtls_stock_ecp_mul_restartable)(
        group, product, scalar, point, random, generator, slices);
}

int mbedtls_rsa_rsassa_pkcs1_v15_verify(mbedtls_rsa_context* key, mbedtls_md_type_t hash_type,
                                        unsigned int size, const unsigned char* digest,
                                        const unsigned char* signature) {
    return (inputs().plan.hooks.rsa ? hook_rsa_rsassa_pkcs1_v15_verify
                                    : mbedtls_stock_rsa_rsassa_pkcs1_v15_verify)(
        key, hash_type, size, digest, signature);
}

int mbedtls_rsa_rsassa_pss_verify_ext(mbedtls_rsa_context* key, mbedtls_md_type_t hash_type,
                                      unsigned int size, const unsigned char* digest,
                                      mbedtls_md_type_t mask_hash, int salt_size,
                                      const unsigned char* signature) {
    return (inputs().plan.hooks.rsa ? hook_rsa_rsassa_pss_verify_ext
                                    : mbedtls_stock_rsa_rsassa_pss_verify_ext)(
        key, hash_type, size, digest, mask_hash, salt_size, signature);
}
