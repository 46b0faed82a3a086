// JSON Web Tokens in compact form (RFC 7515), on the claims of its appendix A.
#include <algorithm>
#include <array>

#include "core/bench.hpp"
#include "crypto/secrets.hpp"
#include "suites/crypto/answers.hpp"
#include "suites/crypto/measurement_keys.hpp"
#include "suites/recipes/families.hpp"

namespace espbench::suites {
namespace {

using crypto::Hash;
using crypto::Provider;
using crypto::SignatureScheme;

constexpr std::string_view kClaims =
    "{\"iss\":\"joe\",\r\n \"exp\":1300819380,\r\n \"http://example.com/is_root\":true}";
// A.1.
constexpr std::string_view kHs256Key =
    "AyM1SysPpbyDfgZld3umj1qzKObwVMkoqQ-EstJQLr_T-1qS0gZH75aKtMN3Yj0iPS4hcgUuTwjAzZr1Z9CAow";
constexpr std::string_view kHs256Token =
    "eyJ0eXAiOiJKV1QiLA0KICJhbGciOiJIUzI1NiJ9."
    "eyJpc3MiOiJqb2UiLA0KICJleHAiOjEzMDA4MTkzODAsDQogImh0dHA6Ly9leGFtcGxlLmNvbS9pc19yb290Ijp0cnVlfQ"
    "."
    "dBjftJeZ4CVP-mB92K27uhbUJU1p1r_wW1gFWFOEjXk";
// A.3.
constexpr std::string_view kEs256Header = "eyJhbGciOiJFUzI1NiJ9";

constexpr std::size_t kScalarSize = 32;
using Sha256 = std::array<std::uint8_t, crypto::digest_size(Hash::sha256)>;
using Part = std::array<std::uint8_t, 128>;  // Of a token, encoded or not.
using Token = Text<255>;

struct Parts {
    std::string_view claims;
    std::string_view signature;
    std::string_view signed_text;
};

Parts split(std::string_view token) {
    const std::string_view signed_text = token.substr(0, token.rfind('.'));
    take_until(token, '.');
    const std::string_view claims = take_until(token, '.');
    return {claims, token, signed_text};
}

// Neither Mbed TLS nor wolfSSL has Base64's alphabet for URLs, so it is mapped, as their users do.
Status append_encoded(Provider& provider, Bytes data, Token& token) {
    Part text{};
    const MutableBytes encoded =
        MutableBytes(text).first(EB_TRY(provider.encode_base64(data, text)));
    std::ranges::replace(encoded, '+', '-');
    std::ranges::replace(encoded, '/', '_');
    token.print('.', text_of(encoded).substr(0, text_of(encoded).find('=')));
    return {};
}

Result<MutableBytes> decode(Provider& provider, std::string_view text, Part& out) {
    Part storage{};
    EB_TRY(require(text.size() <= storage.size(), "decoding a token", "a part is too long"));
    const MutableBytes padded = MutableBytes(storage).first((text.size() + 3) / 4 * 4);
    std::fill(std::ranges::copy(bytes_of(text), padded.begin()).out, padded.end(), '=');
    std::ranges::replace(padded, '-', '+');
    std::ranges::replace(padded, '_', '/');
    return MutableBytes(out).first(EB_TRY(provider.decode_base64(padded, out)));
}

// Returns the claims.
Result<MutableBytes> verify_hs256(Provider& provider, crypto::Mac& hmac, Bytes key,
                                  std::string_view token, Part& out) {
    const Parts parts = split(token);
    Sha256 expected{};
    EB_TRY(hmac.compute(key, bytes_of(parts.signed_text), expected));
    const Bytes claimed = EB_TRY(decode(provider, parts.signature, out));
    EB_TRY(require(crypto::same_secret(claimed, expected), "verifying a token",
                   "the signature is wrong"));
    return decode(provider, parts.claims, out);
}

Status measure_hs256(Bench& bench, Provider& provider) {
    const auto hmac = EB_TRY(provider.hmac(Hash::sha256));
    Part key_storage{};
    const Bytes key = EB_TRY(decode(provider, kHs256Key, key_storage));
    Part storage{};
    MutableBytes claims;
    const auto verify = [&](Bytes with_key) -> Status {
        claims = EB_TRY(verify_hs256(provider, *hmac, with_key, kHs256Token, storage));
        return {};
    };
    bench.probe().note(kLeavesOut, "parsing JSON, checking the header and the claims");
    return bench.measure({
        .operation = [&] { return verify(key); },
        .check = [&]() -> Status {
            EB_TRY(expect_equal(claims, bytes_of(kClaims)));
            return expect_refusal(verify(key.subspan(1)));
        },
    });
}

// A token has r and s side by side, and the libraries give them as two INTEGERs in a SEQUENCE.
Result<std::array<std::uint8_t, 2 * kScalarSize>> raw_signature(Bytes der) {
    std::array<std::uint8_t, 2 * kScalarSize> raw{};
    Bytes rest = der.subspan(std::min<std::size_t>(der.size(), 2));
    for (const std::size_t end : {kScalarSize, 2 * kScalarSize}) {
        EB_TRY(require(rest.size() >= 2 && rest[1] <= rest.size() - 2, "signing a token",
                       "the signature is not DER"));
        const Bytes integer = rest.subspan(2, rest[1]);
        const Bytes scalar = integer.last(std::min(integer.size(), kScalarSize));
        std::ranges::copy_backward(scalar, raw.data() + end);
        rest = rest.subspan(2 + integer.size());
    }
    return raw;
}

Bytes der_signature(Bytes raw, Part& out) {
    constexpr std::uint8_t kSequence = 0x30;
    constexpr std::uint8_t kInteger = 2;
    std::uint8_t* next = &out[2];
    for (Bytes scalar : {raw.first(kScalarSize), raw.last(kScalarSize)}) {
        while (scalar.size() > 1 && scalar[0] == 0) scalar = scalar.subspan(1);
        const std::size_t padding = scalar[0] >= 0x80 ? 1 : 0;
        *next++ = kInteger;
        *next++ = static_cast<std::uint8_t>(scalar.size() + padding);
        next = std::ranges::copy(scalar, std::fill_n(next, padding, 0)).out;
    }
    out[0] = kSequence;
    out[1] = static_cast<std::uint8_t>(next - &out[2]);
    return {out.data(), next};
}

Status sign_es256(Provider& provider, crypto::Key& key, Token& token) {
    token = Token(kEs256Header);
    EB_TRY(append_encoded(provider, bytes_of(kClaims), token));
    Sha256 digest{};
    EB_TRY(provider.hash(Hash::sha256, bytes_of(token), digest));
    Part der{};
    const std::size_t size = EB_TRY(key.sign(SignatureScheme::ecdsa, {Hash::sha256, digest}, der));
    return append_encoded(provider, EB_TRY(raw_signature(Bytes(der).first(size))), token);
}

Status check_es256(const Bench& bench, Provider& provider, std::string_view token) {
    const Parts parts = split(token);
    Sha256 digest{};
    EB_TRY(provider.hash(Hash::sha256, bytes_of(parts.signed_text), digest));
    EB_TRY(expect_known_input(bench.id(), digest));
    Part raw_storage{};
    const Bytes raw = EB_TRY(decode(provider, parts.signature, raw_storage));
    EB_TRY(require(raw.size() == 2 * kScalarSize, kChecking, "the signature has the wrong size"));
    Part der{};
    return EB_TRY(provider.load_public_key(kP256.public_key))
        ->verify(SignatureScheme::ecdsa, {Hash::sha256, digest}, der_signature(raw, der));
}

Status measure_es256(Bench& bench, Provider& provider) {
    const auto key = EB_TRY(provider.load_private_key(kP256.private_key));
    Token token;
    bench.probe().note(kLeavesOut, "writing JSON, loading the key");
    return bench.measure({
        .operation = [&] { return sign_es256(provider, *key, token); },
        .check = [&] { return check_es256(bench, provider, std::exchange(token, Token())); },
    });
}

}  // namespace

void jwt_recipes(Catalog& catalog, Provider& provider) {
    catalog.add(CaseId("crypto.recipe.jwt-hs256-verify"),
                {.role = Role::recipe, .algorithm = "jwt-hs256-verify"}, Effort::light,
                [&](Bench& bench) { return measure_hs256(bench, provider); });
    catalog.add(CaseId("crypto.recipe.jwt-es256-sign"),
                {.role = Role::recipe, .algorithm = "jwt-es256-sign"}, Effort::heavy,
                [&](Bench& bench) { return measure_es256(bench, provider); });
}

}  // namespace espbench::suites
