#include "crypto/modmult/signature_der.hpp"

#include <algorithm>

#include "crypto/modmult/p256_values.hpp"

namespace espbench::crypto::modmult {
namespace {

constexpr std::uint8_t kSequence = 0x30;
constexpr std::uint8_t kInteger = 2;
constexpr std::size_t kLongestSignature = 2 + 2 * (3 + kNumberSize);
constexpr const char* kStep = "verifying";
constexpr const char* kNotDer = "the signature is not DER";

// It reads loosely, since the whole is then held against its own encoding.
Result<Number> take_integer(Bytes& rest) {
    EB_TRY(require(rest.size() >= 2 && rest[1] <= rest.size() - 2, kStep, kNotDer));
    const Bytes content = rest.subspan(2, rest[1]);
    rest = rest.subspan(2 + content.size());
    return read_scalar(content.last(std::min(content.size(), kNumberSize)), kStep);
}

}  // namespace

Result<std::size_t> write_signature(const Signature& signature, MutableBytes out) {
    EB_TRY(require(out.size() >= kLongestSignature, "signing", "the buffer is too small"));
    std::size_t size = 2;
    for (const Number& number : {signature.r, signature.s}) {
        std::array<std::uint8_t, 1 + kNumberSize> padded{};
        to_big_endian(number, MutableBytes(padded).subspan(1));
        Bytes content = padded;
        // A zero stays only where it keeps the number positive.
        while (content.size() > 1 && content[0] == 0 && content[1] < 0x80)
            content = content.subspan(1);
        out[size++] = kInteger;
        out[size++] = static_cast<std::uint8_t>(content.size());
        std::ranges::copy(content, &out[size]);
        size += content.size();
    }
    out[0] = kSequence;
    out[1] = static_cast<std::uint8_t>(size - 2);
    return size;
}

Result<Signature> read_signature(Bytes der) {
    Bytes rest = der.subspan(std::min<std::size_t>(der.size(), 2));
    const Number r = EB_TRY(take_integer(rest));
    const Signature signature{r, EB_TRY(take_integer(rest))};
    std::array<std::uint8_t, kLongestSignature> strict{};
    const std::size_t size = EB_TRY(write_signature(signature, strict));
    EB_TRY(require(std::ranges::equal(der, Bytes(strict).first(size)), kStep, kNotDer));
    return signature;
}

}  // namespace espbench::crypto::modmult
