#include "suites/crypto/families.hpp"
#include "suites/crypto/signatures.hpp"

namespace espbench::suites {

void ecdsa_cases(Catalog& catalog, crypto::Provider& provider) {
    const auto add_curve = [&](std::string_view name, const KeyPair& keys, crypto::Hash hash) {
        const SignatureCase subject{keys, crypto::SignatureScheme::ecdsa, hash, keys.signature};
        catalog.add(CaseId("crypto.ecdsa.", name, ".sign"),
                    {.role = Role::public_key, .algorithm = "ecdsa", .key = name, .action = "sign"},
                    Effort::heavy,
                    [&](Bench& bench) { return measure_sign(bench, provider, subject); });
        catalog.add(
            CaseId("crypto.ecdsa.", name, ".verify"),
            {.role = Role::public_key, .algorithm = "ecdsa", .key = name, .action = "verify"},
            Effort::heavy, [&](Bench& bench) { return measure_verify(bench, provider, subject); });
    };
    // Each curve with the hash that TLS gives it, which is also what a chip's ECDSA unit takes.
    add_curve("p256", kP256, crypto::Hash::sha256);
    add_curve("p384", kP384, crypto::Hash::sha384);
    add_curve("p521", kP521, crypto::Hash::sha512);
    add_curve("secp256k1", kSecp256k1, crypto::Hash::sha256);
    add_curve("brainpool256", kBrainpool256, crypto::Hash::sha256);
}

}  // namespace espbench::suites
