/* PSA, and so TLS 1.3, makes its own X25519 key share with mbedtls_ecp_mul(), which Everest does
 * not serve. The linker's --wrap brings that call here. */
#include <mbedtls/ecp.h>
#include <mbedtls/platform_util.h>
#include <stdint.h>

/* Its own header needs include paths that are private to Everest. */
void Hacl_Curve25519_crypto_scalarmult(uint8_t* product, uint8_t* scalar, uint8_t* point);

typedef int Multiply(mbedtls_ecp_group* group, mbedtls_ecp_point* product,
                     const mbedtls_mpi* scalar, const mbedtls_ecp_point* point,
                     int (*random)(void*, unsigned char*, size_t), void* generator);
Multiply __real_mbedtls_ecp_mul, __wrap_mbedtls_ecp_mul;

int __wrap_mbedtls_ecp_mul(mbedtls_ecp_group* group, mbedtls_ecp_point* product,
                           const mbedtls_mpi* scalar, const mbedtls_ecp_point* point,
                           int (*random)(void*, unsigned char*, size_t), void* generator) {
    if (group->id != MBEDTLS_ECP_DP_CURVE25519 || point != &group->G)
        return __real_mbedtls_ecp_mul(group, product, scalar, point, random, generator);

    uint8_t base_point[32] = {9}; /* RFC 7748, section 4.1. */
    uint8_t secret[32];
    uint8_t share[32];
    int code = mbedtls_ecp_check_privkey(group, scalar);
    if (code == 0) code = mbedtls_mpi_write_binary_le(scalar, secret, sizeof secret);
    if (code == 0) {
        Hacl_Curve25519_crypto_scalarmult(share, secret, base_point);
        code = mbedtls_ecp_point_read_binary(group, product, share, sizeof share);
    }
    mbedtls_platform_zeroize(secret, sizeof secret);
    return code;
}
