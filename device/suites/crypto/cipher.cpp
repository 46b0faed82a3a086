#include <array>

#include "core/bench.hpp"
#include "suites/crypto/answers.hpp"
#include "suites/crypto/families.hpp"
#include "suites/crypto/inputs.hpp"

namespace espbench::suites {
namespace {

using crypto::CipherMode;
using crypto::Direction;

struct CipherCase {
    std::string_view name;
    CipherMode mode;
    std::size_t key_size;
    Direction direction = Direction::encrypt;
    std::span<const std::uint32_t> sizes = kRecordSizes;
};

constexpr std::array<std::uint32_t, 1> kOneBlock{16};

constexpr auto kCiphers = std::to_array<CipherCase>({
    {"aes128-ecb", CipherMode::aes_ecb, 16, Direction::encrypt, kOneBlock},
    {"aes128-cbc", CipherMode::aes_cbc, 16},
    {"aes128-cbc", CipherMode::aes_cbc, 16, Direction::decrypt},
    {"aes192-cbc", CipherMode::aes_cbc, 24},
    {"aes192-cbc", CipherMode::aes_cbc, 24, Direction::decrypt},
    {"aes256-cbc", CipherMode::aes_cbc, 32},
    {"aes256-cbc", CipherMode::aes_cbc, 32, Direction::decrypt},
    {"aes128-ctr", CipherMode::aes_ctr, 16},
    {"aes256-ctr", CipherMode::aes_ctr, 32},
    {"aes128-cfb", CipherMode::aes_cfb, 16},
    {"aes128-xts", CipherMode::aes_xts, 32},
    {"aes256-xts", CipherMode::aes_xts, 64},
    {"chacha20", CipherMode::chacha20, 32},
});

Status measure_cipher(Bench& bench, crypto::Provider& provider, const CipherCase& algorithm) {
    const auto cipher = EB_TRY(provider.cipher(algorithm.mode, algorithm.direction));
    EB_TRY(cipher->set_key(bench.secret("key", key_of(algorithm.key_size))));
    const Bytes iv =
        Bytes(kIv).first(algorithm.mode == CipherMode::chacha20 ? crypto::kNonceSize : kIv.size());
    const Buffer input = EB_TRY(bench.input());
    const Buffer output = EB_TRY(bench.buffer(bench.bytes()));
    return bench.measure({
        .operation = [&] { return cipher->apply(iv, input, output); },
        .check = [&] { return expect_known_answer(bench.id(), {output}); },
    });
}

}  // namespace

void cipher_cases(Catalog& catalog, crypto::Provider& provider) {
    for (const CipherCase& algorithm : kCiphers) {
        const char* verb = algorithm.direction == Direction::encrypt ? "encrypt" : "decrypt";
        catalog.add_bulk(CaseId("crypto.cipher.", algorithm.name, '.', verb),
                         {.role = Role::cipher, .algorithm = algorithm.name, .action = verb},
                         algorithm.sizes,
                         [&](Bench& bench) { return measure_cipher(bench, provider, algorithm); });
    }
}

}  // namespace espbench::suites
