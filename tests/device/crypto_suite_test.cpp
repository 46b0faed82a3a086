// Every crypto case passes with a real library, and fails when its operation is broken.
#include <set>
#include <vector>

#include "core/bench.hpp"
#include "suites/crypto/families.hpp"
#include "support/expect.hpp"

namespace espbench::test {
namespace {

using namespace crypto;

enum class Fault : std::uint8_t {
    none,
    wrong,  // One bit of each output is flipped, and each forgery is accepted.
    lazy,   // Once the first answer has been checked, outputs are no longer written.
};

// Stands between the cases and the library.
class Saboteur {
public:
    void arm(Fault fault) {
        fault_ = fault;
        is_late_ = false;
    }
    void first_answer_was_checked() { is_late_ = true; }

    template <class Work>
    auto output(MutableBytes out, const Work& work) const {
        const std::vector<std::uint8_t> before(out.begin(), out.end());
        auto outcome = work();
        if (fault_ == Fault::wrong) out[8] ^= 1U;
        if (fault_ == Fault::lazy && is_late_) std::ranges::copy(before, out.begin());
        return outcome;
    }

    [[nodiscard]] Status verdict(const Status& real) const { return is_broken() ? Status{} : real; }
    [[nodiscard]] bool is_broken() const {
        return fault_ == Fault::wrong || (fault_ == Fault::lazy && is_late_);
    }

private:
    Fault fault_ = Fault::none;
    bool is_late_ = false;
};

Saboteur saboteur;

template <class Base>
struct Wrapper : Base {
    explicit Wrapper(Owned<Base> wrapped) : real(std::move(wrapped)) {}
    Owned<Base> real;
};

struct BrokenMac : Wrapper<Mac> {
    using Wrapper::Wrapper;
    Status compute(Bytes key, Bytes message, MutableBytes tag) override {
        return saboteur.output(tag, [&] { return real->compute(key, message, tag); });
    }
};

struct BrokenCipher : Wrapper<Cipher> {
    using Wrapper::Wrapper;
    Status set_key(Bytes key) override { return real->set_key(key); }
    Status apply(Bytes iv, Bytes in, MutableBytes out) override {
        return saboteur.output(out, [&] { return real->apply(iv, in, out); });
    }
};

struct BrokenAead : Wrapper<Aead> {
    using Wrapper::Wrapper;
    Status seal(const AeadMessage& m) override {
        // Only the tag, so that a case which checks the text alone is caught.
        return saboteur.output(m.tag, [&] { return real->seal(m); });
    }
    Status open(const AeadMessage& m) override { return saboteur.verdict(real->open(m)); }
};

struct BrokenKey : Wrapper<Key> {
    using Wrapper::Wrapper;
    Result<std::size_t> sign(SignatureScheme scheme, Digest digest, MutableBytes out) override {
        return saboteur.output(out, [&] { return real->sign(scheme, digest, out); });
    }
    Status verify(SignatureScheme scheme, Digest digest, Bytes signature) override {
        const Status verdict = real->verify(scheme, digest, signature);
        return lenient ? saboteur.verdict(verdict) : verdict;
    }
    Result<std::size_t> encrypt(Bytes in, MutableBytes out) override {
        return saboteur.output(out, [&] { return real->encrypt(in, out); });
    }
    Result<std::size_t> decrypt(Bytes in, MutableBytes out) override {
        return saboteur.output(out, [&] { return real->decrypt(in, out); });
    }

    // Off for a signing case, which must fail by its signature and not by a broken judge.
    static inline bool lenient = false;
};

struct BrokenAgreement : Wrapper<KeyAgreement> {
    using Wrapper::Wrapper;
    Result<std::size_t> generate(MutableBytes out) override {
        return saboteur.output(out, [&] { return real->generate(out); });
    }
    Status import_private(Bytes value) override { return real->import_private(value); }
    Result<std::size_t> agree(Bytes peer, MutableBytes secret) override {
        return real->agree(peer, secret);
    }
};

struct BrokenVerifier : Wrapper<ChainVerifier> {
    using Wrapper::Wrapper;
    Status add_certificate(Bytes der) override {
        return !BrokenKey::lenient && saboteur.is_broken() ? Status{} : real->add_certificate(der);
    }
    Status add_anchor(Bytes der) override { return real->add_anchor(der); }
    Status verify(const char* hostname) override {
        return BrokenKey::lenient ? saboteur.verdict(real->verify(hostname))
                                  : real->verify(hostname);
    }
};

struct BrokenGenerator : Wrapper<Generator> {
    using Wrapper::Wrapper;
    Status generate(MutableBytes out) override {
        return saboteur.output(out, [&] { return real->generate(out); });
    }
};

struct BrokenCalculation : Wrapper<Calculation> {
    using Wrapper::Wrapper;
    Status run() override { return saboteur.is_broken() ? Status{} : real->run(); }
    Status take_result(MutableBytes out) override { return real->take_result(out); }
};

struct BrokenMessageKey : Wrapper<MessageKey> {
    using Wrapper::Wrapper;
    Status derive(Bytes seed, MutableBytes out) override { return real->derive(seed, out); }
    Status import_public(Bytes value) override { return real->import_public(value); }
    Status sign(Bytes message, MutableBytes out) override {
        if (BrokenKey::lenient) return real->sign(message, out);
        return saboteur.output(out, [&] { return real->sign(message, out); });
    }
    Status verify(Bytes message, Bytes signature) override {
        return saboteur.verdict(real->verify(message, signature));
    }
};

struct BrokenKem : Wrapper<Kem> {
    using Wrapper::Wrapper;
    Status generate(Bytes seed, MutableBytes out) override {
        return saboteur.output(out, [&] { return real->generate(seed, out); });
    }
    Status decapsulate(Bytes ciphertext, MutableBytes secret) override {
        return saboteur.output(secret, [&] { return real->decapsulate(ciphertext, secret); });
    }
    Status encapsulate(Bytes key, Bytes randomness, MutableBytes ciphertext,
                       MutableBytes secret) override {
        return saboteur.output(
            secret, [&] { return real->encapsulate(key, randomness, ciphertext, secret); });
    }
};

template <class Broken, class Base>
Result<Owned<Base>> wrap(Result<Owned<Base>> real) {
    return make_owned<Broken>(EB_TRY(std::move(real)));
}

class BrokenProvider final : public Provider {
public:
    explicit BrokenProvider(Provider& real) : real_(real) {}

    [[nodiscard]] std::string_view name() const override { return real_.name(); }
    [[nodiscard]] std::string_view version() const override { return real_.version(); }
    Status hash(Hash hash, Bytes message, MutableBytes digest) override {
        return saboteur.output(digest, [&] { return real_.hash(hash, message, digest); });
    }
    Result<Owned<Mac>> hmac(Hash hash) override { return wrap<BrokenMac>(real_.hmac(hash)); }
    Result<Owned<Mac>> aes_cmac() override { return wrap<BrokenMac>(real_.aes_cmac()); }
    Result<Owned<Mac>> poly1305() override { return wrap<BrokenMac>(real_.poly1305()); }
    Result<Owned<Cipher>> cipher(CipherMode mode, Direction direction) override {
        return wrap<BrokenCipher>(real_.cipher(mode, direction));
    }
    Result<Owned<Aead>> aead(AeadMode mode, Bytes key) override {
        return wrap<BrokenAead>(real_.aead(mode, key));
    }
    Status seal_once(AeadMode mode, Bytes key, const AeadMessage& m) override {
        return saboteur.output(m.output, [&] { return real_.seal_once(mode, key, m); });
    }
    Result<Owned<Key>> load_private_key(Bytes der) override {
        return wrap<BrokenKey>(real_.load_private_key(der));
    }
    Result<Owned<Key>> load_public_key(Bytes der) override {
        return wrap<BrokenKey>(real_.load_public_key(der));
    }
    Result<Owned<Key>> generate_rsa_key(unsigned bits) override {
        return real_.generate_rsa_key(saboteur.is_broken() ? 1024 : bits);
    }
    Result<Owned<KeyAgreement>> key_agreement(Group group) override {
        return wrap<BrokenAgreement>(real_.key_agreement(group));
    }
    Status pbkdf2(const Pbkdf2Input& input, MutableBytes key) override {
        return saboteur.output(key, [&] { return real_.pbkdf2(input, key); });
    }
    Status hkdf_expand(Hash hash, Bytes prk, Bytes info, MutableBytes key) override {
        return saboteur.output(key, [&] { return real_.hkdf_expand(hash, prk, info, key); });
    }
    Result<Owned<ChainVerifier>> chain_verifier() override {
        return wrap<BrokenVerifier>(real_.chain_verifier());
    }
    Result<Owned<Generator>> ctr_drbg(Bytes seed) override {
        return wrap<BrokenGenerator>(real_.ctr_drbg(seed));
    }
    Result<Owned<Calculation>> multiplication(Bytes left, Bytes right) override {
        return wrap<BrokenCalculation>(real_.multiplication(left, right));
    }
    Result<Owned<Calculation>> exponentiation(Bytes base, Bytes exponent, Bytes modulus) override {
        return wrap<BrokenCalculation>(real_.exponentiation(base, exponent, modulus));
    }
    Result<Owned<Hasher>> hasher(Hash hash) override { return real_.hasher(hash); }
    Status hkdf_extract(Hash hash, Bytes salt, Bytes secret, MutableBytes prk) override {
        return real_.hkdf_extract(hash, salt, secret, prk);
    }
    Result<Owned<MessageKey>> message_key(MessageScheme scheme) override {
        return wrap<BrokenMessageKey>(real_.message_key(scheme));
    }
    Result<Owned<Kem>> mlkem768() override { return wrap<BrokenKem>(real_.mlkem768()); }
    Result<std::size_t> encode_base64(Bytes data, MutableBytes text) override {
        return real_.encode_base64(data, text);
    }
    Result<std::size_t> decode_base64(Bytes text, MutableBytes data) override {
        return saboteur.output(data, [&] { return real_.decode_base64(text, data); });
    }

private:
    Provider& real_;
};

// With the first library that has the case's algorithms.
void expect_every_case(Fault fault, Outcome expected) {
    std::set<std::string> declared;
    std::set<std::string> served;
    const auto visit = [&](const Case& subject) {
        if (subject.id == "crypto.keygen.rsa3072") return;  // Minutes under the sanitizers.
        const std::string id(subject.id);
        declared.insert(id);
        if (served.contains(id)) return;
        saboteur.arm(fault);
        BrokenKey::lenient = subject.id.find(".verify") != std::string_view::npos;
        int iterations = 0;
        const auto between = [&]() -> Status {
            if (++iterations == 2) saboteur.first_answer_was_checked();
            return {};
        };
        Bench bench(subject, {.samples = 1, .between = between});
        must(bench.run());
        if (bench.row().outcome == Outcome::skipped) return;
        EXPECT_EQ(bench.row().outcome, expected) << subject.id << ": " << bench.row().reason.view();
        served.insert(id);
    };
    Catalog catalog(visit);
    for (Provider* library : providers()) {
        BrokenProvider provider(*library);
        suites::crypto_cases(catalog, provider);
    }
    EXPECT_GT(served.size(), 200U);
    EXPECT_EQ(served, declared);
}

TEST(CryptoSuite, EveryCasePassesWithASoundLibrary) {
    expect_every_case(Fault::none, Outcome::ok);
}

TEST(CryptoSuite, EveryCaseFailsWithWrongAnswers) {
    expect_every_case(Fault::wrong, Outcome::failed);
}

TEST(CryptoSuite, EveryCaseFailsWhenOnlyItsFirstAnswerIsRight) {
    expect_every_case(Fault::lazy, Outcome::failed);
}

TEST(CryptoSuite, ALibraryThatLacksEverythingGivesSkippedRows) {
    struct Empty final : Provider {
        [[nodiscard]] std::string_view name() const override { return "empty"; }
        [[nodiscard]] std::string_view version() const override { return "0"; }
    } provider;
    const auto visit = [&](const Case& subject) {
        Bench bench(subject, {});
        must(bench.run());
        EXPECT_EQ(bench.row().outcome, Outcome::skipped) << subject.id;
    };
    Catalog catalog(visit);
    suites::crypto_cases(catalog, provider);
}

}  // namespace
}  // namespace espbench::test
