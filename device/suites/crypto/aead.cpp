#include <algorithm>
#include <array>

#include "core/bench.hpp"
#include "suites/crypto/answers.hpp"
#include "suites/crypto/families.hpp"
#include "suites/crypto/inputs.hpp"

namespace espbench::suites {
namespace {

using crypto::AeadMode;
using crypto::Provider;

struct AeadAlgorithm {
    std::string_view name;
    AeadMode mode;
    std::size_t key_size;
};

constexpr AeadAlgorithm kAes256Gcm{"aes256-gcm", AeadMode::aes_gcm, 32};
constexpr auto kAlgorithms = std::to_array<AeadAlgorithm>({
    {"aes128-gcm", AeadMode::aes_gcm, 16},
    {"aes192-gcm", AeadMode::aes_gcm, 24},
    kAes256Gcm,
    {"aes128-ccm", AeadMode::aes_ccm, 16},
    {"aes192-ccm", AeadMode::aes_ccm, 24},
    {"aes256-ccm", AeadMode::aes_ccm, 32},
    {"chacha20-poly1305", AeadMode::chacha20_poly1305, 32},
});

// All in RAM, as a real record is: an accelerator would first have to copy what lies in flash.
struct Record {
    Buffer plaintext;
    Buffer ciphertext;
    std::array<std::uint8_t, crypto::kNonceSize> nonce =
        make_pattern<crypto::kNonceSize>(Pattern::nonce);
    std::array<std::uint8_t, kHeader.size()> header = kHeader;
    std::array<std::uint8_t, crypto::kTagSize> tag{};

    static Result<Record> make(const Bench& bench) {
        Buffer plaintext = EB_TRY(bench.input());
        Buffer ciphertext = EB_TRY(bench.buffer(bench.bytes()));
        return Record{std::move(plaintext), std::move(ciphertext)};
    }
    crypto::AeadMessage to_seal() { return {nonce, header, plaintext, ciphertext, tag}; }
    crypto::AeadMessage to_open() { return {nonce, header, ciphertext, plaintext, tag}; }
};

Status measure_seal(Bench& bench, Provider& provider, const AeadAlgorithm& algorithm) {
    const Bytes key = bench.secret("key", key_of(algorithm.key_size));
    const auto aead = EB_TRY(provider.aead(algorithm.mode, key));
    Record record = EB_TRY(Record::make(bench));
    const crypto::AeadMessage message = record.to_seal();
    return bench.measure({
        .operation = [&] { return aead->seal(message); },
        .check = [&] { return expect_known_answer(bench.id(), {record.ciphertext, record.tag}); },
    });
}

Status measure_seal_rekeyed(Bench& bench, Provider& provider, const AeadAlgorithm& algorithm) {
    Record record = EB_TRY(Record::make(bench));
    const crypto::AeadMessage message = record.to_seal();
    return bench.measure({
        .operation =
            [&] { return provider.seal_once(algorithm.mode, key_of(algorithm.key_size), message); },
        .check = [&] { return expect_known_answer(bench.id(), {record.ciphertext, record.tag}); },
    });
}

// The known answer joins what was opened to what it was opened from, so that two matching mistakes
// in seal and open cannot pass.
Status check_opened(const Bench& bench, crypto::Aead& aead, Record& record) {
    EB_TRY(expect_known_answer(bench.id(), {record.plaintext, record.ciphertext, record.tag}));
    fill_with_pattern(record.plaintext, Pattern::message);
    EB_TRY(aead.seal(record.to_seal()));
    record.tag.back() ^= 1U;
    EB_TRY(expect_refusal(aead.open(record.to_open())));
    record.tag.back() ^= 1U;
    std::ranges::fill(record.plaintext, 0);
    return {};
}

Status measure_open(Bench& bench, Provider& provider, const AeadAlgorithm& algorithm) {
    const Bytes key = bench.secret("key", key_of(algorithm.key_size));
    const auto aead = EB_TRY(provider.aead(algorithm.mode, key));
    Record record = EB_TRY(Record::make(bench));
    EB_TRY(aead->seal(record.to_seal()));
    std::ranges::fill(record.plaintext, 0);
    const crypto::AeadMessage message = record.to_open();
    return bench.measure({
        .operation = [&] { return aead->open(message); },
        .check = [&] { return check_opened(bench, *aead, record); },
    });
}

}  // namespace

void aead_cases(Catalog& catalog, Provider& provider) {
    for (const AeadAlgorithm& algorithm : kAlgorithms) {
        catalog.add_bulk(CaseId("crypto.aead.", algorithm.name, ".seal"),
                         {.role = Role::aead, .algorithm = algorithm.name, .action = "seal"},
                         kRecordSizes,
                         [&](Bench& bench) { return measure_seal(bench, provider, algorithm); });
        catalog.add_bulk(CaseId("crypto.aead.", algorithm.name, ".open"),
                         {.role = Role::aead, .algorithm = algorithm.name, .action = "open"},
                         kRecordSizes,
                         [&](Bench& bench) { return measure_open(bench, provider, algorithm); });
    }
    catalog.add_sizes(
        CaseId("crypto.aead.", kAes256Gcm.name, ".seal-rekeyed"),
        {.role = Role::aead, .algorithm = kAes256Gcm.name, .action = "seal", .mode = "rekeyed"},
        std::span(kRecordSizes).first(2), Effort::light,
        [&](Bench& bench) { return measure_seal_rekeyed(bench, provider, kAes256Gcm); });
}

}  // namespace espbench::suites
