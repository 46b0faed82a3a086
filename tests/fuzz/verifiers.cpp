// The arithmetic of mbedtls_tuning against OpenSSL. Bytes at random are never a valid signature, so
// an input chooses the verifier's two scalars and its key, and then how to spoil the signature.
#include "fuzz/support/fuzz.hpp"
#include "tuning/reference.hpp"

namespace espbench::fuzz {
namespace {

using namespace test::tuning;

// Short inputs give small numbers, or numbers just below the modulus.
Big take_number(std::string_view& input, std::size_t size, const Big& modulus) {
    const std::uint8_t choice = take_choice(input);
    const std::string_view digits = input.substr(0, choice / 2 % (size + 1));
    input.remove_prefix(digits.size());
    const Big number(bytes_of(digits));
    return (choice % 2 == 0 ? number : modulus - number) % modulus;
}

Octets question_from(std::string_view input) {
    const std::uint8_t choice = take_choice(input);
    const ReferenceCurve& curve = ReferenceCurve::of_size(choice % 2 == 0 ? 32 : 48);
    if (choice / 2 % 4 == 0) {
        const Big of_base = take_number(input, curve.size, curve.n);
        const Big of_key = take_number(input, curve.size, curve.n - 1) + 1;
        const Big secret = take_number(input, curve.size, curve.n - 1) + 1;
        Octets asked = curve.with_scalars(of_base, of_key, curve.sum(secret));
        while (!input.empty()) {
            const std::size_t place = 2 + take_choice(input) % (asked.size() - 2);
            asked[place] ^= take_choice(input);
        }
        return asked;
    }
    if (choice / 2 % 2 == 0) {
        const Big left = take_number(input, curve.size, curve.p);
        return question(Topic::field, curve.size, curve.size,
                        {left, take_number(input, curve.size, curve.p)});
    }
    const std::size_t size = 4 * (1 + std::size_t{choice} / 8);
    const Big half = Big(1) << (8 * size - 1);
    const Big modulus = half + (take_number(input, size, half) * 2 + 1) % half;
    const Big number = take_number(input, size, half + half);
    return question(Topic::power, 1 + take_choice(input) % 16U, size, {modulus, number});
}

}  // namespace

void check(std::string_view input) {
    const Octets asked = question_from(input);
    expect(our_answer(asked) == reference_answer(asked));
}

}  // namespace espbench::fuzz
