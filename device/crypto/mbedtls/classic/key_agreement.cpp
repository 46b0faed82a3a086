#include <algorithm>
#include <array>

#include <mbedtls/dhm.h>
#include <mbedtls/ecdh.h>

#include "crypto/big_endian.hpp"
#include "crypto/mbedtls/classic/mpi.hpp"
#include "crypto/mbedtls/provider.hpp"

namespace espbench::crypto::mbed {
namespace {

constexpr const char* kGenerating = "generating a key share";
constexpr const char* kImporting = "importing a private value";
constexpr const char* kAgreeing = "computing the shared secret";

mbedtls_ecp_group_id curve_id(Group group) {
    switch (group) {
        case Group::p256: return MBEDTLS_ECP_DP_SECP256R1;
        case Group::p384: return MBEDTLS_ECP_DP_SECP384R1;
        case Group::p521: return MBEDTLS_ECP_DP_SECP521R1;
        case Group::brainpool256: return MBEDTLS_ECP_DP_BP256R1;
        case Group::x25519: return MBEDTLS_ECP_DP_CURVE25519;
        default: return MBEDTLS_ECP_DP_NONE;
    }
}

// Through the context calls that TLS 1.2 makes, because only those reach Everest's X25519.
class Ecdh final : public KeyAgreement {
public:
    Status set_up(Group group) {
        curve_ = curve_id(group);
        return check(mbedtls_ecdh_setup(context_, curve_), "loading the curve");
    }

    Result<std::size_t> generate(MutableBytes public_value) override {
        WirePoint point{};
        std::size_t size = 0;
        EB_TRY(check(mbedtls_ecdh_make_public(context_, &size, point.data(), point.size(),
                                              random_bytes, nullptr),
                     kGenerating));
        EB_TRY(require(point[0] <= public_value.size(), kGenerating, "the buffer is too small"));
        std::copy_n(point.begin() + 1, point[0], public_value.begin());
        return point[0];
    }

    Status import_private(Bytes value) override {
        Context<mbedtls_ecp_keypair, mbedtls_ecp_keypair_init, mbedtls_ecp_keypair_free> pair;
        EB_TRY(check(mbedtls_ecp_read_key(curve_, pair, value.data(), value.size()), kImporting));
        return check(mbedtls_ecdh_get_params(context_, pair, MBEDTLS_ECDH_OURS), kImporting);
    }

    Result<std::size_t> agree(Bytes peer_value, MutableBytes secret) override {
        WirePoint point{static_cast<std::uint8_t>(peer_value.size())};
        EB_TRY(
            require(peer_value.size() < point.size(), kAgreeing, "the peer's value is too long"));
        std::ranges::copy(peer_value, point.begin() + 1);
        EB_TRY(check(mbedtls_ecdh_read_public(context_, point.data(), peer_value.size() + 1),
                     kAgreeing));
        std::size_t size = 0;
        EB_TRY(check(mbedtls_ecdh_calc_secret(context_, &size, secret.data(), secret.size(),
                                              random_bytes, nullptr),
                     kAgreeing));
        return size;
    }

private:
    using WirePoint = std::array<std::uint8_t, 1 + MBEDTLS_ECP_MAX_PT_LEN>;  // Length, then point.

    Context<mbedtls_ecdh_context, mbedtls_ecdh_init, mbedtls_ecdh_free> context_;
    mbedtls_ecp_group_id curve_ = MBEDTLS_ECP_DP_NONE;
};

#if defined(MBEDTLS_DHM_C)
class Modp2048 final : public KeyAgreement {
public:
    Status set_up() {
        static constexpr std::array<std::uint8_t, kSize> kPrime =
            MBEDTLS_DHM_RFC3526_MODP_2048_P_BIN;
        Mpi prime;
        Mpi generator;
        EB_TRY(check(mbedtls_mpi_read_binary(prime, kPrime.data(), kSize), "loading the group"));
        EB_TRY(check(mbedtls_mpi_lset(generator, 2), "loading the group"));
        return check(mbedtls_dhm_set_group(context_, prime, generator), "loading the group");
    }

    // The exponent is as long as the prime, as in the library's TLS.
    Result<std::size_t> generate(MutableBytes public_value) override {
        EB_TRY(require(public_value.size() >= kSize, kGenerating, "the buffer is too small"));
        EB_TRY(check(mbedtls_dhm_make_public(context_, kSize, public_value.data(), kSize,
                                             random_bytes, nullptr),
                     kGenerating));
        return kSize;
    }

    // The library has no call for this.
    Status import_private(Bytes value) override {
        return check(
            mbedtls_mpi_read_binary(&context_->MBEDTLS_PRIVATE(X), value.data(), value.size()),
            kImporting);
    }

    Result<std::size_t> agree(Bytes peer_value, MutableBytes secret) override {
        EB_TRY(check(mbedtls_dhm_read_public(context_, peer_value.data(), peer_value.size()),
                     kAgreeing));
        std::size_t size = 0;
        EB_TRY(check(mbedtls_dhm_calc_secret(context_, secret.data(), secret.size(), &size,
                                             random_bytes, nullptr),
                     kAgreeing));
        return pad_with_zeros(secret.first(kSize), size);
    }

private:
    static constexpr std::size_t kSize = 256;

    Context<mbedtls_dhm_context, mbedtls_dhm_init, mbedtls_dhm_free> context_;
};
#endif

}  // namespace

Result<Owned<KeyAgreement>> MbedTls::key_agreement(Group group) {
    if (group != Group::modp2048) return make_set_up<Ecdh>(group);
#if defined(MBEDTLS_DHM_C)
    return make_set_up<Modp2048>();
#else
    return kCompiledOut;
#endif
}

}  // namespace espbench::crypto::mbed
