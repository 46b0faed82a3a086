// Sends X25519 to libsodium, which does all the arithmetic on the secret. Mbed TLS still checks the
// keys, and takes whatever libsodium refuses.
#include <array>
#include <utility>

#include "library.hpp"

extern "C" {
decltype(mbedtls_ecp_mul_restartable) mbedtls_stock_ecp_mul_restartable;

// From libsodium's crypto_scalarmult_curve25519.h.
int crypto_scalarmult_curve25519(unsigned char* product, const unsigned char* scalar,
                                 const unsigned char* point);
int crypto_scalarmult_curve25519_base(unsigned char* product, const unsigned char* scalar);
}

namespace mbedtls_tuning {
namespace {

struct WipedBytes : std::array<unsigned char, 32> {
    ~WipedBytes() { mbedtls_platform_zeroize(data(), size()); }
};

// RFC 7748, section 4.1.
constexpr int kBasePoint = 9;
// libsodium ignores a higher bit, and Mbed TLS does not.
constexpr std::size_t kPointBits = 255;

[[gnu::noinline]] bool multiply(const mbedtls_ecp_group& group, mbedtls_ecp_point& product,
                                const mbedtls_mpi& scalar, const mbedtls_ecp_point& point) {
    WipedBytes secret;
    WipedBytes peer;
    WipedBytes result;
    if (mbedtls_ecp_check_privkey(&group, &scalar) != 0 || scalar.s < 0 ||
        mbedtls_ecp_check_pubkey(&group, &point) != 0 || mbedtls_mpi_cmp_int(&point.Z, 1) != 0 ||
        mbedtls_mpi_bitlen(&point.X) > kPointBits ||
        mbedtls_mpi_write_binary_le(&scalar, secret.data(), secret.size()) != 0 ||
        mbedtls_mpi_write_binary_le(&point.X, peer.data(), peer.size()) != 0)
        return false;
    const int code = mbedtls_mpi_cmp_int(&point.X, kBasePoint) == 0
                         ? crypto_scalarmult_curve25519_base(result.data(), secret.data())
                         : crypto_scalarmult_curve25519(result.data(), secret.data(), peer.data());
    // Through a point of its own, since the product may take the place of the peer's.
    mbedtls_ecp_point whole;
    mbedtls_ecp_point_init(&whole);
    const bool is_done = code == 0 && mbedtls_ecp_point_read_binary(&group, &whole, result.data(),
                                                                    result.size()) == 0;
    if (is_done) std::swap(product, whole);
    mbedtls_ecp_point_free(&whole);
    return is_done;
}

}  // namespace
}  // namespace mbedtls_tuning

// Mbed TLS does not slice X25519 either.
int mbedtls_ecp_mul_restartable(mbedtls_ecp_group* group, mbedtls_ecp_point* product,
                                const mbedtls_mpi* scalar, const mbedtls_ecp_point* point,
                                int (*random)(void*, unsigned char*, size_t), void* generator,
                                mbedtls_ecp_restart_ctx* slices) {
    if (group->id == MBEDTLS_ECP_DP_CURVE25519 && random != nullptr &&
        mbedtls_tuning::multiply(*group, *product, *scalar, *point))
        return 0;
    return mbedtls_stock_ecp_mul_restartable(group, product, scalar, point, random, generator,
                                             slices);
}
