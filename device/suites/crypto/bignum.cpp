#include <cstddef>

#include "core/bench.hpp"
#include "suites/crypto/answers.hpp"
#include "suites/crypto/families.hpp"
#include "suites/crypto/inputs.hpp"

namespace espbench::suites {
namespace {

using crypto::Provider;

// Odd, and exactly `bits` long.
Result<Buffer> make_number(unsigned bits, Pattern pattern) {
    Buffer number = EB_TRY(Buffer::zeroed(bits / 8));
    fill_with_pattern(number, pattern);
    number[0] |= 0x80U;
    number[number.size() - 1] |= 1U;
    return number;
}

Status measure_calculation(Bench& bench, crypto::Calculation& calculation,
                           std::size_t result_size) {
    const Buffer result = EB_TRY(Buffer::zeroed(result_size));
    return bench.measure({
        .operation = [&] { return calculation.run(); },
        .check = [&]() -> Status {
            EB_TRY(calculation.take_result(result));
            return expect_known_answer(bench.id(), {result});
        },
    });
}

Status measure_product(Bench& bench, Provider& provider, unsigned bits) {
    const Buffer left = EB_TRY(make_number(bits, Pattern::message));
    const Buffer right = EB_TRY(make_number(bits, Pattern::operand));
    const auto product = EB_TRY(provider.multiplication(left, right));
    return measure_calculation(bench, *product, 2 * left.size());
}

Status measure_power(Bench& bench, Provider& provider, unsigned bits) {
    const Buffer base = EB_TRY(make_number(bits, Pattern::message));
    const Buffer exponent = EB_TRY(make_number(bits, Pattern::operand));
    const Buffer modulus = EB_TRY(make_number(bits, Pattern::modulus));
    base[0] &= 0x7fU;  // Below the modulus, as a chip's unit requires.
    // Its length is public, so its first byte stays.
    const Bytes secret = bench.secret("exponent", exponent, Bytes(exponent).subspan(1));
    const auto power = EB_TRY(provider.exponentiation(base, secret, modulus));
    return measure_calculation(bench, *power, modulus.size());
}

}  // namespace

void bignum_cases(Catalog& catalog, Provider& provider) {
    for (const unsigned bits : {256U, 512U, 1024U, 2048U, 4096U}) {
        catalog.add(CaseId("crypto.bignum.mul.", bits),
                    {.role = Role::arithmetic, .action = "mul", .size = bits}, Effort::light,
                    [&](Bench& bench) { return measure_product(bench, provider, bits); });
    }
    for (const unsigned bits : {256U, 2048U}) {
        catalog.add(CaseId("crypto.bignum.exp-mod.", bits),
                    {.role = Role::arithmetic, .action = "exp-mod", .size = bits}, Effort::heavy,
                    [&](Bench& bench) { return measure_power(bench, provider, bits); });
    }
}

}  // namespace espbench::suites
