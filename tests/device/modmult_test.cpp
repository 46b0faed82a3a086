// The provider modmult, on its stand-in for the unit. providers_test.cpp also pairs it with the
// rest.
#include <random>

#include <openssl/bn.h>

#include "crypto/modmult/curves/field.hpp"
#include "crypto/modmult/curves/p256.hpp"
#include "crypto/modmult/signature_der.hpp"
#include "crypto/provider.hpp"
#include "suites/crypto/inputs.hpp"
#include "suites/crypto/measurement_keys.hpp"
#include "support/expect.hpp"
#include "support/octets.hpp"

namespace espbench::crypto::modmult {
namespace {

using namespace test;

Provider& library(std::string_view name) {
    const auto all = providers();
    return **std::ranges::find(all, name, &Provider::name);
}

Octets little(const Number& number) {
    Octets bytes(kNumberSize);
    to_little_endian(number, bytes);
    return bytes;
}

Octets big(const Number& number) {
    Octets bytes(kNumberSize);
    to_big_endian(number, bytes);
    return bytes;
}

Number plus(Number number, const Number& more) {
    add_words(number, more, ~Mask{}, number);
    return number;
}

Number minus(Number number, const Number& less) {
    subtract_words(number, less, number);
    return number;
}

// Half of the words are 0 or all ones, so that carries run far.
std::vector<Number> seeded_numbers(std::size_t count, unsigned seed) {
    std::mt19937 random(seed);
    std::vector<Number> numbers(count);
    for (Number& number : numbers) {
        for (std::uint32_t& word : number) {
            const auto any = static_cast<std::uint32_t>(random());
            word = std::array{0U, ~0U, any, any}[random() % 4];
        }
    }
    return numbers;
}

using Big = std::unique_ptr<BIGNUM, decltype(&BN_free)>;

Big as_big(Bytes big_endian) {
    return {BN_bin2bn(big_endian.data(), static_cast<int>(big_endian.size()), nullptr), BN_free};
}

// `operation` is one of OpenSSL's BN_mod_ functions.
Number by_openssl(const auto& operation, Bytes left, const Number& right, const Modulus& modulus) {
    const std::unique_ptr<BN_CTX, decltype(&BN_CTX_free)> context(BN_CTX_new(), BN_CTX_free);
    const Big result(BN_new(), BN_free);
    operation(result.get(), as_big(left).get(), as_big(big(right)).get(),
              as_big(big(modulus.value)).get(), context.get());
    Octets bytes(kNumberSize);
    BN_bn2binpad(result.get(), bytes.data(), kNumberSize);
    return from_big_endian(bytes);
}

TEST(Modmult, ItsFieldsAreOpenSsls) {
    for (const Modulus* modulus : {&kPrime25519, &kOrder25519, &kPrimeP256, &kOrderP256}) {
        // Only the first ESP32 reads this.
        EXPECT_EQ(modulus->wide_r_bar, by_openssl(BN_mod_exp, big({2}), {1024}, *modulus));
        const Field field(*modulus);
        std::vector<Number> values{kZero, kOne, minus(modulus->value, kOne)};
        for (const Number& low : seeded_numbers(20, 1)) {
            const Number high = minus(kZero, values.back());
            values.push_back(field.residue(low, high));
            EXPECT_EQ(values.back(),
                      by_openssl(BN_mod_add, joined({big(high), big(low)}), kZero, *modulus));
            values.push_back(field.residue(low));
        }
        for (const Number& a : values) {
            for (const Number& b : values) {
                ASSERT_EQ(field.sum(a, b), by_openssl(BN_mod_add, big(a), b, *modulus));
                ASSERT_EQ(field.difference(a, b), by_openssl(BN_mod_sub, big(a), b, *modulus));
                ASSERT_EQ(field.product(a, b), by_openssl(BN_mod_mul, big(a), b, *modulus));
            }
        }
        EXPECT_EQ(field.product(values.back(), field.inverse(values.back())), kOne);
    }
}

// Empty if the library refuses.
Octets secret_of(std::string_view name, Group group, Bytes private_value, Bytes peer) {
    const auto side = must(library(name).key_agreement(group));
    Octets secret(kNumberSize);
    return side->import_private(private_value) && side->agree(peer, secret) ? secret : Octets();
}

// RFC 7748 §5.2. The second point has its top bit set, and lies on the twist.
TEST(Modmult, X25519MeetsItsRfc) {
    EXPECT_EQ(secret_of("modmult", Group::x25519,
                        kHex<"a546e36bf0527c9d3b16154b82465edd62144c0ac1fc5a18506a2244ba449ac4">,
                        kHex<"e6db6867583030db3594c1a424b15f7c726624ec26b3353b10a903a6d0ab1c4c">),
              octets(kHex<"c3da55379de9c6908e94ea4df28d084f32eccf03491c71f754b4075577a28552">));
    EXPECT_EQ(secret_of("modmult", Group::x25519,
                        kHex<"4b66e9d4d1b4673c5ad22691957d6af5c11b6421e0ea01d42ca4169e7918ba0d">,
                        kHex<"e5210f12786811d3f4b7959d0538ae2c31dbe7106fc03c3efc4cd549c715a493">),
              octets(kHex<"95cbde9476e8907d7aade45cb4b873f88b595a68799fa152e6f8f7647aac7957">));
}

TEST(Modmult, X25519IsLibsodiumsAndRefusesSmallOrders) {
    const Number& prime = kPrime25519.value;
    std::vector<Number> points = seeded_numbers(12, 2);
    points.insert(points.end(), {plus(prime, {9}), minus(kZero, kOne)});
    const std::vector<Number> scalars = seeded_numbers(points.size(), 3);
    for (std::size_t i = 0; i < points.size(); ++i) {
        const auto by = [&](const char* name) {
            return secret_of(name, Group::x25519, little(scalars[i]), little(points[i]));
        };
        EXPECT_THAT(by("modmult"), AllOf(by("libsodium"), testing::SizeIs(kNumberSize)));
    }
    const Number of_order_8 =
        kNumber<"00b8495f16056286fdb1329ceb8d09da6ac49ff1fae35616aeb8413b7c7aebe0">;
    for (const Number& small : {kZero, kOne, minus(prime, kOne), prime, of_order_8})
        EXPECT_EQ(secret_of("modmult", Group::x25519, little(scalars[0]), little(small)), Octets());
}

// The public key, and then the signature.
Octets signed_by(std::string_view name, Bytes seed, Bytes message) {
    Octets out(3 * kNumberSize);
    const auto key = must(library(name).message_key(MessageScheme::ed25519));
    must(key->derive(seed, MutableBytes(out).first(kNumberSize)));
    must(key->sign(message, MutableBytes(out).last(2 * kNumberSize)));
    return out;
}

std::string ed25519_verdict(Bytes public_key, Bytes message, Bytes signature) {
    const auto key = must(library("modmult").message_key(MessageScheme::ed25519));
    must(key->import_public(public_key));
    return error_of(key->verify(message, signature));
}

TEST(Modmult, Ed25519MeetsItsRfcAndIsLibsodiums) {
    // RFC 8032 §7.1, test 2.
    EXPECT_EQ(signed_by("modmult",
                        kHex<"4ccd089b28ff96da9db6c346ec114e0f5b8a319f35aba624da8cf6ed4fb8a6fb">,
                        kHex<"72">),
              octets(kHex<"3d4017c3e843895a92b70aa74d1b7ebc9c982ccf2ec4968cc0cd55f12af4660c"
                          "92a009a9f0d4cab8720e820b5f642540a2b27b5416503f8fb3762223ebdb69da"
                          "085ac1e43e15996e458f3613d0f11d8c387b2eaeb4302aeeb00d291612bb0c00">));
    for (const Number& seed : seeded_numbers(12, 4)) {
        EXPECT_EQ(signed_by("modmult", little(seed), big(seed)),
                  signed_by("libsodium", little(seed), big(seed)));
    }
}

TEST(Modmult, Ed25519RefusesBadSignaturesAndKeys) {
    const Bytes message = bytes_of("a message");
    const Octets made = signed_by("libsodium", little({7}), message);
    const Bytes key = Bytes(made).first(kNumberSize);
    const Bytes r = Bytes(made).subspan(kNumberSize, kNumberSize);
    const Number s = from_little_endian(Bytes(made).last(kNumberSize));
    const Octets good = joined({r, little(s)});
    EXPECT_EQ(ed25519_verdict(key, message, good), "");
    EXPECT_THAT(ed25519_verdict(key, message, joined({r, little(plus(s, kOrder25519.value))})),
                HasSubstr("out of range"));
    EXPECT_THAT(ed25519_verdict(key, message, r), HasSubstr("wrong size"));
    for (const std::size_t bit : {0U, 255U, 256U, 400U}) {
        Octets forged = good;
        forged[bit / 8] ^= static_cast<std::uint8_t>(1U << (bit % 8));
        EXPECT_THAT(ed25519_verdict(key, message, forged), HasSubstr("is wrong")) << bit;
    }
    // With the neutral point for a key, this signature would fit every message. No point has a y
    // of 2, and one has a y of 3.
    const Octets for_all = joined({little(kOne), little(kZero)});
    for (const Number& y : {kOne, kZero, Number{2}, plus(kPrime25519.value, {3})})
        EXPECT_THAT(ed25519_verdict(little(y), message, for_all), HasSubstr("not a valid point"));
    EXPECT_THAT(ed25519_verdict(little({3}), message, for_all), HasSubstr("is wrong"));
}

Octets encoded(const p256::Affine& point) {
    return joined({kHex<"04">, big(point.x), big(point.y)});
}

// The first whose x is at least that.
p256::Affine point_from(Number x) {
    constexpr Number kB =
        kNumber<"5ac635d8aa3a93e7b3ebbd55769886bc651d06b0cc53b0f63bce3c3e27d2604b">;
    // (p + 1) / 4
    constexpr Number kForRoots =
        kNumber<"3fffffffc0000000400000000000000000000000400000000000000000000000">;
    const Field field(kPrimeP256);
    for (;; x = plus(x, kOne)) {
        const Number yy = field.sum(field.product(field.difference(field.square(x), {3}), x), kB);
        const Number y = field.power(yy, kForRoots);
        if (field.square(y) == yy) return {x, y};
    }
}

TEST(Modmult, P256IsMbedTlss) {
    const Number& order = kOrderP256.value;
    std::vector<Number> scalars = seeded_numbers(8, 5);
    for (Number& scalar : scalars) scalar = Field(kOrderP256).residue(scalar);
    scalars.insert(scalars.end(), {kOne, {2}, {16}, minus(order, kOne), minus(order, {2})});
    const Octets base = encoded(p256::base_multiple(kOne));
    const Octets peer = encoded(point_from(kZero));
    for (const Number& scalar : scalars) {
        EXPECT_THAT(secret_of("modmult", Group::p256, big(scalar), peer),
                    AllOf(secret_of("mbedtls", Group::p256, big(scalar), peer),
                          testing::SizeIs(kNumberSize)));
        EXPECT_EQ(big(p256::base_multiple(scalar).x),
                  secret_of("mbedtls", Group::p256, big(scalar), base));
    }
}

TEST(Modmult, P256RefusesBadPointsAndScalars) {
    const p256::Affine point = point_from(kZero);
    const Octets good = encoded(point);
    Octets hybrid = good;
    hybrid[0] = 6;
    const Bytes before_point = suites::kP256.public_key.first(26);
    EXPECT_EQ(error_of(library("modmult").load_public_key(joined({before_point, good}))), "");
    for (const Octets& bad :
         {encoded({point.x, plus(point.y, kOne)}), encoded({kZero, kZero}), hybrid, Octets{0},
          encoded({plus(point.x, kPrimeP256.value), point.y}), joined({good, kHex<"00">})}) {
        EXPECT_EQ(secret_of("modmult", Group::p256, big({5}), bad), Octets());
        EXPECT_FALSE(library("modmult").load_public_key(joined({before_point, bad})));
    }
    for (const Number& bad : {kZero, kOrderP256.value})
        EXPECT_EQ(secret_of("modmult", Group::p256, big(bad), good), Octets());
}

TEST(Modmult, P256sSumMayDoubleCancelOrPassTheOrder) {
    const Number& order = kOrderP256.value;
    const p256::Affine base = p256::base_multiple(kOne);
    const Number twice =
        kNumber<"7cf27b188d034f7e8a52380304b51ac3c08969e277f21b35a60b48fc47669978">;
    EXPECT_TRUE(p256::sum_has_x(kOne, kOne, base, twice));
    EXPECT_FALSE(p256::sum_has_x(kOne, kOne, base, base.x));
    for (const Number& r : {kZero, kOne, base.x})
        EXPECT_FALSE(p256::sum_has_x(kOne, minus(order, kOne), base, r));

    const p256::Affine high = point_from(plus(order, kOne));
    EXPECT_TRUE(p256::sum_has_x(kZero, kOne, high, minus(high.x, order)));
    // With the order added, each of these is that x only modulo the prime, or modulo 2^256.
    const p256::Affine low = point_from(kOne);
    for (const Number& wrap : {kPrimeP256.value, kZero})
        EXPECT_FALSE(p256::sum_has_x(kZero, kOne, low, minus(plus(low.x, wrap), order)));
}

Octets as_der(const Signature& signature) {
    Octets der(80);
    der.resize(must(write_signature(signature, der)));
    return der;
}

TEST(Modmult, EcdsaRefusesBadSignatures) {
    const auto key = must(library("modmult").load_public_key(suites::kP256.public_key));
    const auto verdict = [&](Bytes der) {
        return error_of(key->verify(SignatureScheme::ecdsa, suites::digest_for(Hash::sha256), der));
    };
    const Bytes good = suites::kP256.signature;
    const auto [r, s] = must(read_signature(good));
    const Number& order = kOrderP256.value;
    EXPECT_EQ(verdict(good), "");
    EXPECT_EQ(verdict(as_der({r, minus(order, s)})), "");
    for (const Signature& bad : {Signature{s, r}, {plus(r, kOne), s}, {r, plus(s, kOne)}})
        EXPECT_THAT(verdict(as_der(bad)), HasSubstr("is wrong"));
    for (const Signature& bad : {Signature{kZero, s}, {r, kZero}, {order, s}, {r, order}})
        EXPECT_THAT(verdict(as_der(bad)), HasSubstr("out of range"));

    EXPECT_THAT(verdict(joined({good, kHex<"00">})), HasSubstr("not DER"));
    EXPECT_THAT(verdict(joined({kHex<"3045022100">, good.subspan(4)})), HasSubstr("not DER"));
    for (std::size_t size = 0; size < good.size(); ++size)
        EXPECT_NE(verdict(octets(good.first(size))), "") << size;
    for (const std::size_t at : {0U, 1U, 2U, 3U, 36U, 37U}) {
        Octets bad = octets(good);
        ++bad[at];
        EXPECT_NE(verdict(bad), "") << at;
    }
}

TEST(Modmult, EcdsaTakesDigestsOfAnyLengthAndValue) {
    const auto ours = must(library("modmult").load_private_key(suites::kP256.private_key));
    const auto theirs = must(library("mbedtls").load_private_key(suites::kP256.private_key));
    for (const Hash hash : {Hash::sha1, Hash::sha256, Hash::sha512}) {
        for (const int byte : {0x00, 0xff}) {
            const Octets value(digest_size(hash), static_cast<std::uint8_t>(byte));
            for (const auto& [signer, verifier] :
                 {std::pair{ours.get(), theirs.get()}, {theirs.get(), ours.get()}}) {
                Octets der(160);
                der.resize(must(signer->sign(SignatureScheme::ecdsa, {hash, value}, der)));
                EXPECT_EQ(error_of(verifier->verify(SignatureScheme::ecdsa, {hash, value}, der)),
                          "");
            }
        }
    }
}

}  // namespace
}  // namespace espbench::crypto::modmult
