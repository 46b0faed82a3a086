#include <algorithm>
#include <array>

#include "core/bench.hpp"
#include "suites/crypto/answers.hpp"
#include "suites/crypto/families.hpp"
#include "suites/crypto/inputs.hpp"
#include "suites/crypto/signatures.hpp"

namespace espbench::suites {
namespace {

using crypto::Hash;
using crypto::Provider;
using crypto::SignatureScheme;

constexpr std::size_t kSecretSize = 32;
constexpr std::size_t kRsa2048Size = 256;

// `mode` is empty for a key that has been used before, with PKCS #1 v1.5.
void add_signature_cases(Catalog& catalog, Provider& provider, unsigned bits, std::string_view mode,
                         const SignatureCase& subject) {
    const Text<7> key("rsa", bits);
    const auto add = [&](std::string_view action, Effort effort, CaseBody body) {
        catalog.add(CaseId("crypto.rsa.", bits, '.', action, mode.empty() ? "" : "-", mode),
                    {.role = Role::public_key,
                     .algorithm = "rsa",
                     .key = key,
                     .action = action,
                     .mode = mode},
                    effort, body);
    };
    add("sign", Effort::heavy,
        [&](Bench& bench) { return measure_sign(bench, provider, subject); });
    add("verify", Effort::light,
        [&](Bench& bench) { return measure_verify(bench, provider, subject); });
}

Status expect_decrypts(crypto::Key& key, Bytes ciphertext) {
    std::array<std::uint8_t, kRsa2048Size> secret{};
    const std::size_t size = EB_TRY(key.decrypt(ciphertext, secret));
    return expect_equal(MutableBytes(secret).first(size), key_of(kSecretSize));
}

// Encryption is random, so ours is judged by a key that has first decrypted OpenSSL's.
Status measure_encrypt(Bench& bench, Provider& provider) {
    const auto key = EB_TRY(provider.load_public_key(kRsa2048.public_key));
    const auto decrypter = EB_TRY(provider.load_private_key(kRsa2048.private_key));
    EB_TRY(expect_decrypts(*decrypter, kRsa2048Ciphertext));
    std::array<std::uint8_t, kRsa2048Size> ciphertext{};
    return bench.measure({
        .operation = [&]() -> Status {
            EB_TRY(key->encrypt(key_of(kSecretSize), ciphertext));
            return {};
        },
        .check = [&] { return expect_decrypts(*decrypter, std::exchange(ciphertext, {})); },
    });
}

Status measure_decrypt(Bench& bench, Provider& provider) {
    const auto key = EB_TRY(provider.load_private_key(kRsa2048.private_key));
    const Buffer secret = EB_TRY(Buffer::zeroed(kRsa2048Size));
    std::size_t size = 0;
    return bench.measure({
        .operation = [&]() -> Status {
            size = EB_TRY(key->decrypt(kRsa2048Ciphertext, secret));
            return {};
        },
        .check = [&] { return expect_equal(secret.first(size), key_of(kSecretSize)); },
    });
}

// A key is sound if it is as long as asked, and what it signs verifies.
Status check_generated(crypto::Key& key, unsigned bits) {
    const Buffer signature = EB_TRY(Buffer::zeroed(kMaxSignatureSize));
    const std::size_t size =
        EB_TRY(key.sign(SignatureScheme::rsa_pkcs1, digest_for(Hash::sha256), signature));
    EB_TRY(require(size * 8 == bits, kChecking, "the key has the wrong size"));
    return expect_signature(key, SignatureScheme::rsa_pkcs1, Hash::sha256, signature.first(size));
}

Status measure_keygen(Bench& bench, Provider& provider, unsigned bits) {
    Owned<crypto::Key> key;
    return bench.measure({
        .operation = [&]() -> Status {
            key = EB_TRY(provider.generate_rsa_key(bits));
            return {};
        },
        .check = [&] { return check_generated(*key, bits); },
        .after = [&]() -> Status {
            key = nullptr;
            return {};
        },
    });
}

}  // namespace

void rsa_cases(Catalog& catalog, Provider& provider) {
    const auto add_size = [&](unsigned bits, const KeyPair& keys) {
        SignatureCase subject{keys, SignatureScheme::rsa_pkcs1, Hash::sha256, keys.signature};
        add_signature_cases(catalog, provider, bits, "", subject);
        subject.warmth = SignatureCase::Warmth::cold;
        add_signature_cases(catalog, provider, bits, "cold", subject);
    };
    add_size(2048, kRsa2048);
    add_signature_cases(catalog, provider, 2048, "pss",
                        {kRsa2048, SignatureScheme::rsa_pss, Hash::sha256, kRsa2048PssSignature});
    catalog.add(
        CaseId("crypto.rsa.2048.encrypt"),
        {.role = Role::public_key, .algorithm = "rsa", .key = "rsa2048", .action = "encrypt"},
        Effort::light, [&](Bench& bench) { return measure_encrypt(bench, provider); });
    catalog.add(
        CaseId("crypto.rsa.2048.decrypt"),
        {.role = Role::public_key, .algorithm = "rsa", .key = "rsa2048", .action = "decrypt"},
        Effort::heavy, [&](Bench& bench) { return measure_decrypt(bench, provider); });
    add_size(3072, kRsa3072);
    add_size(4096, kRsa4096);
}

void keygen_cases(Catalog& catalog, Provider& provider) {
    for (const unsigned bits : {2048U, 3072U}) {
        const Text<7> key("rsa", bits);
        catalog.add(CaseId("crypto.keygen.", key), {.role = Role::key_search, .key = key},
                    Effort::lengthy,
                    [&](Bench& bench) { return measure_keygen(bench, provider, bits); });
    }
}

}  // namespace espbench::suites
