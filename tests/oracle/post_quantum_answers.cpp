// Prints device/suites/crypto/post_quantum_answers.inc. It must run with OpenSSL 3.5 or later, the
// first with FIPS 203 and 204; LD_LIBRARY_PATH can point it at one.
#include <array>

#include "oracle.hpp"
#include "suites/crypto/inputs.hpp"
#include "support/octets.hpp"

namespace {

using namespace espbench;
using namespace espbench::oracle;
using namespace espbench::suites;

auto key_from_seed(const char* algorithm, Bytes seed) {
    const auto context =
        own(EVP_PKEY_CTX_new_from_name(nullptr, algorithm, nullptr), EVP_PKEY_CTX_free);
    const std::array parameters{bytes_parameter("seed", seed), OSSL_PARAM_construct_end()};
    EVP_PKEY* key = nullptr;
    must(EVP_PKEY_keygen_init(context.get()) > 0 &&
         EVP_PKEY_CTX_set_params(context.get(), parameters.data()) > 0 &&
         EVP_PKEY_generate(context.get(), &key) > 0);
    return own(key, EVP_PKEY_free);
}

void mlkem768() {
    const auto key = key_from_seed("ML-KEM-768", kKemSeed);
    print("crypto.kem.mlkem768.keygen", {raw_public_key(key.get())});

    const auto context = own(EVP_PKEY_CTX_new(key.get(), nullptr), EVP_PKEY_CTX_free);
    const std::array parameters{bytes_parameter("ikme", kKemRandomness),
                                OSSL_PARAM_construct_end()};
    Data ciphertext(crypto::mlkem768::kCiphertextSize);
    Data secret(crypto::mlkem768::kSecretSize);
    std::size_t ciphertext_size = ciphertext.size();
    std::size_t secret_size = secret.size();
    must(EVP_PKEY_encapsulate_init(context.get(), parameters.data()) > 0 &&
         EVP_PKEY_encapsulate(context.get(), ciphertext.data(), &ciphertext_size, secret.data(),
                              &secret_size) > 0);
    print("crypto.kem.mlkem768.encapsulate", {ciphertext, secret});

    Data for_forgery(secret.size());
    ciphertext[0] ^= 1U;
    must(EVP_PKEY_decapsulate_init(context.get(), nullptr) > 0 &&
         EVP_PKEY_decapsulate(context.get(), for_forgery.data(), &secret_size, ciphertext.data(),
                              ciphertext.size()) > 0);
    print("crypto.kem.mlkem768.decapsulate", {secret, for_forgery});
}

void mldsa44() {
    const auto key = key_from_seed("ML-DSA-44", key_of(crypto::kSigningSeedSize));
    print("crypto.mldsa.44", {raw_public_key(key.get())});
    int yes = 1;
    const std::array parameters{OSSL_PARAM_construct_int("deterministic", &yes),
                                OSSL_PARAM_construct_end()};
    Data signatures;
    for (std::size_t i = 0; i < kMlDsaMessages; ++i)
        signatures =
            test::joined({signatures, sign(key.get(), message_to_sign(i), parameters.data())});
    print("crypto.mldsa.44.sign", {signatures});
    print("crypto.mldsa.44.verify", {sign(key.get(), message_to_sign(0), parameters.data())});
}

}  // namespace

int main() {
    if (OPENSSL_version_major() == 3 && OPENSSL_version_minor() < 5) {
        fmt::print(stderr, "ML-KEM and ML-DSA need OpenSSL 3.5, and this is {}.\n",
                   OpenSSL_version(OPENSSL_VERSION_STRING));
        return 1;
    }
    fmt::print(
        "// Fingerprints of the answers of OpenSSL {}. Written by `make post-quantum-answers`.\n",
        OpenSSL_version(OPENSSL_VERSION_STRING));
    mlkem768();
    mldsa44();
}
