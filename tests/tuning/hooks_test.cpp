// The hooks of mbedtls_tuning under Mbed TLS's public functions. One that is not taken would give
// right answers slowly, so the linker lets the tests count what is handed back to the library.
#include <gmock/gmock.h>
#include <openssl/evp.h>
#include <openssl/rsa.h>

#include "crypto/context.hpp"
#include "hooks/library.hpp"
#include "tuning/hard_cases.hpp"

namespace {
int handed_back = 0;
}  // namespace

// NOLINTBEGIN(*-reserved-identifier, readability-identifier-naming): the linker's names.
extern "C" {
decltype(mbedtls_ecdsa_verify_restartable) __real_mbedtls_stock_ecdsa_verify_restartable;
decltype(mbedtls_ecp_mul_restartable) __real_mbedtls_stock_ecp_mul_restartable;
decltype(mbedtls_rsa_public) __real_mbedtls_stock_rsa_public;
decltype(mbedtls_mpi_mul_mpi) __real_mbedtls_stock_mpi_mul_mpi;

int __wrap_mbedtls_stock_ecdsa_verify_restartable(mbedtls_ecp_group* group,
                                                  const unsigned char* digest, size_t size,
                                                  const mbedtls_ecp_point* key,
                                                  const mbedtls_mpi* r, const mbedtls_mpi* s,
                                                  mbedtls_ecdsa_restart_ctx* slices) {
    ++handed_back;
    return __real_mbedtls_stock_ecdsa_verify_restartable(group, digest, size, key, r, s, slices);
}

int __wrap_mbedtls_stock_ecp_mul_restartable(mbedtls_ecp_group* group, mbedtls_ecp_point* product,
                                             const mbedtls_mpi* scalar,
                                             const mbedtls_ecp_point* point,
                                             int (*random)(void*, unsigned char*, size_t),
                                             void* generator, mbedtls_ecp_restart_ctx* slices) {
    ++handed_back;
    return __real_mbedtls_stock_ecp_mul_restartable(group, product, scalar, point, random,
                                                    generator, slices);
}

int __wrap_mbedtls_stock_rsa_public(mbedtls_rsa_context* key, const unsigned char* input,
                                    unsigned char* output) {
    ++handed_back;
    return __real_mbedtls_stock_rsa_public(key, input, output);
}

// The others multiply too, so this one counts apart.
int products_handed_back = 0;
int __wrap_mbedtls_stock_mpi_mul_mpi(mbedtls_mpi* product, const mbedtls_mpi* left,
                                     const mbedtls_mpi* right) {
    ++products_handed_back;
    return __real_mbedtls_stock_mpi_mul_mpi(product, left, right);
}
}
// NOLINTEND(*-reserved-identifier, readability-identifier-naming)

namespace espbench::test::tuning {
namespace {

using crypto::Context;
using Mpi = Context<mbedtls_mpi, mbedtls_mpi_init, mbedtls_mpi_free>;
using Group = Context<mbedtls_ecp_group, mbedtls_ecp_group_init, mbedtls_ecp_group_free>;
using EcPoint = Context<mbedtls_ecp_point, mbedtls_ecp_point_init, mbedtls_ecp_point_free>;
using RsaContext = Context<mbedtls_rsa_context, mbedtls_rsa_init, mbedtls_rsa_free>;

// Mbed TLS's code, and whether the library did the work itself.
using Way = std::pair<int, bool>;
constexpr Way kByTheHook{0, false};
constexpr Way kByTheLibrary{0, true};

Way way_of(const auto& call) {
    handed_back = 0;
    const int code = call();
    return {code, handed_back != 0};
}

int seeded_bytes(void* /*unused*/, unsigned char* bytes, size_t size) {
    static std::mt19937 random(1);
    std::generate_n(bytes, size, [] { return static_cast<unsigned char>(random()); });
    return 0;
}

void set(mbedtls_mpi* number, Question bytes) {
    ASSERT_EQ(mbedtls_mpi_read_binary(number, bytes.data(), bytes.size()), 0);
}

struct Verification {
    explicit Verification(Question asked) : digest(asked.subspan(2 + 4U * asked[1])) {
        const std::size_t size = asked[1];
        mbedtls_ecp_group_load(group,
                               size == 32 ? MBEDTLS_ECP_DP_SECP256R1 : MBEDTLS_ECP_DP_SECP384R1);
        std::size_t place = 2;
        for (mbedtls_mpi* number : {&key->X, &key->Y, &*r, &*s})
            set(number, asked.subspan(std::exchange(place, place + size), size));
        mbedtls_mpi_lset(&key->Z, 1);
    }

    Way way() {
        return way_of(
            [&] { return mbedtls_ecdsa_verify(group, digest.data(), digest.size(), key, r, s); });
    }
    int stock_code() {
        return __real_mbedtls_stock_ecdsa_verify_restartable(group, digest.data(), digest.size(),
                                                             key, r, s, nullptr);
    }

    Group group;
    EcPoint key;
    Mpi r, s;
    Question digest;
};

TEST(TuningHooks, EcdsaAcceptsWhatMbedTlsDoesAndLeavesItTheRest) {
    std::size_t count = 0;
    for (const auto& [name, asked, is_valid] : HardCases::all()) {
        // Mbed TLS is slow under the sanitizers.
        const bool is_one_of_many = name.starts_with("a ") || name.starts_with("it ");
        if (!is_valid || (is_one_of_many && ++count % 9 != 0)) continue;
        Verification verification(asked);
        const auto [code, was_handed_back] = verification.way();
        EXPECT_EQ(code == 0, *is_valid) << name;
        EXPECT_EQ(was_handed_back, !*is_valid) << name;
        if (!was_handed_back) {
            EXPECT_EQ(verification.stock_code(), 0) << name;
        }
    }
}

TEST(TuningHooks, EcdsaIsNotMisledByWhatBytesCannotHold) {
    const Octets& valid = HardCases::all().front().question;
    for (std::size_t which = 0; which < 4; ++which) {
        for (const bool is_negative : {true, false}) {
            Verification spoilt(valid);
            mbedtls_mpi* number =
                std::array{&spoilt.key->X, &spoilt.key->Y, &*spoilt.r, &*spoilt.s}[which];
            if (is_negative) number->s = -1;
            if (!is_negative) mbedtls_mpi_set_bit(number, 256, 1);
            EXPECT_NE(spoilt.way().first, 0) << which << is_negative;
        }
    }
    for (const int z : {0, 2}) {
        Verification spoilt(valid);
        mbedtls_mpi_lset(&spoilt.key->Z, z);
        EXPECT_NE(spoilt.way().first, 0) << z;
    }
    Verification on_another_curve(valid);
    mbedtls_ecp_group_load(on_another_curve.group, MBEDTLS_ECP_DP_SECP256K1);
    EXPECT_NE(on_another_curve.way().first, 0);
}

// A key of OpenSSL's, of which Mbed TLS has the public part.
struct RsaPair {
    RsaPair(int bits, unsigned exponent) {
        RSA_generate_key_ex(theirs.get(), bits, Big(exponent).get(), nullptr);
        const Octets n = Big::from(BN_copy, RSA_get0_n(theirs.get())).bytes(size());
        const Octets e = Big(exponent).bytes(4);
        mbedtls_rsa_import_raw(key, n.data(), n.size(), nullptr, 0, nullptr, 0, nullptr, 0,
                               e.data(), e.size());
        EXPECT_EQ(mbedtls_rsa_complete(key), 0);
    }

    [[nodiscard]] std::size_t size() const {
        return static_cast<std::size_t>(RSA_size(theirs.get()));
    }

    [[nodiscard]] Octets sign(bool is_pss) const {
        Octets signature(size());
        unsigned length = 0;
        if (!is_pss)
            RSA_sign(NID_sha256, digest.data(), 32, signature.data(), &length, theirs.get());
        if (!is_pss) return signature;
        Octets padded(size());
        RSA_padding_add_PKCS1_PSS(theirs.get(), padded.data(), digest.data(), EVP_sha256(), 32);
        RSA_private_encrypt(RSA_size(theirs.get()), padded.data(), signature.data(), theirs.get(),
                            RSA_NO_PADDING);
        return signature;
    }

    Way verify(bool is_pss, const Octets& signature) {
        mbedtls_rsa_set_padding(key, is_pss ? MBEDTLS_RSA_PKCS_V21 : MBEDTLS_RSA_PKCS_V15,
                                MBEDTLS_MD_SHA256);
        return way_of([&] {
            return mbedtls_rsa_pkcs1_verify(key, MBEDTLS_MD_SHA256, 32, digest.data(),
                                            signature.data());
        });
    }

    std::unique_ptr<RSA, decltype(&RSA_free)> theirs{RSA_new(), RSA_free};
    RsaContext key;
    Octets digest = Octets(32, 7);
};

// This build's "unit" is Mbed TLS's own power, for up to 1,024 bits.
TEST(TuningHooks, RsaVerifiesTheUsualKeysAndLeavesMbedTlsTheOthers) {
    for (const auto& [bits, exponent, way] :
         std::to_array<std::tuple<int, unsigned, Way>>({{1024, 65537, kByTheHook},
                                                        {1024, 3, kByTheHook},
                                                        {768, 17, kByTheHook},
                                                        {2048, 65537, kByTheHook},
                                                        {1024, 65539, kByTheLibrary},
                                                        {1023, 65537, kByTheLibrary},
                                                        {1032, 65537, kByTheLibrary}})) {
        RsaPair pair(bits, exponent);
        for (const bool is_pss : {false, true}) {
            SCOPED_TRACE(fmt::format("{} bits, e = {}, PSS {}", bits, exponent, is_pss));
            Octets signature = pair.sign(is_pss);
            EXPECT_EQ(pair.verify(is_pss, signature), way);
            signature.back() ^= 1U;
            EXPECT_NE(pair.verify(is_pss, signature).first, 0);
            EXPECT_EQ(pair.verify(is_pss, Octets(pair.size(), 0xff)),
                      Way(MBEDTLS_ERR_RSA_PUBLIC_FAILED + MBEDTLS_ERR_MPI_BAD_INPUT_DATA, true));
        }
    }
}

TEST(TuningHooks, WithNoHeapForItsScratchAVerifierLeavesTheWorkToMbedTls) {
    static bool is_short = false;
    const auto calloc_once_refused = [](std::size_t count, std::size_t size) {
        const bool is_scratch = count * size > 400;
        return is_scratch && std::exchange(is_short, false) ? nullptr : std::calloc(count, size);
    };
    Verification ecdsa(HardCases::all().front().question);
    RsaPair rsa(1024, 65537);
    const Octets signature = rsa.sign(false);
    mbedtls_platform_set_calloc_free(calloc_once_refused, std::free);
    is_short = true;
    EXPECT_EQ(ecdsa.way(), kByTheLibrary);
    is_short = true;
    EXPECT_EQ(rsa.verify(false, signature), kByTheLibrary);
}

TEST(TuningHooks, WhatRsaEncryptsNeverReachesTheFastCode) {
    RsaPair pair(1024, 65537);
    for (const bool is_oaep : {false, true}) {
        ASSERT_EQ(pair.verify(is_oaep, pair.sign(is_oaep)), kByTheHook);
        Octets sealed(pair.size());
        EXPECT_EQ(way_of([&] {
                      return mbedtls_rsa_pkcs1_encrypt(pair.key, seeded_bytes, nullptr, 32,
                                                       pair.digest.data(), sealed.data());
                  }),
                  kByTheLibrary);
    }
}

TEST(TuningHooks, X25519GoesToLibsodiumWithMbedTlssAnswers) {
    Group group;
    mbedtls_ecp_group_load(group, MBEDTLS_ECP_DP_CURVE25519);
    Mpi secret;
    EcPoint point;
    EcPoint expected;
    const auto expect_as_stock = [&](const mbedtls_ecp_point* from, const auto& call) {
        const int code = __real_mbedtls_stock_ecp_mul_restartable(group, expected, secret, from,
                                                                  seeded_bytes, nullptr, nullptr);
        const Way way = way_of(call);
        EXPECT_EQ(way.first, code);
        EXPECT_TRUE(code != 0 || mbedtls_ecp_point_cmp(point, expected) == 0);
        return way;
    };
    const auto in_place = [&] {
        return mbedtls_ecp_mul(group, point, secret, point, seeded_bytes, nullptr);
    };
    for (int i = 0; i < 8; ++i) {
        // This call stays within ecp.c.
        EXPECT_EQ(way_of([&] {
                      return mbedtls_ecp_gen_keypair(group, secret, point, seeded_bytes, nullptr);
                  }),
                  kByTheHook);
        expect_as_stock(&group->G, [] { return 0; });
        EXPECT_EQ(expect_as_stock(point, in_place), kByTheHook);
    }
    // Points of small order, also as their sum with p; one above p; and one with the highest bit.
    const Big p = (Big(1) << 255) - 19;
    for (const Big& x : {Big(0), Big(1), p - 1, p, p + 1, p + 9, (Big(1) << 255) + 9}) {
        set(&point->X, x.bytes(32));
        mbedtls_mpi_lset(&point->Z, 1);
        expect_as_stock(point, in_place);
    }
    mbedtls_mpi_lset(&point->X, 9);
    mbedtls_mpi_set_bit(secret, 0, 1);
    EXPECT_EQ(expect_as_stock(point, in_place).first, MBEDTLS_ERR_ECP_INVALID_KEY);

    Group other;
    Mpi its_secret;
    EcPoint its_point;
    mbedtls_ecp_group_load(other, MBEDTLS_ECP_DP_SECP256R1);
    EXPECT_EQ(way_of([&] {
                  return mbedtls_ecp_gen_keypair(other, its_secret, its_point, seeded_bytes,
                                                 nullptr);
              }),
              kByTheLibrary);
}

TEST(TuningHooks, SmallProductsAreMbedTlssWhereverTheyAreWritten) {
    constexpr std::size_t kLimb = sizeof(mbedtls_mpi_uint);
    for (const auto& [longer, shorter, is_small] :
         std::to_array<std::tuple<std::size_t, std::size_t, bool>>({{1, 1, true},
                                                                    {8, 8, true},
                                                                    {8, 3, true},
                                                                    {64, 2, true},
                                                                    {9, 3, false},
                                                                    {8, 0, false}})) {
        // The product goes to a longer number, or to either factor, or is a square in place.
        for (std::size_t place = 0; place < 4; ++place) {
            std::array<Mpi, 3> numbers;
            mbedtls_mpi_fill_random(numbers[0], 80 * kLimb, seeded_bytes, nullptr);
            mbedtls_mpi_fill_random(numbers[1], shorter * kLimb, seeded_bytes, nullptr);
            mbedtls_mpi_fill_random(numbers[2], longer * kLimb, seeded_bytes, nullptr);
            numbers[2]->s = -1;
            mbedtls_mpi* left = numbers[place == 3 ? 2 : 1];
            mbedtls_mpi* product = numbers[std::min<std::size_t>(place, 2)];
            Mpi expected;
            __real_mbedtls_stock_mpi_mul_mpi(expected, left, numbers[2]);
            products_handed_back = 0;
            EXPECT_EQ(mbedtls_mpi_mul_mpi(product, left, numbers[2]), 0);
            EXPECT_EQ(mbedtls_mpi_cmp_mpi(product, expected), 0) << longer << ' ' << place;
            if (place == 0) {
                EXPECT_EQ(products_handed_back == 0, is_small) << longer << ' ' << shorter;
            }
        }
    }
}

// As ESP-IDF's mpi_mult_mpi_overlong() asks for it, which only the unit's driver gets right.
TEST(TuningHooks, AProductOfItsOwnLimbsIsLeftToTheUnit) {
    Mpi three;
    mbedtls_mpi_lset(three, 3);
    for (const std::size_t start : {0U, 48U}) {
        Mpi product;
        mbedtls_mpi_fill_random(product, 96 * sizeof(mbedtls_mpi_uint), seeded_bytes, nullptr);
        mbedtls_mpi half = *product;
        half.p += start;
        half.n = 48;
        products_handed_back = 0;
        mbedtls_mpi_mul_mpi(product, three, &half);
        EXPECT_EQ(products_handed_back, 1) << start;
    }
}

}  // namespace
}  // namespace espbench::test::tuning
