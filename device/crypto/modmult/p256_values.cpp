#include "crypto/modmult/p256_values.hpp"

#include "core/port.hpp"
#include "crypto/modmult/curves/moduli.hpp"

namespace espbench::crypto::modmult {

Result<Number> read_scalar(Bytes big_endian, const char* step) {
    EB_TRY(require(big_endian.size() <= kNumberSize, step, "a number is too long"));
    const Number scalar = from_big_endian(big_endian);
    EB_TRY(require(mask_if_zero(scalar) == 0 && is_less(scalar, kOrderP256.value), step,
                   "a number is out of range"));
    return scalar;
}

// One draw in 2^32 is out of range, so two in a row mean a broken source.
Result<Number> random_scalar() {
    const auto draw = []() -> Result<Number> {
        std::array<std::uint8_t, kNumberSize> bytes{};
        EB_TRY(port::entropy(bytes));
        return read_scalar(bytes, "drawing a random number");
    };
    const Result<Number> first = draw();
    return first ? first : draw();
}

Result<p256::Affine> read_point(Bytes encoded, const char* step) {
    EB_TRY(require(encoded.size() == kPointSize && encoded[0] == kUncompressed, step,
                   "it is not an uncompressed point"));
    const p256::Affine point{from_big_endian(encoded.subspan(1, kNumberSize)),
                             from_big_endian(encoded.last(kNumberSize))};
    EB_TRY(require(p256::is_on_curve(point), step, "the point is not on the curve"));
    return point;
}

}  // namespace espbench::crypto::modmult
