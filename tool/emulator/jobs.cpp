// These are the functions that ESP-IDF's components/mbedtls/port replaces. The offsets are those of
// Mbed TLS's structures on a 32-bit machine, which are the same in 3.6, 4.0 and 4.1.
#include "emulator/jobs.hpp"

#include <algorithm>
#include <bit>
#include <map>
#include <utility>

namespace espbench::emulator {
namespace {

using results::Job;
using results::Kind;
using std::uint32_t;
using Described = std::optional<JobCall>;

constexpr uint32_t kAesBlock = 16;

JobCall call_of(Kind kind, const Job& outer, std::array<uint32_t, 3> sizes = {},
                uint32_t units = 0) {
    JobCall call{outer, 1, units};
    call.job.kind = kind;
    std::ranges::transform(sizes, call.job.sizes.begin(),
                           [](uint32_t size) { return static_cast<std::uint16_t>(size); });
    return call;
}

// An mbedtls_mpi.
class Number {
public:
    // It lies `offset` bytes into what the argument points at.
    Number(const Hart& hart, std::size_t argument, uint32_t offset = 0)
        : hart_(hart),
          limbs_(hart.word_at(hart.argument(argument) + offset)),
          words_(hart.word_at(hart.argument(argument) + offset + 4) >> 16U) {
        while (words_ != 0 && word(words_ - 1) == 0) --words_;
    }

    [[nodiscard]] uint32_t words() const { return words_; }
    [[nodiscard]] uint32_t bits() const {
        return words_ == 0
                   ? 0
                   : 32 * words_ - static_cast<uint32_t>(std::countl_zero(word(words_ - 1)));
    }
    [[nodiscard]] uint32_t set_bits() const {
        uint32_t count = 0;
        for (uint32_t i = 0; i < words_; ++i)
            count += static_cast<uint32_t>(std::popcount(word(i)));
        return count;
    }
    [[nodiscard]] uint32_t word(uint32_t index) const { return hart_.word_at(limbs_ + 4 * index); }

private:
    const Hart& hart_;
    uint32_t limbs_;
    uint32_t words_;
};

// The driver spares the unit a factor of 0 or 1.
Described product(const Hart& hart, const Job& outer) {
    const Number left(hart, 1);
    const Number right(hart, 2);
    if (outer.kind == Kind::product || left.bits() <= 1 || right.bits() <= 1) return std::nullopt;
    return call_of(Kind::product, outer,
                   {std::max(left.words(), right.words()), std::min(left.words(), right.words())});
}

Described word_product(const Hart& hart, const Job& outer) {
    const Number left(hart, 1);
    if (left.bits() <= 1 || hart.argument(2) <= 1) return std::nullopt;
    return call_of(Kind::product, outer, {left.words(), 1});
}

// The unit squares for each bit of the exponent, and multiplies for each that is set.
template <Kind Which>
Described power(const Hart& hart, const Job& outer) {
    const Number exponent(hart, 2);
    return call_of(Which, outer,
                   {Number(hart, 3).words(), Number(hart, 1).words(), exponent.words()},
                   exponent.bits() + exponent.set_bits());
}

// mbedtls_tuning's exponent is 2^squarings + 1.
Described tuned_power(const Hart& hart, const Job& outer) {
    const uint32_t words = hart.argument(0);
    return call_of(Kind::tuned_power, outer, {words, words, 1}, hart.argument(1) + 3);
}

// What is known of Mbed TLS's own verification does not hold for that of mbedtls_tuning.
Described tuned_verification(const Hart& /*hart*/, const Job& outer) {
    return call_of(Kind::other, outer);
}

// A power's set-up for a new modulus, which is a division in software on every chip.
Described remainder(const Hart& /*hart*/, const Job& outer) {
    if (outer.kind != Kind::power && outer.kind != Kind::public_power) return std::nullopt;
    return call_of(Kind::other, outer);
}

Described inversion(const Hart& hart, const Job& outer) {
    return call_of(Kind::inversion, outer, {Number(hart, 3).words()});
}

// Each version numbers its curves anew, so a group is known by its prime's length and lowest word.
// They are in the order of 3.6's numbers, from 1.
std::uint8_t curve_of(const Number& prime) {
    constexpr auto kPrimes = std::to_array<std::pair<uint32_t, uint32_t>>({
        {192, 0xffffffff},  // P-192
        {224, 0x00000001},  // P-224
        {256, 0xffffffff},  // P-256
        {384, 0xffffffff},  // P-384
        {521, 0xffffffff},  // P-521
        {256, 0x1f6e5377},  // brainpoolP256r1
        {384, 0x3107ec53},  // brainpoolP384r1
        {512, 0x583a48f3},  // brainpoolP512r1
        {255, 0xffffffed},  // Curve25519
        {192, 0xffffee37},  // secp192k1
        {224, 0xffffe56d},  // secp224k1
        {256, 0xfffffc2f},  // secp256k1
        {448, 0xffffffff},  // Curve448
    });
    if (prime.words() == 0) return 0;
    const auto* found = std::ranges::find(kPrimes, std::pair{prime.bits(), prime.word(0)});
    return found == kPrimes.end() ? 0 : static_cast<std::uint8_t>(found - kPrimes.begin() + 1);
}

template <Kind Which>
Described on_curve(const Hart& hart, const Job& outer) {
    constexpr uint32_t kPrimeAt = 4;
    if (outer.is_in_point) return std::nullopt;
    JobCall call = call_of(Which, outer);
    call.job.curve = curve_of(Number(hart, 0, kPrimeAt));
    (Which == Kind::verification ? call.job.is_in_verification : call.job.is_in_point) = true;
    return call;
}

// A call that completes no block only copies bytes. The padding is one byte and the length, which
// takes an eighth of a block.
template <Kind Which, bool Finishes>
Described hash(const Hart& hart, const Job& outer) {
    constexpr uint32_t kBlock = Which == Kind::sha512 ? 128 : 64;
    constexpr uint32_t kTotalAt = Which == Kind::sha256 ? 64 : 0;
    constexpr uint32_t kIs224At = 104;
    const uint32_t context = hart.argument(0);
    const uint32_t size = Finishes ? kBlock + kBlock / 8 : hart.argument(2);
    const uint32_t blocks = (hart.word_at(context + kTotalAt) % kBlock + size) / kBlock;
    if (blocks == 0) return std::nullopt;
    const bool is_224 = Which == Kind::sha256 && hart.word_at(context + kIs224At) != 0;
    JobCall call = call_of(is_224 ? Kind::sha224 : Which, outer,
                           {Finishes ? 1 : std::min(blocks, 8U)}, blocks);
    if (Finishes) call.calls = blocks;
    return call;
}

uint32_t blocks_in(uint32_t bytes) {
    return (bytes + kAesBlock - 1) / kAesBlock;
}

// `SizeAt` is the argument that has the length, or 0 for one block.
template <std::size_t SizeAt>
Described aes(const Hart& hart, const Job& outer) {
    if (outer.kind == Kind::aes || outer.kind == Kind::gcm_aes || outer.kind == Kind::gcm_key)
        return std::nullopt;
    const uint32_t key_bits = (hart.word_at(hart.argument(0)) - 6) * 32;
    const uint32_t blocks = SizeAt == 0 ? 1 : blocks_in(hart.argument(SizeAt));
    if (blocks == 0) return std::nullopt;
    return call_of(outer.kind == Kind::gcm ? Kind::gcm_aes : Kind::aes, outer,
                   {key_bits, std::bit_floor(std::min(blocks, 128U))}, blocks);
}

template <Kind Which>
Described key(const Hart& /*hart*/, const Job& outer) {
    if (outer.kind == Kind::aes_key || outer.kind == Kind::gcm_key) return std::nullopt;
    return call_of(Which, outer);
}

// A whole message: its text, its associated data and a block for their lengths.
template <std::size_t SizeAt>
Described gcm_message(const Hart& hart, const Job& outer) {
    if (outer.kind == Kind::gcm) return std::nullopt;
    const uint32_t text = blocks_in(hart.argument(SizeAt));
    return call_of(Kind::gcm, outer, {0, std::bit_floor(std::min(text, 128U))},
                   text + blocks_in(hart.argument(SizeAt + 4)) + 1);
}

template <bool Finishes>
Described gcm_part(const Hart& hart, const Job& outer) {
    if (outer.kind == Kind::gcm) return std::nullopt;
    JobCall call = call_of(Kind::gcm, outer, {}, Finishes ? 1 : blocks_in(hart.argument(2)));
    call.calls = Finishes ? 1 : 0;
    return call;
}

// The provider modmult's stand-in for the MPI unit. Its numbers have eight words.
template <Kind Which>
Described on_held_unit(const Hart& /*hart*/, const Job& outer) {
    return call_of(Which, outer, {8});
}

template <results::TextCall Which>
Described text(const Hart& /*hart*/, const Job& outer) {
    if (outer.kind != Kind::other) return std::nullopt;
    return call_of(Kind::text, outer, {static_cast<uint32_t>(Which)});
}

}  // namespace

Describe describer_of(std::string_view symbol) {
    static const std::map<std::string_view, Describe> describers{
        {"mbedtls_mpi_mul_mpi", product},
        {"mbedtls_mpi_mul_int", word_product},
        {"mbedtls_mpi_exp_mod", power<Kind::power>},
        {"mbedtls_mpi_exp_mod_unsafe", power<Kind::public_power>},
        {"mbedtls_mpi_mod_mpi", remainder},
        {"mbedtls_mpi_gcd_modinv_odd", inversion},
        {"ecp_mul_restartable_internal", on_curve<Kind::point>},
        // Under mbedtls_tuning at -O2, GCC splits the one above and inlines its start into this.
        {"mbedtls_stock_ecp_mul_restartable", on_curve<Kind::point>},
        {"mbedtls_ecp_check_pubkey", on_curve<Kind::point_check>},
        {"mbedtls_ecdsa_verify_restartable", on_curve<Kind::verification>},
        {"mbedtls_tuning_power", tuned_power},
        {"mbedtls_tuning_verify_p256", tuned_verification},
        {"mbedtls_tuning_verify_p384", tuned_verification},
        {"mbedtls_sha1_update", hash<Kind::sha1, false>},
        {"mbedtls_sha1_finish", hash<Kind::sha1, true>},
        {"mbedtls_sha256_update", hash<Kind::sha256, false>},
        {"mbedtls_sha256_finish", hash<Kind::sha256, true>},
        {"mbedtls_sha512_update", hash<Kind::sha512, false>},
        {"mbedtls_sha512_finish", hash<Kind::sha512, true>},
        {"mbedtls_aes_setkey_enc", key<Kind::aes_key>},
        {"mbedtls_aes_setkey_dec", key<Kind::aes_key>},
        {"mbedtls_aes_crypt_ecb", aes<0>},
        {"mbedtls_internal_aes_encrypt", aes<0>},
        {"mbedtls_internal_aes_decrypt", aes<0>},
        {"mbedtls_aes_crypt_cbc", aes<2>},
        {"mbedtls_aes_crypt_cfb128", aes<2>},
        {"mbedtls_aes_crypt_ctr", aes<1>},
        {"mbedtls_aes_crypt_ofb", aes<1>},
        {"mbedtls_gcm_setkey", key<Kind::gcm_key>},
        {"mbedtls_gcm_crypt_and_tag", gcm_message<2>},
        {"mbedtls_gcm_auth_decrypt", gcm_message<1>},
        {"mbedtls_gcm_update_ad", gcm_part<false>},
        {"mbedtls_gcm_update", gcm_part<false>},
        {"mbedtls_gcm_finish", gcm_part<true>},
        {"espbench_modmult_take", on_held_unit<Kind::unit_hold>},
        {"espbench_modmult_multiply", on_held_unit<Kind::unit_product>},
        // picolibc gives each of the first two both names.
        {"vfprintf", text<results::TextCall::print>},
        {"__d_vfprintf", text<results::TextCall::print>},
        {"vfscanf", text<results::TextCall::scan>},
        {"__d_vfscanf", text<results::TextCall::scan>},
        {"strtod", text<results::TextCall::read_float>},
        {"strtof", text<results::TextCall::read_float>},
    };
    const auto found = describers.find(symbol);
    return found == describers.end() ? nullptr : found->second;
}

}  // namespace espbench::emulator
