#include <array>

#include "core/bench.hpp"
#include "suites/crypto/answers.hpp"
#include "suites/crypto/families.hpp"
#include "suites/crypto/inputs.hpp"

namespace espbench::suites {
namespace {

using crypto::Hash;
using crypto::Provider;

constexpr std::uint32_t kPbkdf2Iterations = 1000;

// The first vector of IEEE 802.11i, H.4.
constexpr auto kWpa2Pmk = kHex<"f42c6fc52df0ebef9ebb4b90b38a5f902e83fe1b135a70e23aed762e9710a12e">;

// RFC 8446 §7.1's HkdfLabel for a 16-byte "key": length, "tls13 key", and no context.
constexpr auto kTrafficKeyLabel = kHex<"001009746c733133206b657900">;

Status measure_wpa2_pmk(Bench& bench, Provider& provider) {
    const Bytes password = bench.secret("password", bytes_of("password"));
    const crypto::Pbkdf2Input input{Hash::sha1, password, bytes_of("IEEE"), 4096};
    std::array<std::uint8_t, kWpa2Pmk.size()> pmk{};
    bench.probe().note("iterations", input.iterations);
    return bench.measure({
        .operation = [&] { return provider.pbkdf2(input, pmk); },
        .check = [&] { return expect_equal(pmk, kWpa2Pmk); },
    });
}

Status measure_pbkdf2(Bench& bench, Provider& provider, Hash hash) {
    const Bytes password = bench.secret("password", key_of(16));
    const crypto::Pbkdf2Input input{hash, password, kIv, kPbkdf2Iterations};
    std::array<std::uint8_t, 32> key{};
    bench.probe().note("iterations", input.iterations);
    return bench.measure({
        .operation = [&] { return provider.pbkdf2(input, key); },
        .check = [&] { return expect_known_answer(bench.id(), {key}); },
    });
}

Status measure_hkdf(Bench& bench, Provider& provider) {
    std::array<std::uint8_t, 32> prk{};
    std::array<std::uint8_t, 32> key{};
    return bench.measure({
        .operation = [&]() -> Status {
            EB_TRY(provider.hkdf_extract(Hash::sha256, kIv, key_of(32), prk));
            return provider.hkdf_expand(Hash::sha256, prk, kHeader, key);
        },
        .check =
            [&] {
                prk = {};
                return expect_known_answer(bench.id(), {key});
            },
    });
}

Status measure_expand_label(Bench& bench, Provider& provider) {
    std::array<std::uint8_t, 16> key{};
    return bench.measure({
        .operation =
            [&] { return provider.hkdf_expand(Hash::sha256, key_of(32), kTrafficKeyLabel, key); },
        .check = [&] { return expect_known_answer(bench.id(), {key}); },
    });
}

}  // namespace

void kdf_cases(Catalog& catalog, Provider& provider) {
    const auto add = [&](std::string_view name, Effort effort, CaseBody body) {
        catalog.add(CaseId("crypto.kdf.", name), {.role = Role::kdf, .algorithm = name}, effort,
                    body);
    };
    add("wpa2-pmk", Effort::heavy, [&](Bench& bench) { return measure_wpa2_pmk(bench, provider); });
    add("pbkdf2-sha256", Effort::heavy,
        [&](Bench& bench) { return measure_pbkdf2(bench, provider, Hash::sha256); });
    add("pbkdf2-sha512", Effort::heavy,
        [&](Bench& bench) { return measure_pbkdf2(bench, provider, Hash::sha512); });
    add("hkdf-sha256", Effort::light, [&](Bench& bench) { return measure_hkdf(bench, provider); });
    add("tls13-expand-label", Effort::light,
        [&](Bench& bench) { return measure_expand_label(bench, provider); });
}

}  // namespace espbench::suites
