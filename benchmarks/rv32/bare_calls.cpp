// Each library called without its adapter, on the inputs of the case of the same id. The row of
// that case, less this one, is what the adapter adds.
#include <array>

#include <mbedtls/aes.h>
#include <mbedtls/chachapoly.h>
#include <mbedtls/gcm.h>
#include <mbedtls/poly1305.h>
#include <mbedtls/sha256.h>
#include <sodium.h>
#include <wolfssl/wolfcrypt/aes.h>
#include <wolfssl/wolfcrypt/chacha20_poly1305.h>
#include <wolfssl/wolfcrypt/hash.h>

#include "core/own_cases.hpp"
#include "suites/crypto/answers.hpp"
#include "suites/crypto/inputs.hpp"

namespace {

using namespace espbench;
using namespace espbench::suites;

constexpr std::uint32_t kSize = 1024;
constexpr std::uint32_t kHeaderSize = kHeader.size();
constexpr std::uint32_t kNonceSize = crypto::kNonceSize;
constexpr std::uint32_t kTagSize = crypto::kTagSize;

struct Operation {
    std::string_view id;
    std::size_t text_size;  // What it writes to `out`, and then to `tag`.
    std::size_t tag_size;
};

constexpr Operation kSha256{"crypto.hash.sha256", 32, 0};
constexpr Operation kPoly1305{"crypto.mac.poly1305", 0, kTagSize};
constexpr Operation kCbc{"crypto.cipher.aes128-cbc.encrypt", kSize, 0};
constexpr Operation kGcm{"crypto.aead.aes128-gcm.seal", kSize, kTagSize};
constexpr Operation kChaChaPoly{"crypto.aead.chacha20-poly1305.seal", kSize, kTagSize};

const std::uint8_t* const key = kKeyBytes.data();
const std::uint8_t* const iv = kIv.data();
const std::uint8_t* const header = kHeader.data();
alignas(8) std::uint8_t in[kSize];
alignas(8) std::uint8_t out[kSize];
alignas(8) std::uint8_t tag[kTagSize];

// `call` returns 0 for success. `set_up` is not counted.
void add(Catalog& catalog, const Operation& operation, const auto& call, void (*set_up)() = [] {}) {
    catalog.add_sizes(CaseId(operation.id), std::array{kSize}, Effort::light, [&](Bench& bench) {
        fill_with_pattern(in, Pattern::message);
        set_up();
        return bench.measure({
            .operation = [&] { return require(call() == 0, "calling the library", "it failed"); },
            .check =
                [&] {
                    return expect_known_answer(
                        bench.id(), {{out, operation.text_size}, {tag, operation.tag_size}});
                },
        });
    });
}

void mbedtls_calls(Catalog& catalog) {
    static mbedtls_aes_context aes;
    static mbedtls_gcm_context gcm;
    static mbedtls_chachapoly_context chachapoly;
    catalog.set_provider("mbedtls");
    add(catalog, kSha256, [] { return mbedtls_sha256(in, kSize, out, 0); });
    add(catalog, kPoly1305, [] { return mbedtls_poly1305_mac(key, in, kSize, tag); });
    add(
        catalog, kCbc,
        [] {
            auto chain = kIv;
            return mbedtls_aes_crypt_cbc(&aes, MBEDTLS_AES_ENCRYPT, kSize, chain.data(), in, out);
        },
        [] { mbedtls_aes_setkey_enc(&aes, key, 128); });
    add(
        catalog, kGcm,
        [] {
            return mbedtls_gcm_crypt_and_tag(&gcm, MBEDTLS_GCM_ENCRYPT, kSize, iv, kNonceSize,
                                             header, kHeaderSize, in, out, kTagSize, tag);
        },
        [] { mbedtls_gcm_setkey(&gcm, MBEDTLS_CIPHER_ID_AES, key, 128); });
    add(
        catalog, kChaChaPoly,
        [] {
            return mbedtls_chachapoly_encrypt_and_tag(&chachapoly, kSize, iv, header, kHeaderSize,
                                                      in, out, tag);
        },
        [] { mbedtls_chachapoly_setkey(&chachapoly, key); });
}

void wolfssl_calls(Catalog& catalog) {
    static Aes aes;
    static Poly1305 poly;
    catalog.set_provider("wolfssl");
    add(catalog, kSha256, [] { return wc_Sha256Hash(in, kSize, out); });
    add(catalog, kPoly1305, [] {
        return wc_Poly1305SetKey(&poly, key, 32) != 0 || wc_Poly1305Update(&poly, in, kSize) != 0 ||
               wc_Poly1305Final(&poly, tag) != 0;
    });
    add(
        catalog, kCbc,
        [] { return wc_AesSetIV(&aes, iv) != 0 || wc_AesCbcEncrypt(&aes, out, in, kSize) != 0; },
        [] { wc_AesSetKey(&aes, key, 16, nullptr, AES_ENCRYPTION); });
    add(
        catalog, kGcm,
        [] {
            return wc_AesGcmEncrypt(&aes, out, in, kSize, iv, kNonceSize, tag, kTagSize, header,
                                    kHeaderSize);
        },
        [] { wc_AesGcmSetKey(&aes, key, 16); });
    add(catalog, kChaChaPoly, [] {
        return wc_ChaCha20Poly1305_Encrypt(key, iv, header, kHeaderSize, in, kSize, out, tag);
    });
}

void libsodium_calls(Catalog& catalog) {
    catalog.set_provider("libsodium");
    add(catalog, kSha256, [] { return crypto_hash_sha256(out, in, kSize); });
    add(catalog, kPoly1305, [] { return crypto_onetimeauth_poly1305(tag, in, kSize, key); });
    add(catalog, kChaChaPoly, [] {
        return crypto_aead_chacha20poly1305_ietf_encrypt_detached(
            out, tag, nullptr, in, kSize, header, kHeaderSize, nullptr, iv, key);
    });
}

}  // namespace

void espbench::declare_cases(Catalog& catalog) {
    for (const Suite suite : {mbedtls_calls, wolfssl_calls, libsodium_calls})
        catalog.include(suite);
}
