// Prints device/suites/crypto/known_answers.inc: what OpenSSL computes for each case's input.
// A test holds the committed file against this program, and `make answers` renews it.
#include <algorithm>
#include <string>
#include <vector>

#include <fmt/core.h>
#include <openssl/bn.h>
#include <openssl/core_names.h>
#include <openssl/ec.h>
#include <openssl/evp.h>
#include <openssl/kdf.h>

#include "oracle.hpp"
#include "snmp_answers.hpp"
#include "suites/crypto/answers.hpp"
#include "suites/crypto/inputs.hpp"
#include "suites/crypto/measurement_keys.hpp"

namespace {

using namespace espbench;
using namespace espbench::suites;
using namespace espbench::oracle;

void hashes() {
    for (const char* name : {"md5", "sha1", "sha224", "sha256", "sha384", "sha512", "sha3-256"}) {
        for (const std::size_t size : {16U, 64U, 256U, 1024U, 4096U, 16384U}) {
            Data digest(EVP_MAX_MD_SIZE);
            std::size_t written = 0;
            must(EVP_Q_digest(nullptr, name, nullptr, pattern(size).data(), size, digest.data(),
                              &written));
            print(fmt::format("crypto.hash.{}/{}", name, size), {Bytes(digest).first(written)});
        }
    }
}

void mac(const char* id, const char* name, const char* underlying, std::size_t key_size) {
    for (const std::size_t size : kRecordSizes) {
        Data tag(EVP_MAX_MD_SIZE);
        std::size_t written = 0;
        must(EVP_Q_mac(nullptr, name, nullptr, underlying, nullptr, kKeyBytes.data(), key_size,
                       pattern(size).data(), size, tag.data(), tag.size(), &written));
        print(fmt::format("crypto.mac.{}/{}", id, size), {Bytes(tag).first(written)});
    }
}

void cipher(const std::string& id, const std::string& name, bool encrypt, Bytes iv = kIv,
            std::span<const std::uint32_t> sizes = kRecordSizes) {
    for (const std::size_t size : sizes) {
        const auto context = own(EVP_CIPHER_CTX_new(), EVP_CIPHER_CTX_free);
        must(EVP_CipherInit(context.get(), must(EVP_get_cipherbyname(name.c_str())),
                            kKeyBytes.data(), iv.data(), encrypt ? 1 : 0));
        must(EVP_CIPHER_CTX_set_padding(context.get(), 0));
        Data data = pattern(size);
        int written = 0;
        must(EVP_CipherUpdate(context.get(), data.data(), &written, data.data(), length(data)));
        must(written == length(data));
        print(fmt::format("crypto.cipher.{}.{}/{}", id, encrypt ? "encrypt" : "decrypt", size),
              {data});
    }
}

void ciphers() {
    const auto aes = [](int bits, const char* mode, bool encrypt = true) {
        cipher(fmt::format("aes{}-{}", bits, mode), fmt::format("aes-{}-{}", bits, mode), encrypt);
    };
    cipher("aes128-ecb", "aes-128-ecb", true, kIv, std::array{16U});
    for (const int bits : {128, 192, 256}) {
        aes(bits, "cbc");
        aes(bits, "cbc", false);
    }
    for (const int bits : {128, 256}) {
        aes(bits, "ctr");
        aes(bits, "xts");
    }
    aes(128, "cfb");
    Data counter_and_nonce(16);
    std::copy_n(kIv.begin(), crypto::kNonceSize, counter_and_nonce.begin() + 4);
    cipher("chacha20", "chacha20", true, counter_and_nonce);
}

void aead(const std::string& id, const std::string& name) {
    for (const std::size_t size : kRecordSizes) {
        const auto owner = own(EVP_CIPHER_CTX_new(), EVP_CIPHER_CTX_free);
        EVP_CIPHER_CTX* context = owner.get();
        const Data plaintext = pattern(size);
        Data ciphertext(size);
        Data tag(crypto::kTagSize);
        int written = 0;
        const bool is_ccm = name.ends_with("ccm");
        must(EVP_EncryptInit_ex(context, must(EVP_get_cipherbyname(name.c_str())), nullptr, nullptr,
                                nullptr));
        must(EVP_CIPHER_CTX_ctrl(context, EVP_CTRL_AEAD_SET_IVLEN, crypto::kNonceSize, nullptr));
        if (is_ccm) must(EVP_CIPHER_CTX_ctrl(context, EVP_CTRL_AEAD_SET_TAG, length(tag), nullptr));
        must(EVP_EncryptInit_ex(context, nullptr, nullptr, kKeyBytes.data(), kIv.data()));
        if (is_ccm) must(EVP_EncryptUpdate(context, nullptr, &written, nullptr, length(plaintext)));
        must(EVP_EncryptUpdate(context, nullptr, &written, kHeader.data(), length(kHeader)));
        must(EVP_EncryptUpdate(context, ciphertext.data(), &written, plaintext.data(),
                               length(plaintext)));
        must(EVP_EncryptFinal_ex(context, tag.data(), &written));
        must(EVP_CIPHER_CTX_ctrl(context, EVP_CTRL_AEAD_GET_TAG, length(tag), tag.data()));
        print(fmt::format("crypto.aead.{}.seal/{}", id, size), {ciphertext, tag});
        print(fmt::format("crypto.aead.{}.open/{}", id, size), {plaintext, ciphertext, tag});
        if (id == "aes256-gcm" && size <= 1024) {
            print(fmt::format("crypto.aead.{}.seal-rekeyed/{}", id, size), {ciphertext, tag});
        }
    }
}

void kdf(const std::string& id, const char* name, std::size_t size,
         std::vector<OSSL_PARAM> parameters) {
    parameters.push_back(OSSL_PARAM_construct_end());
    const auto algorithm = own(EVP_KDF_fetch(nullptr, name, nullptr), EVP_KDF_free);
    const auto context = own(EVP_KDF_CTX_new(algorithm.get()), EVP_KDF_CTX_free);
    Data key(size);
    must(EVP_KDF_derive(context.get(), key.data(), size, parameters.data()) > 0);
    print("crypto.kdf." + id, {key});
}

void kdfs() {
    unsigned iterations = 1000;
    for (const char* hash : {"sha256", "sha512"}) {
        kdf(std::string("pbkdf2-") + hash, "PBKDF2", 32,
            {text_parameter("digest", hash), bytes_parameter("pass", key_of(16)),
             bytes_parameter("salt", kIv), OSSL_PARAM_construct_uint("iter", &iterations)});
    }
    kdf("hkdf-sha256", "HKDF", 32,
        {text_parameter("digest", "sha256"), bytes_parameter("key", key_of(32)),
         bytes_parameter("salt", kIv), bytes_parameter("info", kHeader)});
    kdf("tls13-expand-label", "TLS13-KDF", 16,
        {text_parameter("digest", "sha256"), text_parameter("mode", "EXPAND_ONLY"),
         bytes_parameter("key", key_of(32)), bytes_parameter("prefix", bytes_of("tls13 ")),
         bytes_parameter("label", bytes_of("key"))});
}

void drbg() {
    const auto make = [](const char* name, EVP_RAND_CTX* parent,
                         std::vector<OSSL_PARAM> parameters) {
        parameters.push_back(OSSL_PARAM_construct_end());
        const auto algorithm = own(EVP_RAND_fetch(nullptr, name, nullptr), EVP_RAND_free);
        auto context = own(EVP_RAND_CTX_new(algorithm.get(), parent), EVP_RAND_CTX_free);
        must(EVP_RAND_CTX_set_params(context.get(), parameters.data()));
        // An empty personalisation string: a null one would get OpenSSL's own.
        must(EVP_RAND_instantiate(context.get(), 256, 0, kIv.data(), 0, nullptr));
        return context;
    };
    unsigned strength = 256;
    const auto seed = make("TEST-RAND", nullptr,
                           {OSSL_PARAM_construct_uint("strength", &strength),
                            bytes_parameter("test_entropy", key_of(32)),
                            bytes_parameter("test_nonce", key_of(48).subspan(32))});
    const auto generator = make("CTR-DRBG", seed.get(), {text_parameter("cipher", "AES-256-CTR")});
    Data output(1024);
    must(EVP_RAND_generate(generator.get(), output.data(), output.size(), strength, 0, nullptr, 0));
    print("crypto.rng.ctr-drbg/1024", {output});
}

auto number(Bytes value) {
    return own(BN_bin2bn(value.data(), length(value), nullptr), BN_free);
}

void print_number(const std::string& id, const BIGNUM* value, std::size_t size) {
    Data bytes(size);
    must(BN_bn2binpad(value, bytes.data(), length(bytes)) > 0);
    print(id, {bytes});
}

void bignums(BN_CTX* scratch) {
    const auto operand = [](int bits, Pattern which) {
        auto value = number(pattern(static_cast<std::size_t>(bits / 8), which));
        must(BN_set_bit(value.get(), bits - 1) != 0 && BN_set_bit(value.get(), 0) != 0);
        return value;
    };
    const auto result = own(BN_new(), BN_free);
    for (const int bits : {256, 512, 1024, 2048, 4096}) {
        const auto size = static_cast<std::size_t>(bits / 8);
        const auto left = operand(bits, Pattern::message);
        const auto right = operand(bits, Pattern::operand);
        must(BN_mul(result.get(), left.get(), right.get(), scratch));
        print_number(fmt::format("crypto.bignum.mul.{}", bits), result.get(), 2 * size);
        if (bits != 256 && bits != 2048) continue;
        must(BN_clear_bit(left.get(), bits - 1));
        must(BN_mod_exp(result.get(), left.get(), right.get(),
                        operand(bits, Pattern::modulus).get(), scratch));
        print_number(fmt::format("crypto.bignum.exp-mod.{}", bits), result.get(), size);
    }
}

// Each share's secret with its own public value.
void key_agreements(BN_CTX* scratch) {
    const auto secret = own(BN_new(), BN_free);
    const auto curve = [&](const std::string& name, int id, const KeyShare& share) {
        const auto group = own(EC_GROUP_new_by_curve_name(id), EC_GROUP_free);
        const auto point = own(EC_POINT_new(group.get()), EC_POINT_free);
        must(EC_POINT_oct2point(group.get(), point.get(), share.public_value.data(),
                                share.public_value.size(), scratch));
        must(EC_POINT_mul(group.get(), point.get(), nullptr, point.get(),
                          number(share.private_value).get(), scratch));
        must(EC_POINT_get_affine_coordinates(group.get(), point.get(), secret.get(), nullptr,
                                             scratch));
        print_number("crypto.ecdh." + name, secret.get(), share.private_value.size());
    };
    curve("p256", NID_X9_62_prime256v1, kP256Share);
    curve("p384", NID_secp384r1, kP384Share);
    curve("p521", NID_secp521r1, kP521Share);
    curve("brainpool256", NID_brainpoolP256r1, kBrainpool256Share);

    print("crypto.ecdh.x25519", {x25519_with_itself(kX25519Share.private_value)});

    const auto prime = own(BN_get_rfc3526_prime_2048(nullptr), BN_free);
    must(BN_mod_exp(secret.get(), number(kModp2048Share.public_value).get(),
                    number(kModp2048Share.private_value).get(), prime.get(), scratch));
    print_number("crypto.dh.2048", secret.get(), 256);
}

}  // namespace

int main() {
    fmt::print(
        "// Fingerprints of OpenSSL's answers. Written by `make answers`; not to be edited.\n");
    hashes();
    mac("hmac-sha1", "HMAC", "sha1", 20);
    mac("hmac-sha256", "HMAC", "sha256", 32);
    mac("hmac-sha384", "HMAC", "sha384", 48);
    mac("hmac-sha512", "HMAC", "sha512", 64);
    mac("cmac-aes128", "CMAC", "aes-128-cbc", 16);
    mac("poly1305", "POLY1305", nullptr, 32);
    ciphers();
    for (const char* mode : {"gcm", "ccm"}) {
        for (const int bits : {128, 192, 256}) {
            aead(fmt::format("aes{}-{}", bits, mode), fmt::format("aes-{}-{}", bits, mode));
        }
    }
    aead("chacha20-poly1305", "chacha20-poly1305");
    const auto scratch = own(BN_CTX_new(), BN_CTX_free);
    key_agreements(scratch.get());
    kdfs();
    bignums(scratch.get());
    drbg();
    print_ed25519_and_recipes();
    for (const auto& [id, answer] : espbench::test::snmp_answers()) print(id, {answer});
}
