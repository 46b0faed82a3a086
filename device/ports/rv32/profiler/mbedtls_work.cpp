// The calls of Mbed TLS whose work ESP-IDF hands to an accelerator. The build has the linker send
// each function that is named in an EB_BOOK here.
#define MBEDTLS_ALLOW_PRIVATE_ACCESS

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>

#include <mbedtls/aes.h>
#include <mbedtls/ecp.h>
#include <mbedtls/gcm.h>
#include <mbedtls/sha1.h>
#include <mbedtls/sha256.h>
#include <mbedtls/sha512.h>

#include "ports/rv32/profiler/ledger.hpp"

// From the library's private bignum_core.h, which is not valid C++.
extern "C" {
using Limb = mbedtls_mpi_uint;
void mbedtls_mpi_core_mul(Limb*, const Limb*, std::size_t, const Limb*, std::size_t);
Limb mbedtls_mpi_core_mla(Limb*, std::size_t, const Limb*, std::size_t, Limb);
void mbedtls_mpi_core_exp_mod(Limb*, const Limb*, const Limb*, std::size_t, const Limb*,
                              std::size_t, const Limb*, Limb*);
decltype(mbedtls_mpi_core_exp_mod) mbedtls_mpi_core_exp_mod_unsafe;
void mbedtls_mpi_core_to_mont_rep(Limb*, const Limb*, const Limb*, std::size_t, Limb, const Limb*,
                                  Limb*);
void mbedtls_mpi_core_from_mont_rep(Limb*, const Limb*, const Limb*, std::size_t, Limb, Limb*);
void mbedtls_mpi_core_gcd_modinv_odd(Limb*, Limb*, const Limb*, std::size_t, const Limb*,
                                     std::size_t, Limb*);
}

namespace espbench::rv32 {
namespace {

using std::size_t;
using std::uint32_t;

constexpr uint32_t kAesBlock = 16;

// A unit squares for each bit of the exponent, and multiplies for each that is set.
Job power(size_t modulus_words, std::span<const Limb> exponent) {
    uint32_t bits = 0;
    uint32_t set_bits = 0;
    for (size_t word = 0; word < exponent.size(); ++word) {
        if (exponent[word] != 0) bits = 32 * word + std::bit_width(exponent[word]);
        set_bits += static_cast<uint32_t>(std::popcount(exponent[word]));
    }
    return {.kind = "power", .size = modulus_words, .units = bits + set_bits};
}

Job on_curve(std::string_view kind, const mbedtls_ecp_group* group) {
    return {.kind = kind, .curve = mbedtls_ecp_curve_info_from_grp_id(group->id)->name};
}

struct Sha {
    std::string_view kind;
    uint32_t block;

    // A call that completes no block only copies bytes.
    [[nodiscard]] Job update(std::uint64_t fed, size_t size) const {
        const auto blocks = static_cast<uint32_t>((fed % block + size) / block);
        return {.kind = kind, .calls = blocks == 0 ? 0U : 1U, .units = blocks};
    }
    // The padding is one byte and the length, which takes an eighth of a block.
    [[nodiscard]] Job finish(std::uint64_t fed) const { return update(fed, block + block / 8); }
    [[nodiscard]] Job whole(size_t size) const {
        const Job body = update(0, size);
        return {.kind = kind, .calls = body.calls + 1, .units = body.units + finish(size).units};
    }
};

constexpr Sha kSha1{"sha1", 64};
constexpr Sha kSha512{"sha512", 128};

Sha sha256(int is_224) {
    return {is_224 != 0 ? "sha224" : "sha256", 64};
}

uint32_t blocks_in(size_t size) {
    return (size + kAesBlock - 1) / kAesBlock;
}

// ESP-IDF's GCM gives the unit a whole message, where Mbed TLS's gives the cipher each block.
Job aes(const mbedtls_aes_context* context, size_t size) {
    return {.kind = current_kind() == "gcm" ? "gcm_aes" : "aes",
            .size = static_cast<uint32_t>(context->nr - 6) * 32,
            .units = blocks_in(size)};
}

// ESP-IDF's XTS takes the unit anew for each block, and for the tweak.
Job xts(const mbedtls_aes_xts_context* context, size_t size) {
    Job job = aes(&context->crypt, size + kAesBlock);
    job.calls = job.units;
    return job;
}

Job gcm(size_t size) {
    return {.kind = "gcm", .units = blocks_in(size)};
}

constexpr Job kAesKey{.kind = "aes_key"};

// Has the signature of `Real`, and books the call to the job that `Describe` makes of its
// arguments.
template <auto Real, auto Describe>
struct Booked;

template <class Result, class... Arguments, Result (*Real)(Arguments...), auto Describe>
struct Booked<Real, Describe> {
    static Result call(Arguments... arguments) {
        const Booking booking(Describe(arguments...));
        return Real(arguments...);
    }
};

}  // namespace

// A jump leaves the arguments where they are, so that no signature has to be written out again.
#define EB_BOOK(function, ...)                                                        \
    extern "C" decltype(function) __real_##function;                                  \
    constexpr auto describe_##function = __VA_ARGS__;                                 \
    extern "C" [[gnu::naked]] void __wrap_##function() {                              \
        asm("tail %0" : : "i"(Booked<__real_##function, describe_##function>::call)); \
    }

EB_BOOK(mbedtls_mpi_core_mul, [](auto, auto, size_t left, auto, size_t right) {
    return Job{.kind = "product", .size = std::max(left, right)};
})
// Times 19 is Curve25519's reduction, which stays in software. The rest is mbedtls_mpi_mul_int().
EB_BOOK(mbedtls_mpi_core_mla, [](auto, auto, auto, size_t words, Limb factor) {
    return factor == 19 ? Job{} : Job{.kind = "word_product", .size = words};
})
constexpr auto kPower = [](auto, auto, auto, size_t words, const Limb* exponent, size_t size,
                           auto...) { return power(words, {exponent, size}); };
EB_BOOK(mbedtls_mpi_core_exp_mod, kPower)
EB_BOOK(mbedtls_mpi_core_exp_mod_unsafe, kPower)
constexpr auto kConversion = [](auto, auto, auto, size_t words, auto...) {
    return Job{.kind = "power", .size = words, .calls = 0, .units = 1};
};
EB_BOOK(mbedtls_mpi_core_to_mont_rep, kConversion)
EB_BOOK(mbedtls_mpi_core_from_mont_rep, kConversion)
EB_BOOK(mbedtls_mpi_core_gcd_modinv_odd, [](auto...) { return Job{.kind = "inversion"}; })

constexpr auto kPoint = [](auto* group, auto...) { return on_curve("point", group); };
EB_BOOK(mbedtls_ecp_mul, kPoint)
EB_BOOK(mbedtls_ecp_mul_restartable, kPoint)
EB_BOOK(mbedtls_ecp_gen_keypair, kPoint)
EB_BOOK(mbedtls_ecp_muladd_restartable,
        [](auto* group, auto...) { return on_curve("point_pair", group); })

EB_BOOK(mbedtls_sha1, [](auto, size_t size, auto) { return kSha1.whole(size); })
EB_BOOK(mbedtls_sha1_update,
        [](auto* hash, auto, size_t size) { return kSha1.update(hash->total[0], size); })
EB_BOOK(mbedtls_sha1_finish, [](auto* hash, auto) { return kSha1.finish(hash->total[0]); })
EB_BOOK(mbedtls_sha256,
        [](auto, size_t size, auto, int is_224) { return sha256(is_224).whole(size); })
EB_BOOK(mbedtls_sha256_update, [](auto* hash, auto, size_t size) {
    return sha256(hash->is224).update(hash->total[0], size);
})
EB_BOOK(mbedtls_sha256_finish,
        [](auto* hash, auto) { return sha256(hash->is224).finish(hash->total[0]); })
EB_BOOK(mbedtls_sha512, [](auto, size_t size, auto...) { return kSha512.whole(size); })
EB_BOOK(mbedtls_sha512_update,
        [](auto* hash, auto, size_t size) { return kSha512.update(hash->total[0], size); })
EB_BOOK(mbedtls_sha512_finish, [](auto* hash, auto) { return kSha512.finish(hash->total[0]); })

EB_BOOK(mbedtls_aes_setkey_enc, [](auto...) { return kAesKey; })
EB_BOOK(mbedtls_aes_setkey_dec, [](auto...) { return kAesKey; })
EB_BOOK(mbedtls_aes_crypt_ecb, [](auto* key, auto...) { return aes(key, kAesBlock); })
constexpr auto kAesMode = [](auto* key, int, size_t size, auto...) { return aes(key, size); };
EB_BOOK(mbedtls_aes_crypt_cbc, kAesMode)
EB_BOOK(mbedtls_aes_crypt_cfb128, kAesMode)
EB_BOOK(mbedtls_aes_crypt_ctr, [](auto* key, size_t size, auto...) { return aes(key, size); })
EB_BOOK(mbedtls_aes_crypt_xts, [](auto* key, int, size_t size, auto...) { return xts(key, size); })
EB_BOOK(mbedtls_gcm_crypt_and_tag, [](auto, int, size_t size, auto...) { return gcm(size); })
EB_BOOK(mbedtls_gcm_auth_decrypt, [](auto, size_t size, auto...) { return gcm(size); })

}  // namespace espbench::rv32
