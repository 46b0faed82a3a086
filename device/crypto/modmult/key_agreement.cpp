// X25519, and ECDH on P-256.
#include <optional>

#include "core/port.hpp"
#include "crypto/modmult/curves/curve25519.hpp"
#include "crypto/modmult/p256_values.hpp"
#include "crypto/modmult/provider.hpp"
#include "crypto/modmult/unit/unit.hpp"

namespace espbench::crypto::modmult {
namespace {

constexpr const char* kGenerating = "generating a key";
constexpr const char* kImporting = "importing a private value";
constexpr const char* kAgreeing = "computing the shared secret";
constexpr const char* kNoRoom = "the buffer is too small";
constexpr const char* kWrongSize = "the value has the wrong size";
constexpr Error kNoPrivateValue = failure(kAgreeing, "there is no private value");

class X25519 final : public KeyAgreement {
public:
    Result<std::size_t> generate(MutableBytes public_value) override {
        EB_TRY(require(public_value.size() >= kX25519Size, kGenerating, kNoRoom));
        std::array<std::uint8_t, kX25519Size> bits{};
        EB_TRY(port::entropy(bits));
        private_ = curve25519::clamped(from_little_endian(bits));
        to_little_endian(curve25519::montgomery_base_multiple(*private_), public_value);
        return kX25519Size;
    }

    Status import_private(Bytes value) override {
        EB_TRY(require(value.size() == kX25519Size, kImporting, kWrongSize));
        private_ = curve25519::clamped(from_little_endian(value));
        return {};
    }

    Result<std::size_t> agree(Bytes peer_value, MutableBytes secret) override {
        if (!private_) return kNoPrivateValue;
        EB_TRY(require(peer_value.size() == kX25519Size, kAgreeing, kWrongSize));
        EB_TRY(require(secret.size() >= kX25519Size, kAgreeing, kNoRoom));
        const Number shared =
            curve25519::montgomery_multiple(*private_, from_little_endian(peer_value));
        EB_TRY(require(mask_if_zero(shared) == 0, kAgreeing, "the point has a small order"));
        to_little_endian(shared, secret);
        return kX25519Size;
    }

private:
    std::optional<Number> private_;
};

class P256Ecdh final : public KeyAgreement {
public:
    Result<std::size_t> generate(MutableBytes public_value) override {
        EB_TRY(require(public_value.size() >= kPointSize, kGenerating, kNoRoom));
        private_ = EB_TRY(random_scalar());
        const auto [x, y] = p256::base_multiple(*private_);
        public_value[0] = kUncompressed;
        to_big_endian(x, public_value.subspan(1));
        to_big_endian(y, public_value.subspan(1 + kNumberSize));
        return kPointSize;
    }

    Status import_private(Bytes value) override {
        private_ = EB_TRY(read_scalar(value, kImporting));
        return {};
    }

    Result<std::size_t> agree(Bytes peer_value, MutableBytes secret) override {
        if (!private_) return kNoPrivateValue;
        EB_TRY(require(secret.size() >= kNumberSize, kAgreeing, kNoRoom));
        const p256::Affine peer = EB_TRY(read_point(peer_value, kAgreeing));
        to_big_endian(p256::multiple(*private_, peer).x, secret);
        return kNumberSize;
    }

private:
    std::optional<Number> private_;
};

}  // namespace

Result<Owned<KeyAgreement>> Modmult::key_agreement(Group group) {
    if (group != Group::x25519 && group != Group::p256) return kAbsent;
    EB_TRY(check_unit());
    if (group == Group::x25519) return make_owned<X25519>();
    return make_owned<P256Ecdh>();
}

}  // namespace espbench::crypto::modmult
