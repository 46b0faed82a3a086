// The libraries check one another, and the post-quantum ones meet published vectors.
#include <openssl/evp.h>

#include "crypto/provider.hpp"
#include "suites/crypto/inputs.hpp"
#include "suites/crypto/measurement_keys.hpp"
#include "suites/crypto/signatures.hpp"
#include "support/expect.hpp"
#include "support/octets.hpp"
#include "support/property.hpp"

namespace espbench::test {
namespace {

using namespace crypto;
using namespace suites;

template <class T>
bool is_absent(const Result<T>& result) {
    return !result && result.error().kind == Error::Kind::unsupported;
}

// Calls `exchange` for each ordered pair of different libraries that pass `has`. Returns how many.
int for_each_pair(const auto& has, const auto& exchange) {
    int pairs = 0;
    for (Provider* maker : providers()) {
        for (Provider* judge : providers()) {
            if (maker == judge || is_absent(has(*maker)) || is_absent(has(*judge))) continue;
            SCOPED_TRACE(std::string(maker->name()) + " to " + std::string(judge->name()));
            exchange(*maker, *judge);
            ++pairs;
        }
    }
    return pairs;
}

Octets random_octets(std::size_t size) {
    return *rc::gen::container<Octets>(size, rc::gen::arbitrary<std::uint8_t>());
}

TEST(Providers, VerifyOneAnothersRsaAndEcdsaSignatures) {
    const auto check = [](const KeyPair& keys, SignatureScheme scheme, Hash hash) {
        return for_each_pair(
            [&](Provider& library) { return library.load_public_key(keys.public_key); },
            [&](Provider& signer, Provider& verifier) {
                Octets signature(kMaxSignatureSize);
                signature.resize(must(must(signer.load_private_key(keys.private_key))
                                          ->sign(scheme, digest_for(hash), signature)));
                const auto key = must(verifier.load_public_key(keys.public_key));
                EXPECT_EQ(error_of(expect_signature(*key, scheme, hash, signature)), "");
            });
    };
    for (const Hash hash : {Hash::sha256, Hash::sha384, Hash::sha512}) {
        EXPECT_EQ(check(kRsa2048, SignatureScheme::rsa_pkcs1, hash), 2);
        EXPECT_EQ(check(kRsa2048, SignatureScheme::rsa_pss, hash), 2);
    }
    for (const KeyPair* keys : {&kP256, &kP384, &kP521, &kSecp256k1, &kBrainpool256})
        EXPECT_EQ(check(*keys, SignatureScheme::ecdsa, Hash::sha256), keys == &kP256 ? 6 : 2);
}

TEST(Providers, DecryptOneAnothersOaep) {
    const auto load = [](Provider& library) {
        return library.load_public_key(kRsa2048.public_key);
    };
    EXPECT_EQ(
        2, for_each_pair(load, [&](Provider& sender, Provider& receiver) {
            Octets text(256);
            must(must(load(sender))->encrypt(key_of(40), text));
            Octets secret(256);
            secret.resize(
                must(must(receiver.load_private_key(kRsa2048.private_key))->decrypt(text, secret)));
            EXPECT_EQ(secret, octets(key_of(40)));
        }));
}

void exchange_ed25519(Provider& maker, Provider& judge) {
    EXPECT_TRUE(rc::check([&](const Octets& text) {
        Octets message = joined({text, bytes_of(".")});
        Octets public_key(public_key_size(MessageScheme::ed25519));
        Octets signature(signature_size(MessageScheme::ed25519));
        const auto signer = must(maker.message_key(MessageScheme::ed25519));
        must(signer->derive(random_octets(kSigningSeedSize), public_key));
        must(signer->sign(message, signature));
        const auto verifier = must(judge.message_key(MessageScheme::ed25519));
        must(verifier->import_public(public_key));
        RC_ASSERT(error_of(verifier->verify(message, signature)).empty());
        message[0] ^= 1U;
        RC_ASSERT(!verifier->verify(message, signature));
    }));
}

TEST(Providers, VerifyOneAnothersEd25519) {
    const auto has = [](Provider& library) { return library.message_key(MessageScheme::ed25519); };
    EXPECT_EQ(for_each_pair(has, exchange_ed25519), 6);
}

void exchange_records(AeadMode mode, Provider& sender, Provider& receiver) {
    EXPECT_TRUE(rc::check([&](const Octets& text, const Octets& header) {
        const Octets plaintext = joined({text, bytes_of(".")});
        const Octets key = random_octets(32);
        const auto nonce = make_pattern<kNonceSize>(Pattern::nonce);
        std::array<std::uint8_t, kTagSize> tag{};
        Octets sealed(plaintext.size());
        Octets opened(plaintext.size());
        must(sender.seal_once(mode, key, {nonce, header, plaintext, sealed, tag}));
        const auto aead = must(receiver.aead(mode, key));
        must(aead->open({nonce, header, sealed, opened, tag}));
        RC_ASSERT(opened == plaintext);
        sealed.back() ^= 1U;
        RC_ASSERT(!aead->open({nonce, header, sealed, opened, tag}));
    }));
}

TEST(Providers, OpenOneAnothersRecords) {
    for (const AeadMode mode :
         {AeadMode::aes_gcm, AeadMode::aes_ccm, AeadMode::chacha20_poly1305}) {
        const int pairs =
            for_each_pair([&](Provider& library) { return library.aead(mode, key_of(32)); },
                          [&](Provider& sender, Provider& receiver) {
                              exchange_records(mode, sender, receiver);
                          });
        EXPECT_EQ(pairs, mode == AeadMode::chacha20_poly1305 ? 6 : 2);
    }
}

TEST(Providers, AgreeOnSecrets) {
    for (const Group group : {Group::p256, Group::p384, Group::p521, Group::brainpool256,
                              Group::x25519, Group::modp2048}) {
        const auto side = [&](Provider& library) { return library.key_agreement(group); };
        const int pairs = for_each_pair(side, [&](Provider& left, Provider& right) {
            const std::array sides{must(side(left)), must(side(right))};
            std::array shares{Octets(256), Octets(256)};
            std::array secrets = shares;
            for (const std::size_t i : {0U, 1U})
                shares[i].resize(must(sides[i]->generate(shares[i])));
            for (const std::size_t i : {0U, 1U})
                secrets[i].resize(must(sides[i]->agree(shares[1 - i], secrets[i])));
            EXPECT_EQ(secrets[0], secrets[1]);
            EXPECT_NE(secrets[0], Octets(secrets[0].size()));
        });
        EXPECT_EQ(pairs, group == Group::x25519 ? 12 : group == Group::p256 ? 6 : 2);
    }
}

TEST(Providers, DecapsulateOneAnothersSecrets) {
    const auto kem = [](Provider& library) { return library.mlkem768(); };
    EXPECT_EQ(2, for_each_pair(kem, [&](Provider& sender, Provider& receiver) {
                  Octets public_key(mlkem768::kPublicKeySize);
                  Octets ciphertext(mlkem768::kCiphertextSize);
                  Octets sent(mlkem768::kSecretSize);
                  Octets received = sent;
                  const auto owner = must(kem(receiver));
                  must(owner->generate(kDigestBytes, public_key));
                  must(must(kem(sender))->encapsulate(public_key, key_of(32), ciphertext, sent));
                  EXPECT_NE(received, sent);
                  must(owner->decapsulate(ciphertext, received));
                  EXPECT_EQ(received, sent);
              }));
}

TEST(Providers, RefuseAnIssuerThatIsNotTheLeafs) {
    for (Provider* library : providers()) {
        auto verifier = library->chain_verifier();
        if (is_absent(verifier)) continue;
        must((*verifier)->add_certificate(kP256Chain.leaf));
        must((*verifier)->add_certificate(kP256Chain.intermediate));
        must((*verifier)->add_anchor(kRsa2048Chain.root));
        EXPECT_THAT(error_of((*verifier)->verify(nullptr)),
                    HasSubstr("does not lead to the trusted"))
            << library->name();
    }
}

// The "accumulated" vectors of the final FIPS 203 and 204, from the Go project's tests and C2SP's
// CCTV: 100 rounds draw their inputs from SHAKE128(""), and their outputs are hashed together.
class AccumulatedVectors : public testing::Test {
protected:
    static constexpr std::size_t kRounds = 100;

    Bytes draw(std::size_t size) {
        return Bytes(inputs_).subspan(std::exchange(drawn_, drawn_ + size), size);
    }
    void absorb(Bytes output) { outputs_.insert(outputs_.end(), output.begin(), output.end()); }
    Octets conclude() {
        drawn_ = 0;
        return shake128(std::exchange(outputs_, {}), 32);
    }

private:
    static Octets shake128(Bytes input, std::size_t size) {
        const std::unique_ptr<EVP_MD_CTX, decltype(&EVP_MD_CTX_free)> context(EVP_MD_CTX_new(),
                                                                              EVP_MD_CTX_free);
        Octets output(size);
        EVP_DigestInit(context.get(), EVP_shake128());
        EVP_DigestUpdate(context.get(), input.data(), input.size());
        EVP_DigestFinalXOF(context.get(), output.data(), size);
        return output;
    }

    Octets inputs_ = shake128({}, kRounds * 1200);
    std::size_t drawn_ = 0;
    Octets outputs_;
};

TEST_F(AccumulatedVectors, MlKem768) {
    int libraries = 0;
    for (Provider* library : providers()) {
        if (is_absent(library->mlkem768())) continue;
        for (std::size_t round = 0; round < kRounds; ++round) {
            const auto receiver = must(library->mlkem768());
            Octets public_key(mlkem768::kPublicKeySize);
            Octets ciphertext(mlkem768::kCiphertextSize);
            Octets secret(mlkem768::kSecretSize);
            must(receiver->generate(draw(mlkem768::kKeySeedSize), public_key));
            must(must(library->mlkem768())
                     ->encapsulate(public_key, draw(mlkem768::kMessageSize), ciphertext, secret));
            absorb(joined({public_key, ciphertext, secret}));
            must(receiver->decapsulate(draw(mlkem768::kCiphertextSize), secret));
            absorb(secret);
        }
        EXPECT_EQ(conclude(),
                  octets(kHex<"1114b1b6699ed191734fa339376afa7e285c9e6acf6ff0177d346696ce564415">))
            << library->name();
        ++libraries;
    }
    EXPECT_EQ(libraries, 2);
}

TEST_F(AccumulatedVectors, MlDsa44) {
    const auto all = providers();
    Provider& wolfssl = **std::ranges::find(all, "wolfssl", &Provider::name);
    for (std::size_t round = 0; round < kRounds; ++round) {
        const auto key = must(wolfssl.message_key(MessageScheme::mldsa44));
        Octets public_key(public_key_size(MessageScheme::mldsa44));
        Octets signature(signature_size(MessageScheme::mldsa44));
        must(key->derive(draw(kSigningSeedSize), public_key));
        must(key->sign(bytes_of(""), signature));
        must(key->verify(bytes_of(""), signature));
        absorb(joined({public_key, signature}));
    }
    EXPECT_EQ(conclude(),
              octets(kHex<"d51148e1f9f4fa1a723a6cf42e25f2a99eb5c1b378b3d2dbbd561b1203beeae4">));
}

}  // namespace
}  // namespace espbench::test
