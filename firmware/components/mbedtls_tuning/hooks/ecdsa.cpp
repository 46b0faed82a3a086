// Every ECDSA verification in Mbed TLS ends in this function. The fast code can only accept: what
// it does not accept goes to Mbed TLS, so a refusal and its error code are always the library's
// own.
#include <array>

#include "../arithmetic/verify.hpp"
#include "library.hpp"

extern "C" decltype(mbedtls_ecdsa_verify_restartable) mbedtls_stock_ecdsa_verify_restartable;

namespace mbedtls_tuning {
namespace {

template <std::size_t Size>
bool accepts(bool (&is_valid)(const SignedDigest&, Word*), std::span<const std::uint8_t> digest,
             const mbedtls_ecp_point& key, const mbedtls_mpi& r, const mbedtls_mpi& s) {
    std::array<std::array<std::uint8_t, Size>, 4> bytes;
    auto next = bytes.begin();
    for (const mbedtls_mpi* number : {&key.X, &key.Y, &r, &s}) {
        if (number->s < 0 || mbedtls_mpi_write_binary(number, (next++)->data(), Size) != 0)
            return false;
    }
    const auto scratch = allocate_scratch(scratch_for_ecdsa(Size));
    return scratch && mbedtls_mpi_cmp_int(&key.Z, 1) == 0 &&
           is_valid({bytes[0].data(), bytes[1].data(), bytes[2].data(), bytes[3].data(), digest},
                    scratch.get());
}

// Apart, so that its stack is free again if Mbed TLS takes over.
[[gnu::noinline]] bool accepts(mbedtls_ecp_group_id curve, std::span<const std::uint8_t> digest,
                               const mbedtls_ecp_point& key, const mbedtls_mpi& r,
                               const mbedtls_mpi& s) {
#if defined(CONFIG_MBEDTLS_TUNING_P256_VERIFY)
    if (curve == MBEDTLS_ECP_DP_SECP256R1)
        return accepts<32>(mbedtls_tuning_verify_p256, digest, key, r, s);
#endif
#if defined(CONFIG_MBEDTLS_TUNING_P384_VERIFY)
    if (curve == MBEDTLS_ECP_DP_SECP384R1)
        return accepts<48>(mbedtls_tuning_verify_p384, digest, key, r, s);
#endif
    return false;
}

}  // namespace
}  // namespace mbedtls_tuning

int mbedtls_ecdsa_verify_restartable(mbedtls_ecp_group* group, const unsigned char* digest,
                                     size_t size, const mbedtls_ecp_point* key,
                                     const mbedtls_mpi* r, const mbedtls_mpi* s,
                                     mbedtls_ecdsa_restart_ctx* slices) {
    using namespace mbedtls_tuning;
    if (!is_sliced(slices) && accepts(group->id, {digest, size}, *key, *r, *s)) return 0;
    return mbedtls_stock_ecdsa_verify_restartable(group, digest, size, key, r, s, slices);
}
