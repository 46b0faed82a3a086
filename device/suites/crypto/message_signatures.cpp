// Ed25519 and ML-DSA. Both sign deterministically, so every signature is held against OpenSSL's.
#include <array>

#include "core/bench.hpp"
#include "suites/crypto/answers.hpp"
#include "suites/crypto/families.hpp"
#include "suites/crypto/inputs.hpp"

namespace espbench::suites {
namespace {

using crypto::MessageScheme;
using crypto::Provider;

struct NamedScheme {
    std::string_view id;
    std::string_view algorithm;
    std::string_view key;
    MessageScheme scheme;
    std::uint32_t messages;  // That one sample signs.
};

constexpr auto kSchemes = std::to_array<NamedScheme>({
    {"crypto.eddsa.ed25519", "eddsa", "ed25519", MessageScheme::ed25519, 1},
    {"crypto.mldsa.44", "mldsa", "mldsa44", MessageScheme::mldsa44, kMlDsaMessages},
});

constexpr auto kMessages = [] {
    std::array<decltype(message_to_sign(0)), kMlDsaMessages> messages{};
    for (std::size_t i = 0; i < messages.size(); ++i) messages[i] = message_to_sign(i);
    return messages;
}();

constexpr Bytes kSeed = key_of(crypto::kSigningSeedSize);

struct Signer {
    Owned<crypto::MessageKey> key;
    Buffer public_key;

    static Result<Signer> make(const Bench& bench, Provider& provider, const NamedScheme& subject,
                               Bytes seed) {
        Signer signer;
        signer.key = EB_TRY(provider.message_key(subject.scheme));
        signer.public_key = EB_TRY(Buffer::zeroed(crypto::public_key_size(subject.scheme)));
        EB_TRY(signer.key->derive(seed, signer.public_key));
        if (!bench.is_traced()) EB_TRY(expect_known_input(subject.id, signer.public_key));
        return signer;
    }
};

Status measure_sign(Bench& bench, Provider& provider, const NamedScheme& subject) {
    // ML-DSA's number of tries depends on the key, and is meant to be public.
    const Bytes seed =
        subject.scheme == MessageScheme::ed25519 ? bench.secret("key", kSeed) : kSeed;
    const Signer signer = EB_TRY(Signer::make(bench, provider, subject, seed));
    const std::size_t size = crypto::signature_size(subject.scheme);
    const Buffer signatures = EB_TRY(Buffer::zeroed(size * subject.messages));
    if (subject.messages > 1) bench.probe().note("tries", "4.25 for each signature: the average");
    return bench.measure({
        .operation = [&]() -> Status {
            for (std::size_t i = 0; i < subject.messages; ++i)
                EB_TRY(signer.key->sign(kMessages[i], {&signatures[i * size], size}));
            return {};
        },
        .check = [&] { return expect_known_answer(bench.id(), {signatures}); },
        .operations = subject.messages,
    });
}

Status measure_verify(Bench& bench, Provider& provider, const NamedScheme& subject) {
    const Signer signer = EB_TRY(Signer::make(bench, provider, subject, kSeed));
    const Buffer signature = EB_TRY(Buffer::zeroed(crypto::signature_size(subject.scheme)));
    EB_TRY(signer.key->sign(kMessages[0], signature));
    EB_TRY(expect_known_input(bench.id(), signature));
    const auto verifier = EB_TRY(provider.message_key(subject.scheme));
    EB_TRY(verifier->import_public(signer.public_key));
    return bench.measure({
        .operation = [&] { return verifier->verify(kMessages[0], signature); },
        .check = [&] { return expect_refusal(verifier->verify(kMessages[1], signature)); },
    });
}

}  // namespace

void message_signature_cases(Catalog& catalog, Provider& provider) {
    for (const NamedScheme& subject : kSchemes) {
        Traits traits{.role = Role::public_key,
                      .algorithm = subject.algorithm,
                      .key = subject.key,
                      .action = "sign"};
        catalog.add(CaseId(subject.id, ".sign"), traits, Effort::heavy,
                    [&](Bench& bench) { return measure_sign(bench, provider, subject); });
        traits.action = "verify";
        catalog.add(CaseId(subject.id, ".verify"), traits, Effort::heavy,
                    [&](Bench& bench) { return measure_verify(bench, provider, subject); });
    }
}

}  // namespace espbench::suites
