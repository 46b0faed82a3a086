// The crypto suite: a file for each family. docs/cases.md says what each figure includes.
#pragma once

#include "core/catalog.hpp"
#include "crypto/provider.hpp"
#include "suites/recipes/families.hpp"

namespace espbench::suites {

void hash_cases(Catalog& catalog, crypto::Provider& provider);
void mac_cases(Catalog& catalog, crypto::Provider& provider);
void cipher_cases(Catalog& catalog, crypto::Provider& provider);
void aead_cases(Catalog& catalog, crypto::Provider& provider);
void rsa_cases(Catalog& catalog, crypto::Provider& provider);
void ecdsa_cases(Catalog& catalog, crypto::Provider& provider);
void message_signature_cases(Catalog& catalog, crypto::Provider& provider);
void kem_cases(Catalog& catalog, crypto::Provider& provider);
void key_agreement_cases(Catalog& catalog, crypto::Provider& provider);
void kdf_cases(Catalog& catalog, crypto::Provider& provider);
void x509_cases(Catalog& catalog, crypto::Provider& provider);
void bignum_cases(Catalog& catalog, crypto::Provider& provider);
void keygen_cases(Catalog& catalog, crypto::Provider& provider);
void drbg_cases(Catalog& catalog, crypto::Provider& provider);

inline void crypto_cases(Catalog& catalog, crypto::Provider& provider) {
    for (const auto family :
         {hash_cases, mac_cases, cipher_cases, aead_cases, rsa_cases, ecdsa_cases,
          message_signature_cases, key_agreement_cases, kem_cases, kdf_cases, x509_cases,
          bignum_cases, keygen_cases, drbg_cases, recipe_cases}) {
        family(catalog, provider);
    }
}

// The port's own generator, which belongs to no library.
void platform_random_cases(Catalog& catalog);

}  // namespace espbench::suites
