#include "suites/crypto/kem.hpp"

#include "core/bench.hpp"
#include "suites/crypto/answers.hpp"
#include "suites/crypto/families.hpp"
#include "suites/crypto/inputs.hpp"

namespace espbench::suites {
namespace {

constexpr std::string_view kKeygenId = "crypto.kem.mlkem768.keygen";
constexpr std::string_view kEncapsulateId = "crypto.kem.mlkem768.encapsulate";
constexpr std::string_view kDecapsulateId = "crypto.kem.mlkem768.decapsulate";

}  // namespace

Status KemExchange::set_up(crypto::Provider& provider) {
    receiver = EB_TRY(provider.mlkem768());
    sender = EB_TRY(provider.mlkem768());
    EB_TRY(generate());
    return encapsulate();
}

Status KemExchange::generate() {
    return receiver->generate(kKemSeed, public_key);
}

Status KemExchange::encapsulate() {
    return sender->encapsulate(public_key, kKemRandomness, ciphertext, senders_secret);
}

Status KemExchange::decapsulate() {
    return receiver->decapsulate(ciphertext, receivers_secret);
}

// Not the key's seed, since the matrix that it gives is public, and is sampled in variable time.
Status KemExchange::declare_message(Bench& bench) {
    const Bytes message = bench.secret("message", kKemRandomness);
    if (!bench.is_traced()) return {};
    return sender->encapsulate(public_key, message, ciphertext, senders_secret);
}

Status KemExchange::check_public_key() {
    return expect_known_answer(kKeygenId, {public_key});
}

Status KemExchange::check_encapsulation() {
    return expect_known_answer(kEncapsulateId, {ciphertext, senders_secret});
}

// The secret for a forged ciphertext is known too, so skipping the re-encryption cannot pass.
Status KemExchange::check_decapsulation() {
    Secret for_forgery{};
    ciphertext[0] ^= 1U;
    EB_TRY(receiver->decapsulate(ciphertext, for_forgery));
    ciphertext[0] ^= 1U;
    return expect_known_answer(kDecapsulateId, {receivers_secret, for_forgery});
}

void kem_cases(Catalog& catalog, crypto::Provider& provider) {
    using Step = Status (KemExchange::*)();
    const auto add = [&](std::string_view id, std::string_view action, Step operation, Step check) {
        const Traits traits{.role = Role::key_exchange, .algorithm = "mlkem768", .action = action};
        catalog.add(CaseId(id), traits, Effort::heavy, [&](Bench& bench) -> Status {
            const auto exchange = EB_TRY(make_set_up<KemExchange>(provider));
            if (id == kDecapsulateId) EB_TRY(exchange->declare_message(bench));
            return bench.measure({
                .operation = [&] { return (*exchange.*operation)(); },
                .check = [&] { return (*exchange.*check)(); },
            });
        });
    };
    add(kKeygenId, "keygen", &KemExchange::generate, &KemExchange::check_public_key);
    add(kEncapsulateId, "encapsulate", &KemExchange::encapsulate,
        &KemExchange::check_encapsulation);
    add(kDecapsulateId, "decapsulate", &KemExchange::decapsulate,
        &KemExchange::check_decapsulation);
}

}  // namespace espbench::suites
