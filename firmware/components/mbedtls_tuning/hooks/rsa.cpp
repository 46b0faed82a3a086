// RSA's public operation also encrypts, and its input is then a secret. So the two verifications
// hand Mbed TLS a marked copy of the key, and only such a key gets the fast code. The padding is
// checked by Mbed TLS as ever.
#include <bit>
#include <optional>

#include "../arithmetic/verify.hpp"
#include "library.hpp"

extern "C" {
decltype(mbedtls_rsa_public) mbedtls_stock_rsa_public;
decltype(mbedtls_rsa_rsassa_pkcs1_v15_verify) mbedtls_stock_rsa_rsassa_pkcs1_v15_verify;
decltype(mbedtls_rsa_rsassa_pss_verify_ext) mbedtls_stock_rsa_rsassa_pss_verify_ext;
}

namespace mbedtls_tuning {
namespace {

static_assert(std::endian::native == std::endian::little, "words are exchanged as their bytes");

// The private exponent of a marked key has no words, and points here.
mbedtls_mpi_uint mark;
// Which take 2 KiB of heap.
constexpr std::size_t kMostBits = 4096;

// It shares the numbers of the original, and so is never freed.
struct MarkedKey {
    explicit MarkedKey(mbedtls_rsa_context* key) : original(key) {
        copy.D.p = &mark;
        copy.len = key->len;
        copy.N = key->N;
        copy.E = key->E;
        copy.padding = key->padding;
        copy.hash_id = key->hash_id;
    }

    mbedtls_rsa_context copy{};  // First, so that its address is the whole's.
    mbedtls_rsa_context* original;
};

// k, if the exponent is 2^k + 1 and the modulus is odd and fills its words.
std::optional<unsigned> squarings_for(const mbedtls_rsa_context& key) {
    const std::size_t bits = mbedtls_mpi_bitlen(&key.N);
    const std::size_t exponent_bits = mbedtls_mpi_bitlen(&key.E);
    if (bits != 8 * key.len || bits % kWordBits != 0 || bits > kMostBits || key.N.s < 0 ||
        mbedtls_mpi_get_bit(&key.N, 0) == 0 || exponent_bits < 2 || exponent_bits >= kWordBits)
        return std::nullopt;
    const auto squarings = static_cast<unsigned>(exponent_bits - 1);
    if (mbedtls_mpi_cmp_int(&key.E, (1 << squarings) + 1) != 0) return std::nullopt;
    return squarings;
}

#if defined(CONFIG_MBEDTLS_HARDWARE_MPI)
// The ESP32's unit rounds a length up to 512 bits, and its R with it.
bool fits_the_unit(std::size_t bits) {
    return bits <= CONFIG_SOC_RSA_MAX_BIT_LEN && bits % 512 == 0;
}

// Mbed TLS would take several times as long to find R^2 as the unit takes for the power.
bool raise_on_the_unit(const mbedtls_rsa_context& key, const Modulus& modulus,
                       const unsigned char* input, unsigned char* output, Word* scratch) {
    find_r_squared(modulus, scratch);
    mbedtls_mpi r_squared;
    mbedtls_mpi number;
    mbedtls_mpi_init(&r_squared);
    mbedtls_mpi_init(&number);
    const auto* bytes = reinterpret_cast<const unsigned char*>(scratch);
    const bool is_done = mbedtls_mpi_read_binary_le(&r_squared, bytes, key.len) == 0 &&
                         mbedtls_mpi_read_binary(&number, input, key.len) == 0 &&
                         mbedtls_mpi_cmp_mpi(&number, &key.N) < 0 &&
                         mbedtls_mpi_exp_mod(&number, &number, &key.E, &key.N, &r_squared) == 0 &&
                         mbedtls_mpi_write_binary(&number, output, key.len) == 0;
    mbedtls_mpi_free(&number);
    mbedtls_mpi_free(&r_squared);
    return is_done;
}
#endif

// Returns false for what Mbed TLS must do, or refuse.
bool raise_quickly(const mbedtls_rsa_context& key, const unsigned char* input,
                   unsigned char* output) {
    const std::optional<unsigned> squarings = squarings_for(key);
    if (!squarings) return false;
    const std::size_t words = key.len / sizeof(Word);
    const auto block = allocate_scratch(4 * words);
    Word* const room = block.get();
    if (room == nullptr ||
        mbedtls_mpi_write_binary_le(&key.N, reinterpret_cast<unsigned char*>(room), key.len) != 0)
        return false;
    const Modulus modulus(room, words);
#if defined(CONFIG_MBEDTLS_HARDWARE_MPI)
    if (fits_the_unit(8 * key.len))
        return raise_on_the_unit(key, modulus, input, output, room + words);
#endif
    return raise_to_exponent({modulus, *squarings}, input, output, room + words);
}

}  // namespace
}  // namespace mbedtls_tuning

using mbedtls_tuning::MarkedKey;

int mbedtls_rsa_public(mbedtls_rsa_context* key, const unsigned char* input,
                       unsigned char* output) {
    if (key->D.p != &mbedtls_tuning::mark) return mbedtls_stock_rsa_public(key, input, output);
    if (mbedtls_tuning::raise_quickly(*key, input, output)) return 0;
    return mbedtls_stock_rsa_public(reinterpret_cast<MarkedKey*>(key)->original, input, output);
}

int mbedtls_rsa_rsassa_pkcs1_v15_verify(mbedtls_rsa_context* key, mbedtls_md_type_t hash_type,
                                        unsigned int size, const unsigned char* digest,
                                        const unsigned char* signature) {
    MarkedKey marked(key);
    return mbedtls_stock_rsa_rsassa_pkcs1_v15_verify(&marked.copy, hash_type, size, digest,
                                                     signature);
}

int mbedtls_rsa_rsassa_pss_verify_ext(mbedtls_rsa_context* key, mbedtls_md_type_t hash_type,
                                      unsigned int size, const unsigned char* digest,
                                      mbedtls_md_type_t mask_hash, int salt_size,
                                      const unsigned char* signature) {
    MarkedKey marked(key);
    return mbedtls_stock_rsa_rsassa_pss_verify_ext(&marked.copy, hash_type, size, digest, mask_hash,
                                                   salt_size, signature);
}
