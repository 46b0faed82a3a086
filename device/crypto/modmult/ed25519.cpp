// RFC 8032 §5.1.5 to §5.1.7, with its names. SHA-512 is the default library's.
#include <algorithm>
#include <initializer_list>
#include <optional>

#include "crypto/modmult/curves/curve25519.hpp"
#include "crypto/modmult/curves/field.hpp"
#include "crypto/modmult/provider.hpp"
#include "crypto/modmult/unit/unit.hpp"

namespace espbench::crypto::modmult {
namespace {

constexpr const char* kWrongSize = "the input has the wrong size";
constexpr std::size_t kSignatureSize = signature_size(MessageScheme::ed25519);

using Half = std::array<std::uint8_t, kNumberSize>;
using Sha512 = std::array<std::uint8_t, digest_size(Hash::sha512)>;

class Ed25519 final : public MessageKey {
public:
    Status set_up() {
        hasher_ = EB_TRY(providers().front()->hasher(Hash::sha512));
        return {};
    }

    Status derive(Bytes seed, MutableBytes public_key) override {
        EB_TRY(require(seed.size() == kSigningSeedSize && public_key.size() == kNumberSize,
                       "generating a key", kWrongSize));
        const Sha512 halves = EB_TRY(hash({seed}));
        const Number scalar =
            curve25519::clamped(from_little_endian(Bytes(halves).first(kNumberSize)));
        to_little_endian(curve25519::edwards_base_multiple(scalar), public_key);
        EB_TRY(import_public(public_key));
        scalar_ = Field(kOrder25519).residue(scalar);
        std::ranges::copy(Bytes(halves).last(kNumberSize), prefix_.begin());
        return {};
    }

    // The point is decoded for each verification, as libsodium and wolfSSL do it.
    Status import_public(Bytes public_key) override {
        EB_TRY(require(public_key.size() == kNumberSize, "importing a public key", kWrongSize));
        std::ranges::copy(public_key, public_.begin());
        scalar_.reset();
        return {};
    }

    Status sign(Bytes message, MutableBytes signature) override {
        if (!scalar_) return failure("signing", "there is no private key");
        EB_TRY(require(signature.size() == kSignatureSize, "signing", kWrongSize));
        const MutableBytes commitment = signature.first(kNumberSize);
        const Number r = EB_TRY(hash_to_scalar({prefix_, message}));
        to_little_endian(curve25519::edwards_base_multiple(r), commitment);
        const Number k = EB_TRY(hash_to_scalar({commitment, public_, message}));
        const Field order(kOrder25519);
        to_little_endian(order.sum(r, order.product(k, *scalar_)), signature.last(kNumberSize));
        return {};
    }

    Status verify(Bytes message, Bytes signature) override {
        constexpr const char* kStep = "verifying";
        EB_TRY(require(signature.size() == kSignatureSize, kStep, kWrongSize));
        const Bytes commitment = signature.first(kNumberSize);
        const Number s = from_little_endian(signature.last(kNumberSize));
        EB_TRY(require(is_less(s, kOrder25519.value), kStep, "a number is out of range"));
        const Number k = EB_TRY(hash_to_scalar({commitment, public_, message}));
        const auto expected = curve25519::edwards_difference(s, k, from_little_endian(public_));
        EB_TRY(require(expected.has_value(), kStep, "the public key is not a valid point"));
        return require(expected == from_little_endian(commitment), kStep, "the signature is wrong");
    }

private:
    Result<Sha512> hash(std::initializer_list<Bytes> parts) {
        Sha512 digest{};
        EB_TRY(hasher_->start());
        for (const Bytes part : parts) EB_TRY(hasher_->update(part));
        EB_TRY(hasher_->finish(digest));
        return digest;
    }

    Result<Number> hash_to_scalar(std::initializer_list<Bytes> parts) {
        const Sha512 digest = EB_TRY(hash(parts));
        return Field(kOrder25519)
            .residue(from_little_endian(Bytes(digest).first(kNumberSize)),
                     from_little_endian(Bytes(digest).last(kNumberSize)));
    }

    Owned<Hasher> hasher_;
    std::optional<Number> scalar_;
    Half prefix_{};
    Half public_{};
};

}  // namespace

Result<Owned<MessageKey>> Modmult::message_key(MessageScheme scheme) {
    if (scheme != MessageScheme::ed25519) return kAbsent;
    EB_TRY(check_unit());
    return make_set_up<Ed25519>();
}

}  // namespace espbench::crypto::modmult
