// ECDSA on P-256: FIPS 186-5 §6.4, with its names. The nonce is random, as wolfSSL's is.
#include <algorithm>
#include <optional>

#include "crypto/modmult/curves/field.hpp"
#include "crypto/modmult/p256_values.hpp"
#include "crypto/modmult/provider.hpp"
#include "crypto/modmult/signature_der.hpp"
#include "crypto/modmult/unit/unit.hpp"

namespace espbench::crypto::modmult {
namespace {

constexpr Error kOnlyEcdsa = unsupported("this library's keys only sign and verify with ECDSA");
constexpr Error kOtherKey =
    unsupported("this library takes only P-256 keys, as OpenSSL writes them");

// What comes before the scalar in PKCS#8, and before the point there and in SubjectPublicKeyInfo.
constexpr auto kBeforeScalar =
    kHex<"308187020100301306072a8648ce3d020106082a8648ce3d030107046d306b0201010420">;
constexpr auto kBeforeOwnPoint = kHex<"a144034200">;
constexpr auto kBeforePoint = kHex<"3059301306072a8648ce3d020106082a8648ce3d030107034200">;

// Takes `head` and the `size` bytes that follow it off the front, and returns those.
Result<Bytes> take_after(Bytes head, std::size_t size, Bytes& rest) {
    if (rest.size() < head.size() + size || !std::ranges::equal(head, rest.first(head.size())))
        return kOtherKey;
    const Bytes value = rest.subspan(head.size(), size);
    rest = rest.subspan(head.size() + size);
    return value;
}

Number leftmost_bits(Digest digest) {
    return from_big_endian(digest.value.first(std::min(digest.value.size(), kNumberSize)));
}

class EcdsaKey final : public Key {
public:
    EcdsaKey(const p256::Affine& point, const std::optional<Number>& scalar)
        : point_(point), scalar_(scalar) {}

    Result<std::size_t> sign(SignatureScheme scheme, Digest digest, MutableBytes out) override {
        if (scheme != SignatureScheme::ecdsa) return kOnlyEcdsa;
        if (!scalar_) return failure("signing", "there is no private key");
        const Number k = EB_TRY(random_scalar());
        const Number x = p256::base_multiple(k).x;
        const Field order(kOrderP256);
        const Number r = order.residue(x);
        const Number e = order.residue(leftmost_bits(digest));
        const Number s = order.product(order.inverse(k), order.sum(e, order.product(r, *scalar_)));
        EB_TRY(require(r != kZero && s != kZero, "signing", "the nonce gave a zero"));
        return write_signature({r, s}, out);
    }

    Status verify(SignatureScheme scheme, Digest digest, Bytes der) override {
        if (scheme != SignatureScheme::ecdsa) return kOnlyEcdsa;
        const Signature signature = EB_TRY(read_signature(der));
        const auto [u, v] = multipliers(signature, leftmost_bits(digest));
        return require(p256::sum_has_x(u, v, point_, signature.r), "verifying",
                       "the signature is wrong");
    }

    Result<std::size_t> encrypt(Bytes /*plaintext*/, MutableBytes /*out*/) override {
        return kOnlyEcdsa;
    }
    Result<std::size_t> decrypt(Bytes /*ciphertext*/, MutableBytes /*out*/) override {
        return kOnlyEcdsa;
    }

private:
    static std::array<Number, 2> multipliers(const Signature& signature, const Number& e) {
        const Field order(kOrderP256);
        const Number inverse = order.inverse(signature.s);
        return {order.product(order.residue(e), inverse), order.product(signature.r, inverse)};
    }

    p256::Affine point_;
    std::optional<Number> scalar_;
};

// The point ends both kinds of key.
Result<Owned<Key>> load_key(Bytes before_point, Bytes rest, const std::optional<Number>& scalar) {
    const Bytes point = EB_TRY(take_after(before_point, kPointSize, rest));
    if (!rest.empty()) return kOtherKey;
    EB_TRY(check_unit());
    return make_owned<EcdsaKey>(EB_TRY(read_point(point, "loading a key")), scalar);
}

}  // namespace

Result<Owned<Key>> Modmult::load_private_key(Bytes der) {
    const Bytes scalar = EB_TRY(take_after(kBeforeScalar, kNumberSize, der));
    return load_key(kBeforeOwnPoint, der, EB_TRY(read_scalar(scalar, "loading a key")));
}

Result<Owned<Key>> Modmult::load_public_key(Bytes der) {
    return load_key(kBeforePoint, der, std::nullopt);
}

}  // namespace espbench::crypto::modmult
