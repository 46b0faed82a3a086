#include <array>
#include <span>
#include <utility>
#include <vector>

#include "core/text.hpp"
#include "results/import/figure.hpp"
#include "results/pattern.hpp"

namespace espbench::results {
namespace {

// `theirs` matches the whole of a name that normalized() gave.
struct Rule {
    Rule(const std::string& their_name, const char* our_id, std::string_view difference = "")
        : theirs("", "^(?:" + their_name + ")$"), ours(our_id), differs(difference) {}

    Pattern theirs;
    const char* ours;
    std::string_view differs;
};

constexpr std::string_view kUnfinishedHash =
    "a piece of one long message, so no padding or finishing";
constexpr std::string_view kUnfinishedMac =
    "a piece of one long message, so no keying or finishing";
constexpr std::string_view kNoHeader = "no header is authenticated";
constexpr std::string_view kShortExponent = "the exponent may be far shorter than the modulus";

const std::string hash = "(md5|sha1|sha224|sha256|sha384|sha512|sha3-256)";
const std::string hmac_hash = "(sha1|sha256|sha384|sha512)";
const std::string aes = "(128|192|256)";
const std::string rsa = "(2048|3072|4096)";
const std::string signing_curve = "(p256|p384|p521|secp256k1|brainpool256)";
const std::string exchange_curve = "(p256|p384|p521|brainpool256|x25519)";

std::span<const Rule> wolfcrypt_rules() {
    static const std::vector<Rule> rules{
        {"sha", "crypto.hash.sha1", kUnfinishedHash},
        {hash, "crypto.hash.$1", kUnfinishedHash},
        {"hmac-sha", "crypto.mac.hmac-sha1", kUnfinishedMac},
        {"hmac-" + hmac_hash, "crypto.mac.hmac-$1", kUnfinishedMac},
        {"aes-128-cmac", "crypto.mac.cmac-aes128", kUnfinishedMac},
        {"poly1305", "crypto.mac.poly1305", kUnfinishedMac},
        {"aes-" + aes + "-cbc-(enc|dec)", "crypto.cipher.aes$1-cbc.$2rypt"},
        {"aes-(128|256)-ctr", "crypto.cipher.aes$1-ctr.encrypt"},
        {"aes-128-cfb(?:-enc)?", "crypto.cipher.aes128-cfb.encrypt"},
        {"aes-xts-enc", "crypto.cipher.aes128-xts.encrypt"},
        {"chacha", "crypto.cipher.chacha20.encrypt"},
        {"aes-" + aes + "-gcm-enc", "crypto.aead.aes$1-gcm.seal"},
        {"aes-" + aes + "-gcm-dec", "crypto.aead.aes$1-gcm.open"},
        {"aes-ccm-enc", "crypto.aead.aes128-ccm.seal"},
        {"aes-ccm-dec", "crypto.aead.aes128-ccm.open"},
        {"cha-poly", "crypto.aead.chacha20-poly1305.seal", "it may have no header"},
        {"rsa (2048|3072) key gen", "crypto.keygen.rsa$1", "a few keys at most, so mostly luck"},
        {"rsa " + rsa + " (sign|verify)", "crypto.rsa.$1.$2"},
        {"rsa " + rsa + " public", "crypto.rsa.$1.verify",
         "PKCS#1 v1.5 encryption, whose exponentiation is the same"},
        {"rsa " + rsa + " private", "crypto.rsa.$1.sign",
         "PKCS#1 v1.5 decryption, whose exponentiation is the same"},
        {"dh 2048 key gen", "crypto.dh.2048.keygen", kShortExponent},
        {"dh 2048 agree", "crypto.dh.2048.agree", kShortExponent},
        {"ecc " + exchange_curve + R"( \d+ key gen)", "crypto.ecdh.$1.keygen"},
        {"ecdhe " + exchange_curve + R"( \d+ agree)", "crypto.ecdh.$1.agree"},
        {"ecdsa " + signing_curve + R"( \d+ (sign|verify))", "crypto.ecdsa.$1.$2"},
        // Older versions name no curve, and take NIST's.
        {"ecc (256|384|521) key gen", "crypto.ecdh.p$1.keygen"},
        {"ecdhe (256|384|521) agree", "crypto.ecdh.p$1.agree"},
        {"ecdsa (256|384|521) (sign|verify)", "crypto.ecdsa.p$1.$2"},
        {"curve 25519 key gen", "crypto.ecdh.x25519.keygen"},
        {"curve 25519 agree", "crypto.ecdh.x25519.agree"},
        {"ed 25519 (sign|verify)", "crypto.eddsa.ed25519.$1"},
        {"ml-kem 768 192 key gen", "crypto.kem.mlkem768.keygen"},
        {"ml-kem 768 192 (encap|decap)", "crypto.kem.mlkem768.$1sulate"},
        {"ml-dsa 44 (sign|verify)", "crypto.mldsa.44.$1"},
    };
    return rules;
}

std::span<const Rule> mbedtls_rules() {
    constexpr std::string_view kNoPadding = "only the exponentiation, with no padding";
    constexpr std::string_view kOneSide = "keygen and agree together";
    static const std::vector<Rule> rules{
        {hash, "crypto.hash.$1"},
        {"aes-cmac-128", "crypto.mac.cmac-aes128"},
        {"poly1305", "crypto.mac.poly1305"},
        {"aes-cbc-" + aes, "crypto.cipher.aes$1-cbc.encrypt"},
        {"aes-(ctr|xts)-(128|256)", "crypto.cipher.aes$2-$1.encrypt"},
        {"aes-cfb128-128", "crypto.cipher.aes128-cfb.encrypt"},
        {"chacha20", "crypto.cipher.chacha20.encrypt", "keying is included"},
        {"aes-(gcm|ccm)-" + aes, "crypto.aead.aes$2-$1.seal", kNoHeader},
        {"chacha20-poly1305", "crypto.aead.chacha20-poly1305.seal", kNoHeader},
        {"ctr_drbg nopr", "crypto.rng.ctr-drbg"},
        {"rsa-" + rsa + " public", "crypto.rsa.$1.verify", kNoPadding},
        {"rsa-" + rsa + " private", "crypto.rsa.$1.sign", kNoPadding},
        {"dh-2048 handshake", "crypto.dh.2048.agree", "one key pair is used again and again"},
        {"dhe-2048 handshake", "crypto.dh.2048.exchange", kOneSide},
        {"ecdsa-" + signing_curve + " (sign|verify)", "crypto.ecdsa.$1.$2"},
        {"ecdh-" + exchange_curve + " (?:static )?handshake", "crypto.ecdh.$1.agree"},
        {"ecdhe-" + exchange_curve + " (?:ephemeral )?handshake", "crypto.ecdh.$1.exchange",
         kOneSide},
        {"ecdhe-" + exchange_curve + " full handshake", "crypto.ecdh.$1.exchange-both-sides",
         "keygen and agree, for both sides"},
    };
    return rules;
}

std::span<const Rule> openssl_rules() {
    constexpr std::string_view kStreamed =
        "most versions time a piece of one long message, with no tag";
    constexpr std::string_view kKeyedOnce = "the key is set once";
    static const std::vector<Rule> rules{
        {hash, "crypto.hash.$1"},
        {"sha2-(224|256|384|512)", "crypto.hash.sha$1"},
        {"hmac " + hmac_hash, "crypto.mac.hmac-$1", kKeyedOnce},
        {"cmac aes-128-cbc", "crypto.mac.cmac-aes128", kKeyedOnce},
        {"aes-" + aes + "[- ]cbc", "crypto.cipher.aes$1-cbc.encrypt"},
        {"aes-(128|256)-(ctr|xts)", "crypto.cipher.aes$1-$2.encrypt"},
        {"aes-128-cfb", "crypto.cipher.aes128-cfb.encrypt"},
        {"chacha20", "crypto.cipher.chacha20.encrypt"},
        {"aes-" + aes + "[- ](gcm|ccm)", "crypto.aead.aes$1-$2.seal", kStreamed},
        {"chacha20[- ]poly1305", "crypto.aead.chacha20-poly1305.seal", kStreamed},
        {"rsa " + rsa + " bits (sign|verify)", "crypto.rsa.$1.$2"},
        {"rsa 2048 bits (encrypt|decrypt)", "crypto.rsa.2048.$1", "PKCS#1 v1.5, and not OAEP"},
        {"rsa(2048|3072) kem keygen", "crypto.keygen.rsa$1"},
        {"2048 bits ffdh op", "crypto.dh.2048.agree", kShortExponent},
        {R"(\d+ bits? ecdsa )" + signing_curve + " (sign|verify)", "crypto.ecdsa.$1.$2"},
        {R"(\d+ bits? ecdh )" + exchange_curve + " op", "crypto.ecdh.$1.agree"},
        {R"(\d+ bits? eddsa ed25519 (sign|verify))", "crypto.eddsa.ed25519.$1"},
        {"ml-?kem-?768 kem keygen", "crypto.kem.mlkem768.keygen"},
        {"ml-?kem-?768 (encaps|decaps)", "crypto.kem.mlkem768.$1ulate"},
        {"ml-?dsa-?44 (sign|verify)s?", "crypto.mldsa.44.$1"},
    };
    return rules;
}

// In lower case, with one blank for each run of blanks and brackets, and with our names for hashes
// and curves.
std::string normalized(std::string_view operation) {
    std::string name;
    for (const char character : operation) {
        const bool is_gap = std::string_view(" \t[]()").find(character) != std::string_view::npos;
        if (!is_gap) name += to_lower(character);
        if (is_gap && !name.ends_with(' ')) name += ' ';
    }
    constexpr auto kSpellings = std::to_array<std::pair<std::string_view, std::string_view>>({
        {"sha-", "sha"},
        {"nistp", "p"},
        {"secp256r1", "p256"},
        {"secp384r1", "p384"},
        {"secp521r1", "p521"},
        {"brainpoolp256r1", "brainpool256"},
        {"curve25519", "x25519"},
    });
    for (const auto& [theirs, ours] : kSpellings) {
        if (const std::size_t at = name.find(theirs); at != std::string::npos)
            name.replace(at, theirs.size(), ours);
    }
    return std::string(trim(name));
}

}  // namespace

std::optional<Counterpart> counterpart_of(Benchmark benchmark, std::string_view operation) {
    constexpr std::array kRulesOf{wolfcrypt_rules, mbedtls_rules, openssl_rules};
    const std::string name = normalized(operation);
    for (const Rule& rule : kRulesOf.at(static_cast<std::size_t>(benchmark))()) {
        if (const auto id = rule.theirs.rewrite(name, rule.ours)) return {{*id, rule.differs}};
    }
    return std::nullopt;
}

}  // namespace espbench::results
